/*
 * What the director knows of one NPC. A spawn is an NPC from the moment of the decision, so every
 * count takes in pending spawns without asking.
 */
#ifndef DIRECTOR_MODEL_NPC_H
#define DIRECTOR_MODEL_NPC_H

#include "director/model/player.h"

enum presence {
    NPC_GONE, /* remembered for a while, in case it turns up */
    NPC_PENDING,
    NPC_ALIVE,
    NPC_DEAD, /* killed, and still reported */
};

enum order_name {
    ORDER_NONE,
    ORDER_ENGAGE,
    ORDER_HOLD,
    ORDER_SEARCH,
    ORDER_WITHDRAW,
    ORDER_FLEE,
    ORDER_USE,
    ORDER_FOLLOW,
    ORDER_TRAVEL,
};

extern const char *const order_words[];

/* A spawner's hold on an NPC. The role and the subject are the spawner's own words. */
struct claim {
    char spawner[WORD_SIZE];
    char role[WORD_SIZE];
    char subject[ID_SIZE];
    char encounter[WORD_SIZE];
    char track[NAME_SIZE]; /* of notoriety, where there are several */
};

struct order {
    enum order_name name;
    bool has_pos;
    struct vec pos;
    char player[ID_SIZE];
    char target[ID_SIZE]; /* an NPC to engage, in place of a player */
    char style[NAME_SIZE];
    double duration_s;
};

/* What a portal sends out. */
struct emitter {
    char roster[PATH_SIZE];
    char delivery[NAME_SIZE];
    double next_s;
};

/* The way of one that the director made, from where it was put to its player. */
struct journey {
    struct vec from;
    bool guessed;         /* nothing vouched for the ground there */
    double began_s;       /* 0 unless it was sent at a player */
    bool from_placement;  /* it was put at the distances of placement, and so can teach them */
    bool may_be_replaced; /* it is one of many in a fight that the director started */
    bool ended;           /* it has arrived or been given up, and that has been learned from */
    double nearest_m, gained_s; /* the least that has been left to go, and when that last shrank */
};

struct group;

/* What every frame reads comes first, so that a crowd takes few lines of the processor's cache. */
struct npc {
    char id[ID_SIZE];
    struct location location;
    double health;   /* 0 until it is reported above 0 */
    int64_t command; /* its spawn or transform */
    double near_s;   /* when a player was last within despawn distance */
    enum presence presence;
    enum alertness alertness;
    bool visible, scripted;
    bool expendable; /* may be despawned to make room */
    bool posted;     /* belongs to a place: is neither recruited nor left behind */
    bool exempt;     /* from types_in_combat */
    bool stays;      /* is not called off by a rest */
    bool unattended; /* has business of its own, and is not left behind */
    bool dismissed;  /* goes as soon as nobody sees it */
    bool held;       /* a guard that has been told to keep its post until there is room for it */
    bool feuding; /* at the last decision, in combat and nearer to an enemy NPC than to a player */
    bool neutralized; /* captured or tamed, so no threat, whatever its archetype */
    bool lost;        /* was sent at a player among walls, and is getting no nearer */
    bool stuck; /* engaged for so long, to so little effect, that the pacing goes on without it */
    bool order_due;

    /* Rebuilt for each frame or decision. */
    bool reported;
    uint32_t listed_at; /* its place when the game last listed it */
    uint32_t rank;      /* in the finder */
    bool in_news;
    bool busy;    /* fights another NPC, or is on its way to */
    bool tracked; /* a track of notoriety names its faction */
    bool cut_off; /* in combat with nobody named, and a long walk from every player */
    enum stance stance;
    const struct faction *faction; /* NULL for an unknown archetype */
    const struct archetype *archetype;
    struct player *target_player; /* NULL while absent, as is the next */
    struct player *sent_player;   /* is rebuilt only when players come or go */
    struct group *group; /* the nearest within despawn distance, or the one that is coming */
    struct news *kill;   /* of this frame; may be NULL */

    struct order order; /* the last one given */
    char target[ID_SIZE];
    char archetype_name[NAME_SIZE];
    struct claim origin;  /* who made it; empty for the game's own */
    struct claim mission; /* who has the use of it now; may be empty */
    char sent_at[ID_SIZE];
    char becoming[NAME_SIZE]; /* while a transform is on its way */
    struct list emitters;     /* one for a portal, else none */
    double expires_s;         /* of its spawn or transform, in game time */
    double changed_s;         /* when its presence last changed */
    double engaged_s;         /* how long it has lately been sent at or fighting a player */
    double met_s;             /* when it was counted into a fight that is being learned from */
    double beset_s;           /* when another NPC last fought it */
    double strength;          /* multiplies its health and damage; 0 for as authored */
    double worn;              /* the share of its health whose loss has been learned from */
    double gap_m;             /* from its opponent, at the last decision */
    double despawned_s;       /* when it was last told to despawn */
    double hurt_s;            /* when it last lost health, or was in combat near a player */
    struct journey journey;
};

extern const struct record claim_record;
extern const struct record npc_record;

/* Finds the archetype, the faction and the stance from the name. */
void npc_bind(struct npc *npc, const struct rules *rules);

/* Whether it is of the law, and the player's notoriety turns it on them. */
bool npc_hunts(const struct npc *npc, const struct player *player);
/* Whether it is a threat to this player. */
bool npc_is_enemy_of(const struct npc *npc, const struct player *player);
/* The same, or it was sent at the player, or is about to turn into an enemy. */
bool npc_would_attack(const struct npc *npc, const struct player *player);
bool npc_fights(const struct rules *rules, const struct npc *npc, const struct player *player);

/* NULL for a role or a subject matches any. */
bool claim_is(const struct claim *claim, const char *spawner, const char *role,
              const char *subject);

static inline bool npc_is_ours(const struct npc *npc)
{
    return npc->origin.spawner[0] != '\0';
}

static inline bool npc_on_mission(const struct npc *npc)
{
    return npc->mission.spawner[0] != '\0';
}

/* Whether a spawner may take it for a task. */
static inline bool npc_is_free(const struct npc *npc)
{
    return npc->presence == NPC_ALIVE && !npc->scripted && !npc->posted && !npc_on_mission(npc) &&
           npc->despawned_s == 0 && !npc->neutralized;
}

static inline double npc_strength(const struct npc *npc)
{
    return npc->strength > 0 ? npc->strength : 1;
}

/* How much of it the players have to deal with. */
static inline double npc_weight(const struct rules *rules, const struct npc *npc)
{
    return npc_strength(npc) * (npc->busy ? rules->pacing.busy_share : 1);
}

/* The player whom it fights or was sent at; may be NULL. */
static inline struct player *npc_opponent(const struct npc *npc)
{
    return npc->target_player ? npc->target_player : npc->sent_player;
}

#endif
