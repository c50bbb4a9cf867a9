#include "tests/doom/options.h"

#include <getopt.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: play --config FILE (--url URL [--help-with none|points|mesh] | --timer S,GROUP,CAP)\n"
    "            [--wad FILE] [--map N] [--bot NAME] [--seed N] [--minutes N] [--trace]\n"
    "The config is the daemon's; here it only says what the fights are judged against.\n";

static _Noreturn void refuse(const char *what)
{
    fprintf(stderr, "play: cannot use %s\n%s", what, USAGE);
    exit(2);
}

/* Reads a number above 0 that ends at `stop`, and moves past both. */
static int read_count(char **text, char stop)
{
    const char *start = *text;
    long number = strtol(start, text, 10);
    if (*(*text)++ != stop || number < 1 || number > 1000000)
        refuse(start);
    return (int)number;
}

static void read_option(struct options *options, int letter, char *value)
{
    static const char *const helps[] = {"none", "points", "mesh", NULL};
    switch (letter) {
    case 'c':
        options->config = value;
        break;
    case 'u':
        options->url = value;
        break;
    case 'w':
        options->wad = value;
        break;
    case 'b':
        options->skill = skill_named(value);
        if (!options->skill)
            refuse(value);
        break;
    case 'h':
        if (text_index(helps, value) < 0)
            refuse(value);
        options->help = (enum help)text_index(helps, value);
        break;
    case 't':
        options->timer.every_s = read_count(&value, ',');
        options->timer.group = read_count(&value, ',');
        options->timer.cap = read_count(&value, '\0');
        break;
    case 'm':
        options->map = read_count(&value, '\0');
        break;
    case 's':
        options->seed = read_count(&value, '\0');
        break;
    case 'n':
        options->minutes = read_count(&value, '\0');
        break;
    case 'v':
        options->traces = true;
        break;
    default:
        refuse("that option");
    }
}

struct options options_read(int argc, char **argv)
{
    static const struct option known[] = {
        {"config", required_argument, NULL, 'c'},
        {"url", required_argument, NULL, 'u'},
        {"wad", required_argument, NULL, 'w'},
        {"bot", required_argument, NULL, 'b'},
        {"help-with", required_argument, NULL, 'h'},
        {"timer", required_argument, NULL, 't'},
        {"map", required_argument, NULL, 'm'},
        {"seed", required_argument, NULL, 's'},
        {"minutes", required_argument, NULL, 'n'},
        {"trace", no_argument, NULL, 'v'},
        {0},
    };
    struct options options = {.wad = "/usr/share/games/doom/freedoom2.wad",
                              .skill = skill_named("weak"),
                              .map = 1,
                              .seed = 1,
                              .minutes = 30};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;)
        read_option(&options, letter, optarg);
    if (optind < argc || !options.config || !options.url == !options.timer.every_s)
        refuse("these arguments");
    options.timer.rng.state = (uint64_t)options.seed;
    return options;
}
