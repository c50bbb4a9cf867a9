/*
 * The interface of a spawner. A spawner reads the world, keeps its own state, and bids. It orders
 * and dismisses its own NPCs through commands.h, but only the arbiter makes any.
 */
#ifndef DIRECTOR_ARBITER_SPAWNER_H
#define DIRECTOR_ARBITER_SPAWNER_H

#include "director/arbiter/bid.h"
#include "director/model/override.h"

/* One spawner in one world. */
struct spawner {
    const struct spawner_kind *kind;
    const char *name;
    const void *settings; /* the struct of the kind's schema; NULL if the config leaves it out */
    void *state;          /* the struct of the kind's record */

    const struct rules *rules;
    struct tick *tick;
    struct scene *scene;
    struct actors *actors; /* to read; it is changed only through the model's functions */
    struct list *bids;
};

struct spawner_kind {
    const char *name;
    const char *help;
    const struct schema *schema;
    const struct record *record;

    /* Adds what its settings hold to the catalog. The settings are free of errors. */
    void (*describe)(const void *settings, struct catalog *catalog, struct arena *arena);
    /* New rules or a save are in force; `settings` may be NULL. Let go of what is gone. */
    void (*bind)(const struct spawner *spawner);
    /* On every frame: read the news. */
    void (*observe)(const struct spawner *spawner);
    /*
     * At every decision: bid, or abstain with a reason, for each group that is due. Nothing may be
     * bid or weighed for another, since what its decision works out is not stored.
     */
    void (*bid)(const struct spawner *spawner);
    /* For each bid, granted or not. */
    void (*settle)(const struct spawner *spawner, const struct bid *bid);
    /* Optional, as a pair: whether an override is this spawner's to carry out, and doing so. */
    bool (*takes)(const void *settings, const struct override *override);
    void (*obey)(const struct spawner *spawner, const struct override *override);
    /* Optional, as a pair: the overrides that it has yet to carry out, and dropping any of them. */
    void (*list_waiting)(const struct spawner *spawner, struct arena *arena, struct list *waiting);
    bool (*cancel)(const struct spawner *spawner, const struct override *cancel);
};

/* Fills the catalog of rules that are free of errors. */
void spawners_describe(struct rules *rules, struct arena *arena);

/* Enters a bid, for the caller to fill in. */
struct bid *spawner_bid(const struct spawner *spawner, enum bid_kind kind, struct group *group,
                        const char *role, const char *subject, const char *key);
void bid_add_member(struct bid *bid, const char *archetype, int count);

/* Says why there is no bid. `group`, `subject` and `factors` may be NULL. */
void spawner_abstain(const struct spawner *spawner, const struct group *group, const char *subject,
                     struct refusal why);
void spawner_abstain_with(const struct spawner *spawner, const struct group *group,
                          const char *subject, struct refusal why, const struct list *factors);

/* Why the spawner may do nothing at all for the player now. The reason is NULL if it may. */
struct refusal spawner_may_act(const struct spawner *spawner, struct group *group,
                               struct player *player);
/* Why the group, or one player in it, may not be attacked now. The reason is NULL if it may. */
struct refusal spawner_may_attack(const struct spawner *spawner, struct group *group,
                                  const struct player *player);
/* The same for an attack that a rest does not hold back. */
struct refusal spawner_may_attack_in_rest(const struct spawner *spawner, struct group *group);

/* Says that this config key is about to give the group a fight, so that no other is started. */
void spawner_promise_fight(struct group *group, const char *key);
/* Says that the players have earned an attack that has yet to come, so the rest should wait. */
void spawner_owe_answer(const struct spawner *spawner, struct group *group);
/* Says that the group has been warned of an attack, so neither a rest nor a fight should begin. */
void spawner_keep_warning(const struct spawner *spawner, struct group *group, const char *key);

/* The group has won a set piece, and has earned a rest. */
void spawner_report_victory(const struct spawner *spawner, struct group *group);

/* Why the fight that is on should get no reinforcements now. The reason is NULL if it should. */
struct refusal spawner_may_top_up(const struct spawner *spawner, const struct group *group);

/* The config key `name` within an entry. It lives until the next frame. */
const char *spawner_key(const struct spawner *spawner, const struct entry *entry, const char *name);

#endif
