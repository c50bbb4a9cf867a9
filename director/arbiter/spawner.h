/*
 * The interface of a spawner. A spawner reads the world, keeps its own state, and bids. It orders
 * and dismisses its own NPCs through act.h, but only the arbiter makes any.
 */
#ifndef DIRECTOR_ARBITER_SPAWNER_H
#define DIRECTOR_ARBITER_SPAWNER_H

#include "director/arbiter/bid.h"
#include "director/world.h"

struct spawner {
    struct world *world;
    const char *name;
    const void *settings; /* the struct of the kind's schema */
    void *state;          /* the struct of the kind's record */
};

struct spawner_kind {
    const char *name;
    const char *help;
    const struct schema *schema;
    const struct record *record;

    /* New rules or a save are in force; `settings` may be NULL. Let go of what is gone. */
    void (*bind)(const struct spawner *spawner);
    /* On every frame: read the news. */
    void (*observe)(const struct spawner *spawner);
    /* At every decision: bid, or abstain with a reason, for each group. */
    void (*bid)(const struct spawner *spawner);
    /* For each bid, granted or not. */
    void (*settle)(const struct spawner *spawner, const struct bid *bid);
    /* Optional, as a pair: whether an override is this spawner's to carry out, and doing so. */
    bool (*takes)(const void *settings, const struct override *override);
    void (*obey)(const struct spawner *spawner, const struct override *override);
};

struct spawner spawner_for(struct world *world, const struct spawner_setup *setup);

/* Enters a bid, for the caller to fill in. */
struct bid *spawner_bid(const struct spawner *spawner, enum bid_kind kind, struct group *group,
                        const char *role, const char *subject, const char *key);
void bid_add_member(struct world *world, struct bid *bid, const char *archetype, int count);

/* Says why there is no bid. `group`, `subject` and `factors` may be NULL. */
void spawner_abstain(const struct spawner *spawner, const struct group *group, const char *subject,
                     struct refusal why);
void spawner_abstain_with(const struct spawner *spawner, const struct group *group,
                          const char *subject, struct refusal why, const struct list *factors);

/* What would refuse any attack on the group now, or on one player in it; else a NULL reason. */
struct refusal spawner_may_attack(const struct spawner *spawner, struct group *group,
                                  const struct player *player);

/* The config key `name` within an entry. It lives until the next frame. */
const char *spawner_key(const struct spawner *spawner, const struct entry *entry, const char *name);
/* The time since the last decision. */
double spawner_elapsed_s(const struct spawner *spawner);

#endif
