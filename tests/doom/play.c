/* Plays one game of Doom, against a running daemon or the timer, and prints its counts as JSON. */
#include <stdlib.h>

#include "config/config.h"
#include "tests/doom/options.h"
#include "tests/doom/referee.h"

/* Returns NULL if the daemon failed. */
static json_t *play(struct options *options, struct game *game, const struct rules *rules)
{
    struct referee referee = {.rules = rules};
    struct link link = {.game = game, .help = options->help};
    bool linked = !options->url || link_open(&link, options->url, "doom", options->seed);
    while (linked && game->time_s < options->minutes * 60) {
        game_step(game);
        referee_step(&referee, game);
        if (options->url)
            linked = link_step(&link);
        else
            timer_step(&options->timer, game);
    }
    if (!linked)
        fprintf(stderr, "play: %s\n", client_error(link.client));
    if (options->url)
        link_close(&link);
    json_t *counts = referee_finish(&referee, game);
    json_object_set_new(counts, "warnings", json_integer(link.warnings));
    if (linked)
        return counts;
    json_decref(counts);
    return NULL;
}

int main(int argc, char **argv)
{
    struct options options = options_read(argc, argv);
    struct problems problems = {0};
    struct config *config = config_load(options.config, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!config)
        return EXIT_FAILURE;

    struct game game = {.traces = options.traces};
    game_start(&game, options.wad, options.map, options.skill, options.seed);
    game_trace(&game, "map %d has %d square metres of ground", options.map, game.grid.count / 4);
    json_t *counts = play(&options, &game, &config->rules);
    game_free(&game);
    config_free(config);
    if (!counts)
        return EXIT_FAILURE;
    json_dumpf(counts, stdout, 0);
    putchar('\n');
    json_decref(counts);
    return EXIT_SUCCESS;
}
