/*
 * Encounters. Each has a cast, a trigger that makes an occasion for it, and a target. Once it is
 * granted, it is a run, which director/staging/ follows to its outcome.
 */
#ifndef SPAWNERS_AMBIENT_ENCOUNTER_H
#define SPAWNERS_AMBIENT_ENCOUNTER_H

#include "director/staging/members.h"

struct side {
    struct entry entry;
    struct list cast;
};

struct target {
    struct entry entry;
    const struct consideration *highest, *lowest;
    const char *region;
};

struct own_threat {
    struct entry entry;
    double base;
    const char *value;
    struct list curve, times;
};

struct encounter {
    struct entry entry;
    struct list cast, sides, route;
    const struct choice *roster, *delivery;
    bool attacks, once, in_rests;
    struct span every_s, scales;
    double warning_s, stay_s, speed_mps;
    const struct target *target;
    const struct own_threat *threat;
    double share, max_threat;
    const char *order_style;
    struct list prefer;
    struct option option;
};

enum trigger {
    TRIGGER_ARC,   /* when the arc wants a fight */
    TRIGGER_QUIET, /* between fights */
    TRIGGER_CLOCK,
    TRIGGER_OPEN, /* whenever its conditions hold */
};

/* An encounter that is to come: one that a script asked for, or that has been warned of. */
struct summons {
    char encounter[NAME_SIZE];
    char player[ID_SIZE];
    bool alone;     /* at that player only */
    bool triggered; /* by the encounter's own trigger, and not by a script */
    bool has_pos;
    struct vec pos;
    double due_s; /* 0 until its warning has been given */
    double until_s;
    const struct group *group; /* of that player; found anew for each decision */
};

/* One chance for an encounter to happen. */
struct occasion {
    const struct encounter *encounter;
    struct group *group;
    struct player *player; /* whom it is for; NULL for the whole group */
    struct list barred;    /* members for whom its conditions do not hold */
    struct decision chosen;
    struct list factors;
    double owed_since_s;
    struct summons *summons;  /* may be NULL, as may the next two */
    struct event_time *clock; /* when it is due */
    struct run *run;          /* the run to which it adds */
};

extern const struct schema encounter_schema;

/* traits.c: what follows from an encounter's keys */
enum run_kind encounter_kind(const struct rules *rules, const struct encounter *encounter);
enum trigger encounter_trigger(const struct rules *rules, const struct encounter *encounter);
/* Whether nobody in its cast or roster can do harm. */
bool encounter_is_harmless(const struct rules *rules, const struct encounter *encounter);
/* Only a roster that the budget sizes, which is therefore fit to reinforce any fight. */
bool encounter_is_plain(const struct encounter *encounter);
/* Whether its roster has anyone of this faction. */
bool encounter_draws_on(const struct rules *rules, const struct encounter *encounter,
                        const struct faction *faction);
/* The name of the region that it targets, or NULL. */
const char *encounter_region(const struct encounter *encounter);
/* Whether it has a route, or targets a region. */
bool encounter_has_place(const struct encounter *encounter);
/* One that may happen only once, or that belongs to a place, is the whole world's. */
bool encounter_is_worldwide(const struct encounter *encounter);
/* Its parts, the most dangerous first. They live until the next frame. */
struct list encounter_cast(const struct spawner *spawner, const struct encounter *encounter);

/* advice.c */
void encounter_advise(const void *section, const struct rules *rules, struct findings *findings);

/* audience.c */
/* Why the encounter cannot be had again, ever. The reason is NULL if it can. */
struct refusal encounter_is_spent(const struct spawner *spawner, const struct encounter *encounter);
/* Why a scene that lies in a region is too far from the group. */
struct refusal encounter_check_reach(const struct spawner *spawner,
                                     const struct encounter *encounter, const struct group *group);
/* Why it cannot be had now, whatever its conditions. */
struct refusal encounter_is_taken(const struct spawner *spawner, const struct encounter *encounter,
                                  const struct group *group);
/* Whether the player is in a state to be given it, whatever its conditions. */
bool audience_has(const struct spawner *spawner, const struct encounter *encounter,
                  const struct player *player);
/* Reads its conditions for each member, and says in the occasion whom it is for. Returns the member
 * who suits it best, and that member's score. */
struct player *audience_find(const struct spawner *spawner, struct occasion *occasion,
                             struct score *score);

/* occasions.c */
bool occasion_is_forced(const struct occasion *occasion);
/* Why the occasion may not be taken now. The reason is NULL if it may. */
struct refusal occasion_check(const struct spawner *spawner, const struct occasion *occasion);
/* Warns of the encounter, or else bids for it. Returns the bid, if there is one. */
struct bid *occasion_take(const struct spawner *spawner, struct occasion *occasion);
void encounters_settle(const struct spawner *spawner, const struct bid *bid);

/* bids.c */
/* Whether it is a raid on a place where none of the group is standing. */
bool occasion_raids_nobody(const struct spawner *spawner, const struct occasion *occasion);
/* Whether a run that has a threat of its own may have more than it has been sent. */
bool occasion_has_room(const struct spawner *spawner, const struct occasion *occasion);
/* NULL, after a verdict, if there is nothing to bid for or nowhere to put it. */
struct bid *occasion_bid(const struct spawner *spawner, const struct occasion *occasion,
                         struct billing *billing);

/* encounters.c, clocks.c, summonses.c and upkeep.c */
void encounters_bid(const struct spawner *spawner, struct group *group);
void clocks_bid(const struct spawner *spawner);
void clocks_skip(const struct spawner *spawner, double skipped_s);
void summonses_add(const struct spawner *spawner, const struct override *override);
void summonses_list_scripted(const struct spawner *spawner, struct arena *arena,
                             struct list *overrides);
bool summonses_cancel(const struct spawner *spawner, const struct override *cancel);
void summonses_add_triggered(const struct spawner *spawner, const struct occasion *occasion);
/* True if any bids for an attack on the group. */
bool summonses_bid(const struct spawner *spawner, struct group *group);
void summonses_prune(const struct spawner *spawner);
void upkeep_bid(const struct spawner *spawner);
void upkeep_skip(const struct spawner *spawner, double skipped_s);

#endif
