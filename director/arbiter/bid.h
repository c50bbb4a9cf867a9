/* What a spawner asks for, and what the arbiter made of it. A bid lives for one decision. */
#ifndef DIRECTOR_ARBITER_BID_H
#define DIRECTOR_ARBITER_BID_H

#include "director/model/place.h"
#include "director/pacing/steering.h"
#include "director/rules/delivery.h"

/* In the order in which they are served. */
enum bid_kind {
    BID_GUARD,      /* belongs to a place, and is there even in a rest */
    BID_ATTACK,     /* is sent against the players */
    BID_ERRAND,     /* has business of its own */
    BID_BACKGROUND, /* fills the scene, and gives way to all the others */
    BID_SUPPLY,     /* an item, which competes with none of them */
};

enum zone_kind {
    ZONE_PLAYER, /* near the player, by a delivery */
    ZONE_RING,   /* between two distances from a centre */
    ZONE_WITHIN, /* within a radius, or else walking in from outside it */
    ZONE_POSTS,  /* at given positions, one NPC to each */
};

struct zone {
    enum zone_kind kind;
    struct location center;
    double inner_m, outer_m;
    struct list posts;    /* of struct vec */
    const char *delivery; /* NULL for offscreen where that can be had, and else in_place */
    bool may_be_near;     /* min_distance_m does not bind: the players see it coming */
};

struct head_count {
    const char *archetype;
    int count;
};

/* What a supply bid asks for, in place of NPCs. */
struct item_order {
    const struct item_kind *kind;
    struct way way;
    double radius_m;
};

/* What the arbiter made of a bid. */
struct bid_result {
    int spawned, recruited;
    const struct item *item;
    double threat_asked, threat_given;
    struct refusal refusal; /* what ended it early, or refused it */
};

/* The arbiter's own notes, while it serves a bid. */
struct bid_progress {
    bool opened, closed, has_place;
    bool casting;                                            /* the next NPC is one of the cast */
    bool has_harmless;                                       /* one of no threat has been drawn */
    double most, budget_left, cost_given, cheapest, dearest; /* in learned costs */
    double share;       /* of each player's own budget that the bid may fill */
    bool owed_one;      /* the cheapest NPC is sent whatever the budget */
    struct list full;   /* the members who can take no more */
    double depth_m;     /* how far behind the first of the wave the next should start */
    double lead_walk_m; /* from where that first one was put */
    int heads;          /* how many the bid is expected to send */
    struct wave_shape shape;
    struct aim aim;
    struct forecast forecast;
    struct fight_outlook outlook; /* of the fight with all who have been sent so far */
    const char *theme;
    const struct delivery *arrival;
    struct place last_place;
    const struct npc *last_npc;
};

struct spawner;

struct bid {
    enum bid_kind kind;
    struct claim claim; /* the arbiter fills in the encounter if it is empty */
    const char *key;    /* the config key that asks for this */
    struct group *group;
    struct player *player; /* whom it is for; NULL for the whole group */
    struct list barred;    /* members of the group whom it is not for */
    const char *label;     /* of its spawns; may be NULL */

    /* A cast comes first, whole or not at all. Then either a roster, with a count, a threat or the
     * budget to size it, or fixed members. */
    struct list cast; /* of struct part */
    const struct choice *roster;
    struct list members; /* of struct head_count */
    int count;
    bool paced;          /* sized by the budget, and recruits those who are near first */
    double share;        /* of the budget; 0 means all */
    double max_threat;   /* 0 for no bound of its own */
    struct span threat;  /* it has the low whatever the budget, and never more than the high */
    double owed_since_s; /* when the players earned it, if it must not be starved */
    bool filler;         /* only if the arc wants a fight and nothing else offers one */
    bool top_up;         /* reinforces a fight that falls short of its height */
    bool reserves;       /* spawns nobody, but sends the held guards of its subject */
    int ahead;           /* how many of the count go where its player is heading */
    bool refills;        /* its cast is owed to a run that is under way */
    bool in_rests;       /* an attack that a rest does not hold back */
    double strength;     /* of each fixed member and the cast; 0 for as authored */
    bool forced;         /* by an override: only the limits bind */

    struct item_order item;

    struct zone zone;
    const struct choice *delivery; /* NULL for the default */
    const struct list *prefer;     /* considerations for its places; may be NULL */

    bool passive; /* an attack that is sent at nobody, such as one that flees */
    bool exempt, stays, unattended;
    bool from_portal;
    struct order order;     /* for each, on arrival */
    struct decision chosen; /* how the spawner came to it; committed if granted */
    struct list factors;
    void *context; /* the spawner's own */

    const struct spawner *spawner;
    struct bid_result result;
    struct bid_progress progress;
};

/* What picks the way in which it arrives about a player; NULL for plainly offscreen. */
static inline const struct choice *bid_deliveries(const struct rules *rules, const struct bid *bid)
{
    if (bid->zone.kind != ZONE_PLAYER)
        return NULL;
    return bid->delivery || bid->kind != BID_ATTACK ? bid->delivery : rules->placement.delivery;
}

static inline bool bid_granted(const struct bid *bid)
{
    return bid->result.spawned + bid->result.recruited > 0 || bid->result.item;
}

#endif
