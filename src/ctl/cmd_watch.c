#include <langinfo.h>
#include <locale.h>
#include <time.h>

#include "ctl/client.h"
#include "ctl/print.h"

enum { HISTORY = 48, CELL_BYTES = 3, PLAYERS_SHOWN = 4, LEVELS = 8 };

enum { METER_INTENSITY, METER_TENSION, METER_THREAT, METERS };
static const char *const meter_names[METERS] = {"intensity", "tension", "threat"};

struct history {
    char player[ID_SIZE];
    double samples[METERS][HISTORY];
};

struct watch {
    struct list histories;
    bool unicode;
    double time_s;
};

static void format_sparkline(const struct watch *watch, const double *samples, double top,
                             char *line)
{
    static const char *const blocks[LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const marks[LEVELS] = {"_", ".", "-", ":", "=", "+", "*", "#"};
    for (int i = 0; i < HISTORY; i++)
        top = greater(top, samples[i]);
    for (int i = 0; i < HISTORY; i++) {
        int level = (int)clamp(samples[i] / top * LEVELS, 0, LEVELS - 1);
        line = stpcpy(line, (watch->unicode ? blocks : marks)[level]);
    }
}

static void draw_player(struct watch *watch, const json_t *player, bool moved)
{
    struct history *history =
        TABLE_ENSURE(&watch->histories, struct history, player, json_get_text(player, "id"));
    putchar('\n');
    print_line("%s: %s (target %.2f), notoriety %.0f, defences %.0f%%, budget %.1f",
               history->player, json_get_text(player, "phase"),
               json_get_number(player, "target_intensity"), json_get_number(player, "notoriety"),
               100 * json_get_number(player, "defenses"), json_get_number(player, "budget"));
    for (int meter = 0; meter < METERS; meter++) {
        double *samples = history->samples[meter];
        if (moved)
            memmove(samples, samples + 1, (HISTORY - 1) * sizeof *samples);
        samples[HISTORY - 1] = json_get_number(player, meter_names[meter]);
        char line[HISTORY * CELL_BYTES + 1];
        format_sparkline(watch, samples, meter == METER_THREAT ? 8 : 1, line);
        print_line("  %-9s %5.2f %s", meter_names[meter], samples[HISTORY - 1], line);
    }
}

static void draw(struct watch *watch, const json_t *world, bool moved)
{
    const json_t *players = json_object_get(world, "players");
    char time[WORD_SIZE];
    format_time(time, json_get_number(world, "time"));
    fputs("\033[H\033[J", stdout);
    print_line("%s at %s: %.0f NPCs, %.0f pending. Ctrl-C ends this.",
               json_get_text(world, "world"), time, json_get_number(world, "npcs_alive"),
               json_get_number(world, "npcs_pending"));
    for (size_t i = 0; i < json_array_size(players) && i < PLAYERS_SHOWN; i++)
        draw_player(watch, json_array_get(players, i), moved);
    if (json_array_size(players) > PLAYERS_SHOWN)
        print_line("and %zu more; `directorctl intensity` lists them all",
                   json_array_size(players) - PLAYERS_SHOWN);
}

static void print_plainly(const json_t *world)
{
    const json_t *players = json_object_get(world, "players");
    if (!json_array_size(players))
        print_line("%.1f no players", json_get_number(world, "time"));
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        print_line("%.1f %s %s intensity %.2f tension %.2f threat %.1f notoriety %.0f",
                   json_get_number(world, "time"), json_get_text(player, "id"),
                   json_get_text(player, "phase"), json_get_number(player, "intensity"),
                   json_get_number(player, "tension"), json_get_number(player, "threat"),
                   json_get_number(player, "notoriety"));
    }
}

static bool refresh(struct ctl *ctl, struct watch *watch, const char *path)
{
    json_t *world = client_get(ctl, path);
    if (!world)
        return false;
    if (ctl->json)
        print_json(world);
    else if (output_is_live())
        draw(watch, world, json_get_number(world, "time") != watch->time_s);
    else
        print_plainly(world);
    watch->time_s = json_get_number(world, "time");
    json_decref(world);
    return fflush(stdout) == 0;
}

/* Only the character set is asked for; numbers keep their point. */
static bool terminal_has_unicode(void)
{
    bool unicode = setlocale(LC_CTYPE, "") && text_equal(nl_langinfo(CODESET), "UTF-8");
    setlocale(LC_CTYPE, "C");
    return unicode;
}

static int run(struct ctl *ctl)
{
    double interval_s = 0.5;
    int count = 0;
    char path[PATH_SIZE];
    if (!ctl_number(ctl, "interval", 0.01, 3600, &interval_s) ||
        !ctl_integer(ctl, "count", 1, INT32_MAX, &count))
        return EXIT_USAGE;
    if (!client_world_path(ctl, ctl->arguments[0], "", path))
        return EXIT_FAILURE;

    struct watch watch = {.unicode = terminal_has_unicode()};
    struct timespec interval = {(time_t)interval_s, (long)(fmod(interval_s, 1) * 1e9)};
    catch_interrupts();
    bool sound = refresh(ctl, &watch, path);
    while (sound && (count == 0 || --count > 0) && !interrupted() &&
           nanosleep(&interval, NULL) == 0)
        sound = refresh(ctl, &watch, path);
    list_free(&watch.histories);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct flag flags[] = {
    {"interval", "SECONDS", "the time between updates (default: 0.5)"},
    {"count", "N", "stop after this many updates"},
    {0},
};

const struct ctl_command watch_command = {
    "watch", "[WORLD]", 0, 1, "Follow the meters live; into a pipe, as plain lines", flags, run};
