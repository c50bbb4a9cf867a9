/* What follows from an encounter's keys. */
#include "spawners/ambient/encounter.h"

typedef bool (*archetype_test)(const struct rules *rules, const struct archetype *archetype);

static bool is_harmless(const struct rules *rules, const struct archetype *archetype)
{
    return archetype->threat == 0 || !stance_may_attack(archetype_stance(rules, archetype));
}

static bool is_ally(const struct rules *rules, const struct archetype *archetype)
{
    return archetype_stance(rules, archetype) == STANCE_ALLY;
}

static bool roster_is_all(const struct rules *rules, const struct choice *choice,
                          archetype_test test)
{
    FOR_EACH (const struct choice, option, &choice->options)
        if (!roster_is_all(rules, option, test))
            return false;
    return !choice->pick || test(rules, entry_find(&rules->archetypes, choice->pick));
}

static bool is_all(const struct rules *rules, const struct encounter *encounter,
                   archetype_test test)
{
    FOR_EACH (const struct config_value, member, &encounter->cast)
        if (member->integer > 0 && !test(rules, entry_find(&rules->archetypes, member->entry.name)))
            return false;
    return !encounter->sides.count &&
           (!encounter->roster || roster_is_all(rules, encounter->roster, test));
}

bool encounter_is_harmless(const struct rules *rules, const struct encounter *encounter)
{
    return is_all(rules, encounter, is_harmless);
}

static bool offers_faction(const struct rules *rules, const struct choice *choice,
                           const struct faction *faction)
{
    FOR_EACH (const struct choice, option, &choice->options)
        if (offers_faction(rules, option, faction))
            return true;
    const struct archetype *archetype = entry_find(&rules->archetypes, choice->pick);
    return archetype && text_equal(archetype->faction, faction->entry.name);
}

bool encounter_draws_on(const struct rules *rules, const struct encounter *encounter,
                        const struct faction *faction)
{
    return encounter->roster && offers_faction(rules, encounter->roster, faction);
}

const char *encounter_region(const struct encounter *encounter)
{
    return encounter->target ? encounter->target->region : NULL;
}

bool encounter_has_place(const struct encounter *encounter)
{
    return encounter->route.count || encounter_region(encounter);
}

bool encounter_is_worldwide(const struct encounter *encounter)
{
    return encounter->once || encounter_has_place(encounter);
}

enum run_kind encounter_kind(const struct rules *rules, const struct encounter *encounter)
{
    if (encounter->route.count)
        return RUN_JOURNEY;
    if (is_all(rules, encounter, is_ally) && !encounter_region(encounter))
        return RUN_ESCORT;
    if (!encounter->attacks || encounter->sides.count || encounter_is_harmless(rules, encounter))
        return RUN_SCENE;
    return encounter_region(encounter) ? RUN_RAID : RUN_ATTACK;
}

enum trigger encounter_trigger(const struct rules *rules, const struct encounter *encounter)
{
    if (encounter->every_s.high > 0)
        return TRIGGER_CLOCK;
    enum run_kind kind = encounter_kind(rules, encounter);
    if (kind == RUN_ATTACK || kind == RUN_RAID)
        return TRIGGER_ARC;
    return kind == RUN_SCENE ? TRIGGER_QUIET : TRIGGER_OPEN;
}

bool encounter_is_plain(const struct encounter *encounter)
{
    return !encounter->cast.count && !encounter->once && !encounter->threat &&
           encounter->warning_s == 0 && !encounter_region(encounter);
}

static void add_side(const struct spawner *spawner, struct list *parts, const struct list *cast,
                     int side)
{
    FOR_EACH (const struct config_value, member, cast)
        cast_add(spawner, parts, member->entry.name, member->integer, side);
}

static const struct archetype *archetype_of(const struct rules *rules, const struct part *part)
{
    return entry_find(&rules->archetypes, part->archetype);
}

/* A hostage need not die for an attack to be beaten, nor the travellers whom bandits have set on.
 */
static void excuse_bystanders(const struct rules *rules, const struct encounter *encounter,
                              const struct list *parts)
{
    enum run_kind kind = encounter_kind(rules, encounter);
    bool any_hostile = false;
    FOR_EACH (const struct part, part, parts)
        any_hostile |= archetype_stance(rules, archetype_of(rules, part)) == STANCE_HOSTILE;
    FOR_EACH (struct part, part, parts) {
        enum stance stance = archetype_stance(rules, archetype_of(rules, part));
        if (kind == RUN_ATTACK || kind == RUN_RAID)
            part->decisive = stance_may_attack(stance);
        else if (encounter->sides.count && any_hostile)
            part->decisive = stance == STANCE_HOSTILE;
    }
}

struct list encounter_cast(const struct spawner *spawner, const struct encounter *encounter)
{
    const struct rules *rules = spawner->rules;
    struct list parts = {0};
    add_side(spawner, &parts, &encounter->cast, 0);
    FOR_EACH (const struct side, side, &encounter->sides)
        add_side(spawner, &parts, &side->cast, (int)side_index + 1);
    excuse_bystanders(rules, encounter, &parts);
    FOR_EACH (struct part, part, &parts) {
        if (archetype_of(rules, part)->threat > archetype_of(rules, parts.items[0])->threat) {
            parts.items[part_index] = parts.items[0];
            parts.items[0] = part;
        }
    }
    return parts;
}
