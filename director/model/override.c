#include "director/model/override.h"

#include <stdlib.h>

#include "director/arbiter/spawner.h"

enum { OVERRIDES_MAX = 1024 };

const char *const override_words[] = {
    "suspend", "resume", "set_phase", "set_notoriety", "set_difficulty", "start_encounter", NULL,
};

#define OWNER struct override
static const struct field override_fields[] = {
    FIELD_AMONG("action", action, override_words),
    FIELD("player", player, FIELD_TEXT),
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("name", name, FIELD_TEXT),
    FIELD("value", value, FIELD_REAL),
    FIELD("left_s", left_s, FIELD_REAL),
    FIELD("begun", begun, FIELD_BOOL),
    {0},
};
const struct record override_record = {sizeof(OWNER), override_fields};
#undef OWNER

static bool is_for_spawners(const struct override *override)
{
    return override->action == OVERRIDE_SET_NOTORIETY ||
           override->action == OVERRIDE_START_ENCOUNTER;
}

static bool names_spawner(const struct override *override, const char *spawner)
{
    return !override->spawner[0] || text_equal(override->spawner, spawner);
}

static bool takes(const struct spawner_setup *setup, const struct override *override)
{
    return setup->settings && setup->kind->takes && names_spawner(override, setup->entry.name) &&
           setup->kind->takes(setup->settings, override);
}

static struct refusal unknown(struct world *world, const char *field, const char *kind,
                              const char *name)
{
    return (struct refusal){"bad_override", field,
                            arena_format(&world->scratch, "there is no %s \"%s\"", kind, name)};
}

static struct refusal check_takers(struct world *world, const struct override *override)
{
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners)
        if (takes(setup, override))
            return (struct refusal){0};
    if (override->action == OVERRIDE_START_ENCOUNTER)
        return unknown(world, "name", "encounter", override->name);
    return unknown(world, "value", "notoriety level",
                   arena_format(&world->scratch, "%g", override->value));
}

static struct refusal check(struct world *world, const struct override *override)
{
    if (override->player[0] && world->begun && !table_find(&world->players, override->player))
        return unknown(world, "player", "player", override->player);
    if (override->spawner[0] && !rules_spawner(world->rules, override->spawner))
        return unknown(world, "spawner", "spawner", override->spawner);
    if (override->action == OVERRIDE_SET_PHASE &&
        !names_have(&world->rules->arc.order, override->name))
        return unknown(world, "phase", "phase", override->name);
    if (world->overrides.count >= OVERRIDES_MAX && override->action != OVERRIDE_RESUME)
        return (struct refusal){"bad_override", "action", "too many overrides are in force"};
    return is_for_spawners(override) ? check_takers(world, override) : (struct refusal){0};
}

/* A newer override ends those of its kind that lie within its reach; resume ends suspensions. */
static bool supersedes(const struct override *newer, const struct override *older)
{
    enum override_action ended =
        newer->action == OVERRIDE_RESUME ? OVERRIDE_SUSPEND : newer->action;
    return older->action == ended && ended != OVERRIDE_START_ENCOUNTER &&
           (!newer->player[0] || text_equal(newer->player, older->player)) &&
           names_spawner(newer, older->spawner);
}

static bool covers(const struct override *override, const char *spawner, const char *player)
{
    return names_spawner(override, spawner) &&
           (!override->player[0] || text_equal(override->player, player));
}

/* A resume that is narrower than a suspension stays as an exception to it, for as long. */
static double suspended_for_s(const struct world *world)
{
    double left_s = 0;
    FOR_EACH (const struct override, other, &world->overrides)
        if (other->action == OVERRIDE_SUSPEND)
            left_s = greater(left_s, other->left_s);
    return left_s;
}

struct refusal overrides_add(struct world *world, const struct override *override)
{
    arena_rewind(&world->scratch); /* refusals would pile up in it while no frame comes */
    struct refusal refusal = check(world, override);
    if (refusal.reason)
        return refusal;
    for (size_t i = world->overrides.count; i-- > 0;) {
        const struct override *older = world->overrides.items[i];
        bool same_resume = older->action == OVERRIDE_RESUME &&
                           override->action == OVERRIDE_RESUME &&
                           covers(override, older->spawner, older->player);
        if (supersedes(override, older) || same_resume)
            free(list_take(&world->overrides, i));
    }
    struct override *kept = list_add(&world->overrides, sizeof *kept);
    *kept = *override;
    bool lasts = kept->action == OVERRIDE_SUSPEND || kept->action == OVERRIDE_SET_DIFFICULTY;
    if (kept->action == OVERRIDE_RESUME)
        kept->left_s = suspended_for_s(world);
    else if (lasts && kept->left_s == 0)
        kept->left_s = world->rules->timing.override_s;
    return refusal;
}

void overrides_age(struct world *world, double elapsed_s)
{
    for (size_t i = world->overrides.count; i-- > 0;) {
        struct override *override = world->overrides.items[i];
        if (!override->begun)
            continue;
        override->left_s -= elapsed_s;
        if (override->left_s <= 0)
            free(list_take(&world->overrides, i));
    }
}

bool override_covers(const struct override *override, const struct player *player)
{
    return !override->player[0] || text_equal(override->player, player->id);
}

static bool covers_group(const struct override *override, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (override_covers(override, member))
            return true;
    return false;
}

static void begin(struct world *world, const struct override *override)
{
    const struct arc *arc = &world->rules->arc;
    if (override->action == OVERRIDE_SET_PHASE && names_have(&arc->order, override->name))
        FOR_EACH (struct group, group, &world->live_groups)
            if (covers_group(override, group))
                arc_enter(world, group, entry_find(&arc->phases, override->name));
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners) {
        if (is_for_spawners(override) && takes(setup, override)) {
            struct spawner turn = spawner_for(world, setup);
            setup->kind->obey(&turn, override);
        }
    }
}

/* What is done once, and to players, waits until one of them is there. */
static bool awaits_a_player(const struct world *world, const struct override *override)
{
    FOR_EACH (const struct player, player, &world->present)
        if (override_covers(override, player))
            return false;
    return override->action == OVERRIDE_SET_PHASE || is_for_spawners(override);
}

bool overrides_begin(struct world *world)
{
    bool any = false;
    FOR_EACH (struct override, override, &world->overrides) {
        if (override->begun || awaits_a_player(world, override))
            continue;
        begin(world, override);
        override->begun = any = true;
    }
    return any;
}

static bool suspends_player(const struct world *world, const char *spawner,
                            const struct player *player)
{
    bool suspended = false;
    FOR_EACH (const struct override, override, &world->overrides)
        if ((override->action == OVERRIDE_SUSPEND || override->action == OVERRIDE_RESUME) &&
            covers(override, spawner, player->id))
            suspended = override->action == OVERRIDE_SUSPEND;
    return suspended;
}

bool overrides_suspend(const struct world *world, const char *spawner, const struct group *group,
                       const struct player *player)
{
    if (player)
        return suspends_player(world, spawner, player);
    FOR_EACH (const struct player, member, &group->members)
        if (!suspends_player(world, spawner, member))
            return false;
    return true;
}

bool overrides_hold_phase(const struct world *world, const struct group *group)
{
    FOR_EACH (const struct override, override, &world->overrides)
        if (override->action == OVERRIDE_SET_PHASE && override->left_s > 0 &&
            covers_group(override, group))
            return true;
    return false;
}

double overrides_difficulty(const struct world *world, const struct player *player,
                            const char *spawner)
{
    double difficulty = spawner || world->difficulty == 0 ? 1 : world->difficulty;
    FOR_EACH (const struct override, override, &world->overrides)
        if (override->action == OVERRIDE_SET_DIFFICULTY && override_covers(override, player) &&
            text_equal(override->spawner, spawner ? spawner : ""))
            difficulty = override->value;
    return difficulty;
}
