/* What the supply spawner's files share. */
#ifndef SPAWNERS_SUPPLY_SUPPLY_H
#define SPAWNERS_SUPPLY_SUPPLY_H

#include "director/arbiter/spawner.h"

struct supply {
    struct entry entry;
    const struct choice *roster;
    struct span stock, distance_m;
    double dire, min_use, regeneration_s, reach_m, radius_m, patience_s;
    int max_lying;
    struct list prefer;
};

/* How one resource of one player behaves when it is left alone. */
struct trend {
    char resource[NAME_SIZE];
    double level; /* in the last frame */
    double watched_s;

    double owed, owed_s; /* points of a pickup that have yet to show, and when any last did */

    int rises; /* in a row, that no pickup explains */
    double first_rise_s, last_rise_s, risen;
    double stalled_s; /* how long it has had the chance to rise, and has not */
    bool known;       /* it has been seen either to rise or to stall */
    double per_s;     /* the rate at which it comes back */
    double ceiling;   /* the share of the maximum at which it stops */

    double unserved_m; /* walked while short of it, among items that should have helped */
    double doubted_s;  /* when those items were given up on; 0 once the player finds any */
};

/* An item that was placed for a player. */
struct gift {
    char item[WORD_SIZE];
    char name[NAME_SIZE];
    double placed_s;
    bool at_speed; /* the player was faster than a walker */
    bool settled;  /* found or missed */
};

/* How a player has done at finding what was placed for them. */
struct habit {
    double keenness; /* -1 to 1: how readily they come upon it */
    int misses;      /* in a row */
    double ready_s;  /* nothing is placed before this */
};

/* What the spawner knows of one player. */
struct recipient {
    char player[ID_SIZE];
    struct list trends;             /* a table */
    struct list gifts;              /* those not yet settled, and those that count toward a cap */
    struct vec course;              /* the velocity on the ground, smoothed */
    struct habit on_foot, at_speed; /* apart, since in many games a driver can pick nothing up */
    double wanting_s, wanted_s; /* the first and the last of a row of decisions with an item due */
    double turn_s;              /* no place was found, so the others have their turn until this */
};

struct supply_state {
    struct list recipients; /* a table */
};

/* One resource of one member of a group, in its own points. It lives for one decision. */
struct holding {
    const struct resource *resource;
    struct trend *trend;
    double level, max, wanted;
    double returning; /* what is expected to come back by itself */
    double lying;     /* what the items that count for this member would give */
};

struct stock {
    struct player *player;
    struct recipient *recipient;
    struct list holdings;
};

/* How much of what is on its way a shortfall takes into account. */
enum outlook { OUTLOOK_IN_HAND, OUTLOOK_RETURNING, OUTLOOK_ALL };

extern const struct schema supply_schema;
extern const struct record supply_record;
extern const struct record recipient_record;

/* config.c */
struct recipient *supply_recipient(const struct spawner *spawner, const struct player *player);
struct refusal supply_refusal(const struct spawner *spawner, const char *reason, const char *key,
                              const char *message);

/* trends.c: telling regeneration from pickups. */
/* Call it first in each frame. */
void trends_hear_of_pickups(const struct spawner *spawner);
void trends_observe(const struct spawner *spawner, const struct player *player);
/* The points that will come without any further item. */
double trend_returning(const struct spawner *spawner, const struct trend *trend, double max);
/* Whether it is too early to tell if the resource comes back by itself. */
bool trend_is_unclear(const struct tick *tick, const struct trend *trend, bool is_dire);

/* course.c: where a player is going. */
void course_observe(const struct spawner *spawner, const struct player *player);
bool course_is_fast(const struct spawner *spawner, const struct player *player);
/* The one that applies at the player's present speed. */
const struct habit *course_habit(const struct spawner *spawner, const struct stock *stock);
bool course_is_steady(const struct stock *stock);
/* No item that the player can come upon is further off than this. */
double course_reach_m(const struct spawner *spawner, const struct player *player);
/* Whether the player can still come upon the item. */
bool course_reaches(const struct spawner *spawner, const struct stock *stock,
                    const struct item *item);
/* Says in the bid where its item should go. */
void course_aim(const struct spawner *spawner, const struct stock *stock, bool is_dire,
                struct bid *bid);

/* stock.c: what each member has, needs, and can find. */
struct list stock_take(const struct spawner *spawner, const struct group *group);
/* In points; 0 if there is none. */
double stock_shortfall(const struct stock *stock, const struct holding *holding,
                       enum outlook outlook);
/* The share of what is wanted that is lacking, with all that is on its way. */
double stock_depth(const struct stock *stock, const struct holding *holding);
/* The share of an item that would be of use. */
double stock_use(const struct stock *stock, const struct item_kind *kind);
/* Whether the item is one that the member is expected to find. */
bool stock_counts_on(const struct spawner *spawner, const struct stock *stock,
                     const struct item *item);

/* gifts.c: what has been placed, and what became of it. */
void gifts_add(const struct spawner *spawner, const struct player *player, const struct item *item);
void gifts_review(const struct spawner *spawner, const struct stock *stock);
/* Caps by the hour, and waits after a miss, move on with time that is skipped. */
void gifts_skip_time(const struct spawner *spawner);
bool gifts_are_capped(const struct recipient *recipient, const struct item_kind *kind);
/* Whether another item may lie about for the player. If not, it sees to the removal of one. */
bool gifts_make_room(const struct spawner *spawner, const struct stock *stock);

/* pick.c: chooses the item for one shortfall. A NULL reason means that `decision` is made. */
struct refusal pick_item(const struct spawner *spawner, const struct stock *stock,
                         const struct holding *holding, struct list *factors,
                         struct decision *decision);

#endif
