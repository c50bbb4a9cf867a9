/* An item in the world: the game's own, or one that the director has asked for. */
#ifndef DIRECTOR_MODEL_ITEM_H
#define DIRECTOR_MODEL_ITEM_H

#include "director/rules/rules.h"

enum item_presence {
    ITEM_LYING,
    ITEM_PENDING, /* commanded, and not yet reported */
    ITEM_GONE,    /* taken, missing or expired; one of ours may still turn up */
    ITEM_FAILED,  /* the game said that it could not be placed */
};

struct item {
    char id[ID_SIZE];
    char name[NAME_SIZE];
    struct location location;
    enum item_presence presence;
    bool visible;
    bool taken;       /* it is gone because a player picked it up */
    double changed_s; /* when its presence last changed */

    /* These are empty or 0 for the game's own. */
    char spawner[WORD_SIZE];
    char meant_for[ID_SIZE];
    int64_t command;
    double expires_s; /* of that command, in game time */
    double placed_s;
    double near_s;    /* when a player was last near it */
    double removed_s; /* when its removal was last commanded */

    /* These are rebuilt, and not stored. */
    const struct item_kind *kind; /* NULL if the config has no such item */
    bool reported;
};

extern const struct record item_record;

static inline bool item_is_ours(const struct item *item)
{
    return item->spawner[0];
}

/* Whether it lies in the world, or is about to. */
static inline bool item_is_live(const struct item *item)
{
    return item->presence == ITEM_LYING || item->presence == ITEM_PENDING;
}

#endif
