/* Commands that have been decided, and are neither acknowledged nor expired. */
#ifndef DIRECTOR_MODEL_OUTBOX_H
#define DIRECTOR_MODEL_OUTBOX_H

#include <stdint.h>

#include "director/base/list.h"
#include "director/base/record.h"
#include "director/base/text.h"
#include "director/base/vec.h"

enum { OUTBOX_MAX = 16384 };

enum command_type {
    COMMAND_SPAWN,
    COMMAND_DESPAWN,
    COMMAND_TRANSFORM,
    COMMAND_ORDER,
    COMMAND_CUE,
    COMMAND_PLACE_ITEM,
    COMMAND_REMOVE_ITEM,
};

extern const char *const command_words[];

/* Empty texts and zero durations are left out of what the game gets. */
struct command {
    int64_t id;
    enum command_type type;
    double expires_s; /* game time */
    bool has_pos, has_value;
    struct vec pos;
    double radius_m, value, duration_s;
    double strength; /* of a spawn: multiplies its health and damage; 0 for as authored */
    char npc[ID_SIZE], item[ID_SIZE], player[ID_SIZE], target[ID_SIZE];
    char archetype[NAME_SIZE], delivery[NAME_SIZE], name[NAME_SIZE];
    char label[NAME_SIZE], style[NAME_SIZE], area[NAME_SIZE], outcome[NAME_SIZE];
    char faction[NAME_SIZE];
    char spawner[WORD_SIZE], encounter[WORD_SIZE], delivery_kind[WORD_SIZE];
};

struct outbox {
    struct list commands; /* in id order */
    int64_t issued;       /* the last id given out in this epoch */
};

extern const struct record outbox_record;

/* When the outbox is full, the oldest command is dropped as if it had expired. */
struct command *outbox_add(struct outbox *outbox, enum command_type type, double expires_s);
/* Drops what is acknowledged or expired. An `ack` that was never issued is ignored. */
void outbox_settle(struct outbox *outbox, int64_t ack, double time_s);
void outbox_recall(struct outbox *outbox, int64_t id);

#endif
