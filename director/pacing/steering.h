/* Steers the fight that is on to its height: tops it up if it falls short, and calls off any
 * excess. */
#ifndef DIRECTOR_PACING_STEERING_H
#define DIRECTOR_PACING_STEERING_H

#include "director/base/refusal.h"
#include "director/pacing/forecast.h"

/* At each decision, after the budget. */
void steering_update(struct actors *actors, struct scene *scene, struct group *group);
/* Why the fight should get no reinforcements now. The reason is NULL if it should. */
struct refusal steering_may_top_up(const struct rules *rules, struct tick *tick,
                                   const struct group *group);

/* A weak player would never meet a large enemy or a set piece that had to be as safe as the rest.
 */
#define AIM_DARING 0.55

/* What a batch of enemies is to bring about. */
struct aim {
    double height;
    double caution; /* in standard deviations */
    double daring;  /* the share of the usual margin against death that is given up */
};

/* Why one more enemy, who turns `before` into `after`, is too many. The reason is NULL if not. */
struct refusal steering_check(const struct rules *rules, struct aim aim,
                              struct fight_outlook before, struct fight_outlook after);
/*
 * Whether the fight that is on, or next, is still to be brought to its height. False until a first
 * fight has shown that these players can be hurt at all.
 */
bool steering_has_more(const struct group *group);

#endif
