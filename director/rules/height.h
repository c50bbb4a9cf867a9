/* A fight's height is the intensity at which it should peak. This says what the config asks for. */
#ifndef DIRECTOR_RULES_HEIGHT_H
#define DIRECTOR_RULES_HEIGHT_H

#include "director/rules/arc.h"
#include "director/rules/story.h"

/* The load of an ordinary fight, which is the fight that pacing.threat is meant to bring. */
#define ORDINARY_LOAD 0.27

/* The story in force: the config's, or the default one. NULL if the config states fixed heights. */
const struct story *height_story(const struct rules *rules);
/*
 * The height of a fight that begins at this position in the story, before difficulty. Fixed heights
 * can differ along the arc: `phase` is the group's, or NULL for the start of the arc.
 */
double height_authored(const struct rules *rules, const struct phase *phase, double position);
/* The height of a fight that costs the player `factor` times as much. Difficulty works by this. */
double height_scaled(double height, double factor);

/* Roughly the share of defences that a fight of this height takes, and the inverse. */
double height_load(const struct rules *rules, double height);
double height_of_load(const struct rules *rules, double load);

/* Whether a fight is meant to be on in this phase: it wants one, or follows one that does. */
bool phase_is_fighting(const struct arc *arc, const struct phase *phase);
/* The highest target among the fighting phases that this one is in or leads to; 0 if none has one.
 */
double phase_fight_target(const struct arc *arc, const struct phase *phase);

/* The config key that sets the heights, for verdicts. */
const char *height_key(const struct rules *rules);

#endif
