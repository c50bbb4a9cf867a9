/* Judges a game by its own facts. Of the director it knows only what the config asks for. */
#ifndef TESTS_DOOM_REFEREE_H
#define TESTS_DOOM_REFEREE_H

#include <jansson.h>

#include "director/rules/rules.h"
#include "telemetry/fidelity.h"
#include "telemetry/score.h"
#include "tests/doom/game/game.h"

/* Start with the rules, and zeroes. */
struct referee {
    const struct rules *rules;
    struct scorer scorer;
    struct gauge gauge;
    struct fight_judge judge;
};

void referee_step(struct referee *referee, const struct game *game);
/* Ends play, and returns the counts of windows, fights, deaths and spawns. */
json_t *referee_finish(struct referee *referee, const struct game *game);

#endif
