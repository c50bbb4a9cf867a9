/* Ambient: the everyday life around the players, and the fights that the director starts itself. */
#ifndef SPAWNERS_AMBIENT_H
#define SPAWNERS_AMBIENT_H

#include "spawners/ambient/encounter.h"

struct population {
    struct entry entry;
    const struct choice *roster, *delivery;
    int count;
    double refill_s, max_speed_mps;
    struct list prefer;
    struct option option;
};

struct response {
    struct entry entry;
    const struct choice *roster;
    int count;
    const char *on, *delivery, *order_style;
    struct span distance_m;
    double delay_s, give_up_s, stay_s, same_m;
    struct list witness;
    double witness_m;
    struct option option;
};

struct node {
    struct entry entry;
    struct vec pos;
    const char *area, *order_style;
    struct list users;
    double activate_m, reach_m;
    struct span duration_s;
    struct option option;
};

struct ambient {
    struct entry entry;
    struct list populations, encounters, responses, nodes;
    const struct choice *choose;
    bool allow_repeats;
    struct span top_up_s;
    double top_up_share, scene_gap_s;
};

/* What is remembered for one group. */
struct group_memory {
    char group[WORD_SIZE];
    char last_encounter[NAME_SIZE];
    char encounter[WORD_SIZE]; /* its id */
    double sent_s;
    char last_scene[NAME_SIZE];
    double scene_s;     /* when a scene was last under way */
    struct list clocks; /* of struct event_time: when each encounter that has every_s is due */
    struct list losses; /* of struct event_time: when each population last lost someone */
};

struct incident {
    char response[NAME_SIZE];
    struct location location;
    double due_s;
    char witness[ID_SIZE];
    char encounter[WORD_SIZE];
    int lost;
};

struct ambient_state {
    struct list memories, incidents, summonses;
    struct list clocks;    /* as a group's, for the encounters that belong to a place */
    struct list cooldowns; /* of struct event_time: when each of those may come again */
    struct list uses;      /* of struct event_time: until when each node is in use */
};

#define ROLE_POPULATION "population"
#define ROLE_ENCOUNTER "encounter"
#define ROLE_RESPONSE "response"
#define ROLE_WITNESS "witness"
#define ROLE_NODE "node"

#define DELIVERY(text) CHOICE("delivery", delivery, "deliveries", text, .required = false)
#define PREFER \
    LIST_OF("prefer", prefer, consideration_schema, \
            "Considerations that weigh its spawn places, in addition to placement.prefer.")

extern const struct schema ambient_schema;
extern const struct record ambient_record;
extern const struct record group_memory_record;

static inline struct ambient_state *ambient_state(const struct spawner *spawner)
{
    return spawner->state;
}

/* The config's own choice among the encounters of this trigger, or NULL. */
const struct choice *ambient_choice(const struct rules *rules, const struct ambient *ambient,
                                    enum trigger trigger);
struct claim ambient_claim(const struct spawner *spawner, const char *role, const char *subject);
struct group_memory *ambient_memory(const struct spawner *spawner, const struct group *group);
/* The nearest free NPC of one of these archetypes that is at peace, or NULL. */
struct npc *ambient_bystander(const struct spawner *spawner, const struct list *archetypes,
                              const struct location *location, double within_m);
/* The nearest player within this distance, or NULL. `area` may be NULL, as in a config. */
struct player *ambient_onlooker(const struct spawner *spawner, struct vec pos, const char *area,
                                double within_m);
/* The same for something that has happened, within despawn distance. */
struct player *ambient_onlooker_of(const struct spawner *spawner, const struct location *location);
void ambient_borrow(const struct spawner *spawner, struct npc *npc, const char *role,
                    const char *subject);

void populations_bid(const struct spawner *spawner, struct group *group);
void populations_settle(const struct spawner *spawner, const struct bid *bid);
void populations_hear_of_kill(const struct spawner *spawner, const struct npc *npc);

/* How many to add to a population now, and how many of them ahead of a player who travels. */
struct refill {
    int count, ahead;
    struct player *traveller;
};
/* Dismisses as many of those whom a traveller has passed as should now be put ahead of them. */
struct refill passers_by_plan(const struct spawner *spawner, const struct population *population,
                              struct group *group, int wanted, int missing);

void responses_hear(const struct spawner *spawner, const struct news *news);
void responses_bid(const struct spawner *spawner);
void responses_settle(const struct bid *bid);

void nodes_advance(const struct spawner *spawner);

#endif
