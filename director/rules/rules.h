/* All of the config that the core decides by. It is never changed once it is in force. */
#ifndef DIRECTOR_RULES_RULES_H
#define DIRECTOR_RULES_RULES_H

#include "director/arbiter/delivery.h"
#include "director/model/group.h"
#include "director/model/spawn_ledger.h"
#include "director/pacing/budget.h"
#include "director/pacing/learning.h"
#include "director/pacing/meters.h"
#include "director/space/region.h"
#include "director/space/units.h"

struct timing {
    struct entry entry;
    double decide_every_s, max_step_s, command_life_s, cue_life_s, override_s;
};

/* One for each spawner in the program. `settings` is NULL where the config leaves it out. */
struct spawner_setup {
    struct entry entry;
    const struct spawner_kind *kind;
    const void *settings;
};

struct rules {
    struct entry entry;
    struct units units;
    struct list resources, factions, archetypes;
    struct limits limits;
    struct placement placement;
    struct list regions;
    struct list spawners;
    struct pacing pacing;
    struct learning_rules learning;
    struct arc arc;
    struct meter_rules meters;
    struct group_rules groups;
    struct timing timing;
    struct retry_rules retry;
    struct list deliveries, considerations, styles;
    struct map map;

    struct list choices; /* every struct choice, so that state can name one by its path */
    struct list options; /* every struct option */
    struct archetype unknown_archetype;
};

extern const struct schema rules_schema;

/* Fills what derives from the keys. */
void rules_finish(struct rules *rules);
const struct spawner_setup *rules_spawner(const struct rules *rules, const char *name);
const struct choice *rules_choice(const struct rules *rules, const char *path);

#endif
