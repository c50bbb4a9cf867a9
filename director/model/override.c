#include "director/model/override.h"

#include <stdlib.h>

const char *const override_words[] = {
    "suspend",         "resume",          "set_phase", "set_notoriety", "set_difficulty",
    "start_encounter", "suspend_attacks", "set_story", "cancel",        NULL,
};

#define OWNER struct override
static const struct field override_fields[] = {
    FIELD_AMONG("action", action, override_words),
    FIELD("player", player, FIELD_TEXT),
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("name", name, FIELD_TEXT),
    FIELD("track", track, FIELD_TEXT),
    FIELD("value", value, FIELD_REAL),
    FIELD("has_pos", has_pos, FIELD_BOOL),
    FIELD("pos", pos, FIELD_VEC),
    FIELD("left_s", left_s, FIELD_REAL),
    FIELD("begun", begun, FIELD_BOOL),
    {0},
};
const struct record override_record = {sizeof(OWNER), override_fields};
#undef OWNER

bool override_names_spawner(const struct override *override, const char *spawner)
{
    return !override->spawner[0] || text_equal(override->spawner, spawner);
}

static bool is_suspension(enum override_action action)
{
    return action == OVERRIDE_SUSPEND || action == OVERRIDE_SUSPEND_ATTACKS;
}

/* A newer override ends those of its kind that lie within its reach; resume ends suspensions. */
static bool supersedes(const struct override *newer, const struct override *older)
{
    bool ends = newer->action == OVERRIDE_RESUME ? is_suspension(older->action)
                                                 : older->action == newer->action;
    return ends && newer->action != OVERRIDE_START_ENCOUNTER &&
           (!newer->player[0] || text_equal(newer->player, older->player)) &&
           (!newer->track[0] || text_equal(newer->track, older->track)) &&
           override_names_spawner(newer, older->spawner);
}

static bool covers(const struct override *override, const char *spawner, const char *player)
{
    return override_names_spawner(override, spawner) &&
           (!override->player[0] || text_equal(override->player, player));
}

/* A resume that is narrower than a suspension stays as an exception to it, for as long. */
static double suspended_for_s(const struct actors *actors)
{
    double left_s = 0;
    FOR_EACH (const struct override, other, &actors->overrides)
        if (is_suspension(other->action))
            left_s = greater(left_s, other->left_s);
    return left_s;
}

void overrides_keep(struct actors *actors, const struct override *override)
{
    for (size_t i = actors->overrides.count; i-- > 0;) {
        const struct override *older = actors->overrides.items[i];
        bool same_resume = older->action == OVERRIDE_RESUME &&
                           override->action == OVERRIDE_RESUME &&
                           covers(override, older->spawner, older->player);
        if (supersedes(override, older) || same_resume)
            free(list_take(&actors->overrides, i));
    }
    struct override *kept = list_add(&actors->overrides, sizeof *kept);
    *kept = *override;
    kept->story = NULL;
    bool lasts = is_suspension(kept->action) || kept->action == OVERRIDE_SET_DIFFICULTY ||
                 kept->action == OVERRIDE_SET_STORY;
    if (kept->action == OVERRIDE_RESUME)
        kept->left_s = suspended_for_s(actors);
    else if (lasts && kept->left_s == 0)
        kept->left_s = actors->rules->timing.override_s;
}

static bool is_cancelled_by(const struct override *override, const struct override *cancel)
{
    return override->action == cancel->cancels && text_equal(override->player, cancel->player) &&
           text_equal(override->spawner, cancel->spawner) &&
           text_equal(override->track, cancel->track) &&
           (!cancel->name[0] || text_equal(override->name, cancel->name));
}

bool overrides_cancel(struct actors *actors, const struct override *cancel)
{
    size_t before = actors->overrides.count;
    for (size_t i = before; i-- > 0;)
        if (is_cancelled_by(actors->overrides.items[i], cancel))
            free(list_take(&actors->overrides, i));
    double suspended_s = suspended_for_s(actors);
    FOR_EACH (struct override, override, &actors->overrides)
        if (override->action == OVERRIDE_RESUME)
            override->left_s = lesser(override->left_s, suspended_s);
    return actors->overrides.count < before;
}

struct override *overrides_find(const struct actors *actors, enum override_action action)
{
    FOR_EACH (struct override, override, &actors->overrides)
        if (override->action == action)
            return override;
    return NULL;
}

void overrides_age(struct actors *actors, double elapsed_s)
{
    for (size_t i = actors->overrides.count; i-- > 0;) {
        struct override *override = actors->overrides.items[i];
        if (!override->begun)
            continue;
        override->left_s -= elapsed_s;
        if (override->left_s <= 0)
            free(list_take(&actors->overrides, i));
    }
}

bool override_covers(const struct override *override, const struct player *player)
{
    return !override->player[0] || text_equal(override->player, player->id);
}

bool override_covers_group(const struct override *override, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (override_covers(override, member))
            return true;
    return false;
}

/* `kind` is a kind of suspension that counts besides the plain one. */
static bool suspends_player(const struct actors *actors, const char *spawner,
                            const struct player *player, enum override_action kind)
{
    bool suspended = false;
    FOR_EACH (const struct override, override, &actors->overrides) {
        bool holds = override->action == OVERRIDE_SUSPEND || override->action == kind;
        if ((holds || override->action == OVERRIDE_RESUME) && covers(override, spawner, player->id))
            suspended = holds;
    }
    return suspended;
}

static bool suspends(const struct actors *actors, const char *spawner, const struct group *group,
                     const struct player *player, enum override_action kind)
{
    if (player)
        return suspends_player(actors, spawner, player, kind);
    FOR_EACH (const struct player, member, &group->members)
        if (!suspends_player(actors, spawner, member, kind))
            return false;
    return true;
}

bool overrides_suspend(const struct actors *actors, const char *spawner, const struct group *group,
                       const struct player *player)
{
    return suspends(actors, spawner, group, player, OVERRIDE_SUSPEND);
}

bool overrides_suspend_attacks(const struct actors *actors, const char *spawner,
                               const struct group *group, const struct player *player)
{
    return suspends(actors, spawner, group, player, OVERRIDE_SUSPEND_ATTACKS);
}

bool overrides_hold_phase(const struct actors *actors, const struct group *group)
{
    FOR_EACH (const struct override, override, &actors->overrides)
        if (override->action == OVERRIDE_SET_PHASE && override->left_s > 0 &&
            override_covers_group(override, group))
            return true;
    return false;
}

double overrides_difficulty(const struct actors *actors, const struct player *player,
                            const char *spawner)
{
    double difficulty = spawner || actors->difficulty == 0 ? 1 : actors->difficulty;
    FOR_EACH (const struct override, override, &actors->overrides)
        if (override->action == OVERRIDE_SET_DIFFICULTY && override_covers(override, player) &&
            text_equal(override->spawner, spawner ? spawner : ""))
            difficulty = override->value;
    return difficulty;
}
