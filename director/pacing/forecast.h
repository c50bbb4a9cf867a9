/*
 * Plays a fight forward from what has been learned: the enemies close in, the players kill them in
 * the order in which they come within reach, and each does harm from when it joins until it dies.
 */
#ifndef DIRECTOR_PACING_FORECAST_H
#define DIRECTOR_PACING_FORECAST_H

#include "director/model/actors.h"

struct foe {
    const struct player *victim;
    struct npc *npc; /* NULL for one that is only being thought about */
    double joins_s, reached_s, kill_s, dies_s;
    double harm_per_s;
    double doubts[RATE_KINDS];
};

/* It lives until the next frame. */
struct forecast {
    const struct rules *rules;
    struct arena *scratch;
    const struct list *players;
    double support;   /* that of the group: allies take this much more on */
    bool afresh;      /* the fight starts from no intensity */
    struct list foes; /* by reached_s */
};

/* What a fight will come to, for the player who fares worst in each respect. */
struct fight_outlook {
    double peak;      /* of the intensity from now on */
    double deviation; /* of that peak */
    double left;      /* the share of defences, beyond the margin that this player needs */
    double shortfall; /* how far the loss, with a margin for bad luck, exceeds the defences left */
    double ammo_shortfall;
};

struct foe_outline {
    const struct archetype *archetype; /* NULL for a common enemy */
    const struct player *victim;
    double distance_m;
    double strength;
};

/* Of these players, with no enemies yet. */
struct forecast forecast_new(const struct rules *rules, struct tick *tick,
                             const struct list *players);
/* Of the group, with all who are fighting it, are coming for it, or are about to notice it. */
struct forecast forecast_of(const struct actors *actors, struct scene *scene,
                            const struct group *group);
struct foe *forecast_add(struct forecast *forecast, struct foe_outline outline);
/* Sets most of the doubt about it aside. A large enemy can only be learned by sending it. */
void foe_trust(struct foe *foe);

void forecast_remove(struct forecast *forecast, const struct foe *foe);
struct fight_outlook forecast_run(const struct forecast *forecast);
/* How much further away than this one the next of a wave should start, so that they arrive in turn.
 */
double forecast_spacing_m(const struct forecast *forecast, const struct foe_outline *outline);

#endif
