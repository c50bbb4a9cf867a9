/*
 * What the game says in one frame, in the director's own units. The core keeps no pointer into it.
 * Texts are NULL where absent, and fit the arrays of text.h. Numbers are finite.
 */
#ifndef DIRECTOR_MODEL_FRAME_H
#define DIRECTOR_MODEL_FRAME_H

#include <stdint.h>

#include "director/base/list.h"
#include "director/base/vec.h"

enum { TAGS_MAX = 32, VALUES_MAX = 128 };

enum life { LIFE_ALIVE, LIFE_DOWNED, LIFE_DEAD, LIFE_SPECTATING };
enum alertness { NPC_IDLE, NPC_ALERT, NPC_COMBAT };

enum event_type {
    EVENT_CRIME,
    EVENT_KILLED,
    EVENT_DAMAGE,
    EVENT_PLAYER_DIED,
    EVENT_SPAWN_FAILED,
    EVENT_COMMAND_FAILED,
    EVENT_GONE,
    EVENT_INCIDENT,
    EVENT_SIGNAL,
    EVENT_DOOR,
    EVENT_PICKED_UP,
    EVENT_ENCOUNTER_ENDED,
    EVENT_NEUTRALIZED,
    EVENT_TIME_SKIPPED,
};

extern const char *const life_words[];
extern const char *const alertness_words[];
extern const char *const event_words[];

struct resource_report {
    bool has_level, has_total;
    double level;
    double max; /* 0 for the config's */
    double total_spent;
};

/* A blackboard entry. True and false are 1 and 0; a text that is not empty also reads as 1. */
struct value_report {
    const char *name;
    const char *text;
    double number;
};

/* `unusable` marks an entity of which only the id could be read: it stays as it was. */
struct player_report {
    const char *id, *area;
    bool unusable;
    struct vec pos, facing;
    enum life life;
    bool states_life;
    struct list tags;                  /* of char */
    struct list values;                /* of struct value_report */
    struct resource_report *resources; /* one for each resource of the rules, in their order */
};

struct npc_report {
    const char *id, *archetype, *target, *area;
    bool unusable, has_health, visible, scripted;
    struct vec pos;
    double health; /* 0 to 1 */
    enum alertness alertness;
};

struct item_report {
    const char *id, *name, *area;
    bool unusable, visible;
    struct vec pos;
};

struct point_report {
    struct vec pos;
    bool visible, hidden; /* both are false if the game does not say */
    int capacity;         /* 0 if it does not say */
    const char *area;
    struct list tags; /* of char */
};

struct event {
    enum event_type type;
    int64_t id, command;
    const char *player, *npc, *item, *name, *source, *reason, *area, *outcome;
    bool unwitnessed, self_defense, has_pos, open;
    double amount, seconds;
    struct vec pos;
};

struct frame {
    double time_s;
    int64_t seq, ack;
    bool partial;
    struct list players, npcs, items, events, spawn_points, values;
};

#endif
