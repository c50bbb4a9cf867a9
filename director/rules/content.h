/* What a game is made of: the players' resources, and the kinds of NPC. */
#ifndef DIRECTOR_RULES_CONTENT_H
#define DIRECTOR_RULES_CONTENT_H

#include "director/choice/option.h"

enum { RESOURCES_MAX = 32 };

enum resource_kind { RESOURCE_DEFENSIVE, RESOURCE_OFFENSIVE };
enum stance { STANCE_NEUTRAL, STANCE_LAW, STANCE_HOSTILE, STANCE_ALLY };

extern const char *const resource_kind_words[];
extern const char *const stance_words[];

struct resource {
    struct entry entry;
    enum resource_kind kind;
    double max;
};

struct faction {
    struct entry entry;
    enum stance stance;
    struct list enemies, turf;
};

enum { MAX_ALIVE_UNBOUNDED = 1000000 };

struct archetype {
    struct entry entry;
    const char *faction;
    double threat;
    const char *provokes;
    int max_alive;
    bool flies;
    const char *order_style;
    struct option option;
};

extern const struct schema resource_schema;
extern const struct schema faction_schema;
extern const struct schema archetype_schema;

enum stance archetype_stance(const struct rules *rules, const struct archetype *archetype);
/* Either may name the other. NULL, for an NPC of no known faction, is nobody's enemy. */
bool factions_are_enemies(const struct faction *a, const struct faction *b);

static inline bool stance_may_attack(enum stance stance)
{
    return stance == STANCE_LAW || stance == STANCE_HOSTILE;
}

#endif
