/* The kinds of item that restore a player's resources. */
#ifndef DIRECTOR_RULES_ITEMS_H
#define DIRECTOR_RULES_ITEMS_H

#include "director/choice/option.h"

/* As a cap, this many means none. */
enum { ITEMS_PER_HOUR_MAX = 3600 };

struct item_kind {
    struct entry entry;
    struct list restores; /* a map of struct config_value: the points of each resource */
    int max_per_hour;
    struct option option;
};

extern const struct schema item_kind_schema;

/* The points of a resource that one such item gives. */
double item_kind_restores(const struct item_kind *kind, const char *resource);

#endif
