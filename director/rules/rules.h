/* All of the config that the core decides by. It is never changed once it is in force. */
#ifndef DIRECTOR_RULES_RULES_H
#define DIRECTOR_RULES_RULES_H

#include "director/rules/arc.h"
#include "director/rules/catalog.h"
#include "director/rules/content.h"
#include "director/rules/groups.h"
#include "director/rules/items.h"
#include "director/rules/learning.h"
#include "director/rules/limits.h"
#include "director/rules/meters.h"
#include "director/rules/pacing.h"
#include "director/rules/placement.h"
#include "director/rules/story.h"
#include "director/rules/timing.h"
#include "director/space/units.h"

struct spawner_kind;

/* One for each spawner in the program. `settings` is NULL where the config leaves it out. */
struct spawner_setup {
    struct entry entry;
    const struct spawner_kind *kind;
    const void *settings;
};

struct rules {
    struct entry entry;
    struct units units;
    struct list resources, factions, archetypes, items;
    struct limits limits;
    struct placement placement;
    struct list regions;
    struct list spawners;
    const struct story *story; /* NULL if the config has none; see height.h */
    struct pacing pacing;
    struct learning_rules learning;
    struct arc arc;
    struct meter_rules meters;
    struct group_rules groups;
    struct timing timing;
    struct retry_rules retry;
    struct list deliveries, considerations, styles;
    struct list values; /* a map of struct config_value: what each reads until it is sent */
    struct map map;

    struct list choices; /* every struct choice, so that state can name one by its path */
    struct list options; /* every struct option */
    struct list tests;   /* every struct consideration */
    struct archetype unknown_archetype;
    bool has_feuds; /* some faction has enemies, or is an ally */
    struct catalog catalog;
};

extern const struct schema rules_schema;

/* Fills what derives from the keys. */
void rules_finish(struct rules *rules);
const struct spawner_setup *rules_spawner(const struct rules *rules, const char *name);
/* The first track of notoriety that names the faction, or NULL. */
const struct catalog_track *rules_track_of(const struct rules *rules,
                                           const struct faction *faction);
const struct choice *rules_choice(const struct rules *rules, const char *path);

#endif
