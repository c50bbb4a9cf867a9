#include "director/scripting.h"

#include "director/arbiter/spawner.h"
#include "director/pacing/arc.h"

enum { OVERRIDES_MAX = 1024 };

static bool is_for_spawners(const struct override *override)
{
    return override->action == OVERRIDE_SET_NOTORIETY ||
           override->action == OVERRIDE_START_ENCOUNTER;
}

static bool takes(const struct spawner_setup *setup, const struct override *override)
{
    return setup->settings && setup->kind->takes &&
           override_names_spawner(override, setup->entry.name) &&
           setup->kind->takes(setup->settings, override);
}

static struct refusal unknown(struct world *world, const char *field, const char *kind,
                              const char *name)
{
    return (struct refusal){
        "bad_override", field,
        arena_format(&world->tick.scratch, "there is no %s \"%s\"", kind, name)};
}

static struct refusal check_takers(struct world *world, const struct override *override)
{
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners)
        if (takes(setup, override))
            return (struct refusal){0};
    if (override->action == OVERRIDE_START_ENCOUNTER)
        return unknown(world, "name", "encounter", override->name);
    return unknown(world, "value", "notoriety level",
                   arena_format(&world->tick.scratch, "%g", override->value));
}

/* There is room to resume each suspension, and always to resume them all. */
static size_t most_before(const struct override *override)
{
    if (override->action != OVERRIDE_RESUME)
        return OVERRIDES_MAX;
    return override->player[0] ? (size_t)2 * OVERRIDES_MAX : SIZE_MAX;
}

static struct refusal check(struct world *world, const struct override *override)
{
    if (override->player[0] && world->tick.begun &&
        !table_find(&world->actors.players, override->player))
        return unknown(world, "player", "player", override->player);
    if (override->spawner[0] && !rules_spawner(world->rules, override->spawner))
        return unknown(world, "spawner", "spawner", override->spawner);
    if (override->track[0] && override->action != OVERRIDE_SET_NOTORIETY)
        return (struct refusal){"bad_override", "track", "only set_notoriety takes a track"};
    if (override->track[0] && !entry_find(&world->rules->catalog.tracks, override->track))
        return unknown(world, "track", "track", override->track);
    if (override->action == OVERRIDE_SET_STORY && (override->player[0] || override->spawner[0]))
        return (struct refusal){"bad_override", override->player[0] ? "player" : "spawner",
                                "set_story is for the whole world"};
    if (override->action == OVERRIDE_SET_PHASE &&
        !names_have(&world->rules->arc.order, override->name))
        return unknown(world, "phase", "phase", override->name);
    if (world->actors.overrides.count >= most_before(override))
        return (struct refusal){"bad_override", "action", "too many overrides are in force"};
    return is_for_spawners(override) ? check_takers(world, override) : (struct refusal){0};
}

void overrides_end_story(struct world *world)
{
    if (world->tried.story.peaks.count && !overrides_find(&world->actors, OVERRIDE_SET_STORY))
        world_try_story(world, NULL);
}

void overrides_list_waiting(const struct world *world, struct arena *arena, struct list *waiting)
{
    FOR_EACH (const struct spawner, spawner, &world->spawners)
        if (spawner->kind->list_waiting)
            spawner->kind->list_waiting(spawner, arena, waiting);
}

static struct refusal cancel(struct world *world, const struct override *override)
{
    bool any = overrides_cancel(&world->actors, override);
    FOR_EACH (const struct spawner, spawner, &world->spawners)
        if (spawner->kind->cancel && override_names_spawner(override, spawner->name))
            any = spawner->kind->cancel(spawner, override) || any;
    overrides_end_story(world);
    return any ? (struct refusal){0}
               : (struct refusal){"bad_override", "cancels",
                                  arena_format(&world->tick.scratch,
                                               "no such %s is queued or in force",
                                               override_words[override->cancels])};
}

struct refusal overrides_add(struct world *world, const struct override *override)
{
    arena_rewind(&world->tick.scratch); /* refusals would pile up in it while no frame comes */
    if (override->action == OVERRIDE_CANCEL)
        return cancel(world, override);
    struct refusal refusal = check(world, override);
    if (refusal.reason)
        return refusal;
    overrides_keep(&world->actors, override);
    if (override->action == OVERRIDE_SET_STORY)
        world_try_story(world, override->story);
    return refusal;
}

static void begin(struct world *world, const struct override *override)
{
    const struct arc *arc = &world->rules->arc;
    if (override->action == OVERRIDE_SET_PHASE && names_have(&arc->order, override->name))
        FOR_EACH (struct group, group, &world->actors.live_groups)
            if (override_covers_group(override, group))
                arc_enter(&world->tick, group, entry_find(&arc->phases, override->name));
    FOR_EACH (const struct spawner, spawner, &world->spawners)
        if (is_for_spawners(override) &&
            takes(rules_spawner(world->rules, spawner->name), override))
            spawner->kind->obey(spawner, override);
}

/* An override that acts once on players waits until one of them is present. */
static bool awaits_a_player(const struct world *world, const struct override *override)
{
    FOR_EACH (const struct player, player, &world->actors.present)
        if (override_covers(override, player))
            return false;
    return override->action == OVERRIDE_SET_PHASE || is_for_spawners(override);
}

bool overrides_begin(struct world *world)
{
    bool any = false;
    FOR_EACH (struct override, override, &world->actors.overrides) {
        if (override->begun || awaits_a_player(world, override))
            continue;
        begin(world, override);
        override->begun = any = true;
    }
    return any;
}
