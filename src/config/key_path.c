#include "config/key_path.h"

#include <stdlib.h>

#include "config/config.h"
#include "spawners/registry.h"

struct follower {
    const char *path;
    struct arena *arena;
    struct key_found found;
    /* What the next step goes into: the members of a key, or else the keys of a schema. */
    const struct key *members_of;
    const struct schema *schema;
};

bool key_lies_in(const char *path, const char *holder)
{
    size_t length = strlen(holder);
    return strncmp(path, holder, length) == 0 && (!length || strchr(".[", path[length]));
}

const struct key *schema_key(const struct schema *schema, const char *name,
                             struct suggestion *suggestion)
{
    for (const struct key *key = schema->keys; key->name; key++) {
        const struct key *found = NULL;
        if (key->type == KEY_MIXIN)
            found = schema_key(key->schema, name, suggestion);
        else if (text_equal(key->name, name) || (key->alias && text_equal(key->alias, name)))
            found = key;
        else if (suggestion)
            suggestion_offer(suggestion, key->name);
        if (found)
            return found;
    }
    return NULL;
}

/* `given` is the name as the path spells it. */
static void enter(struct follower *follower, const char *name, const char *given,
                  const struct schema *schema)
{
    struct key_found *found = &follower->found;
    found->value = json_object_get(found->value, name);
    found->path =
        arena_format(follower->arena, "%s%s%s", found->path, found->matched ? "." : "", name);
    found->matched += (found->matched > 0) + strlen(given);
    if (!found->list_end)
        list_push_in(follower->arena, &found->names, arena_text(follower->arena, name));
    follower->members_of = NULL;
    follower->schema = schema;
}

static bool step_to_key(struct follower *follower, struct suggestion *step)
{
    const struct key *key = schema_key(follower->schema, step->given, step);
    if (!key)
        return false;
    enter(follower, key->name, step->given, key->schema);
    follower->found.help = key->help;
    if (key->shape != SHAPE_ONE || key->type == KEY_SPAWNERS)
        follower->members_of = key;
    return true;
}

static bool step_to_spawner(struct follower *follower, struct suggestion *step)
{
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++) {
        suggestion_offer(step, (*kind)->name);
        if (text_equal((*kind)->name, step->given)) {
            enter(follower, (*kind)->name, step->given, (*kind)->schema);
            follower->found.help = (*kind)->help;
            return true;
        }
    }
    return false;
}

/* A designer's name may hold dots, so the longest that fits is the one. */
static bool step_to_entry(struct follower *follower, const char *rest, struct suggestion *step)
{
    const char *longest = "";
    const char *name;
    json_t *value;
    json_object_foreach (follower->found.value, name, value) {
        suggestion_offer(step, name);
        if (strlen(name) > strlen(longest) && key_lies_in(rest, name))
            longest = name;
    }
    if (longest[0])
        enter(follower, longest, longest, follower->schema);
    return longest[0];
}

/* The members of a list's short form, such as a roster's, are of the schema that holds them. */
static bool step_to_index(struct follower *follower, const char *rest)
{
    struct key_found *found = &follower->found;
    char *end;
    json_t *member = json_array_get(found->value, strtoul(rest + 1, &end, 10));
    if (!member || end == rest + 1 || *end != ']')
        return false;
    found->value = member;
    found->path = arena_format(follower->arena, "%s%.*s", found->path, (int)(end + 1 - rest), rest);
    found->list_end = found->list_end ? found->list_end : found->matched;
    found->matched = (size_t)(end + 1 - follower->path);
    follower->members_of = NULL;
    return true;
}

static bool take_step(struct follower *follower)
{
    const char *rest = follower->path + follower->found.matched;
    if (*rest == '[')
        return step_to_index(follower, rest);
    if (follower->found.matched && *rest++ != '.')
        return false;
    const struct key *holder = follower->members_of;
    struct suggestion step = {
        .given = arena_format(follower->arena, "%.*s", (int)strcspn(rest, ".["), rest)};
    bool taken = false;
    if (holder && holder->type == KEY_SPAWNERS)
        taken = step_to_spawner(follower, &step);
    else if (holder)
        taken = step_to_entry(follower, rest, &step);
    else if (follower->schema)
        taken = step_to_key(follower, &step);
    follower->found.meant = taken ? NULL : step.best;
    return taken;
}

struct key_found key_follow_in(const struct schema *schema, json_t *effective, const char *path,
                               struct arena *arena)
{
    struct follower follower = {path, arena, {.value = effective, .path = ""}, NULL, schema};
    while (path[follower.found.matched] && take_step(&follower))
        continue;
    follower.found.exists = !path[follower.found.matched];
    if (!follower.found.exists)
        follower.found.value = NULL;
    follower.found.path =
        arena_format(arena, "%s%s", follower.found.path, path + follower.found.matched);
    return follower.found;
}

struct key_found key_follow(json_t *effective, const char *path, struct arena *arena)
{
    return key_follow_in(&config_schema, effective, path, arena);
}
