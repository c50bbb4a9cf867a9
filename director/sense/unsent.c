#include "director/sense/unsent.h"

enum { NAMES_SHOWN = 4 };

static bool is_sent(const struct actors *actors, const char *name)
{
    FOR_EACH (const struct player, player, &actors->present)
        if (table_find(&player->values, name))
            return true;
    return table_find(&actors->values, name) != NULL;
}

/* The names that begin with the same letter are the likeliest to have been meant. */
static const char *similar_names(const struct actors *actors, const char *name)
{
    const struct player *player = actors->present.items[0];
    const struct list *tables[] = {&actors->values, &player->values};
    const char *names = "";
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        FOR_EACH (const struct value, value, tables[i])
            if ((value->name[0] | ' ') == (name[0] | ' ') && count++ < NAMES_SHOWN)
                names = arena_format(&actors->tick->scratch, "%s%s\"%s\"", names,
                                     count == 1 ? ", though it sends " : ", ", value->name);
    return names;
}

static void warn_of_value(const struct actors *actors, const char *name, const char *key)
{
    if (is_sent(actors, name) || entry_find(&actors->rules->values, name))
        return;
    tick_warn(actors->tick, arena_format(&actors->tick->scratch, "value %s", name),
              "the game has not sent the value \"%s\"%s, so %s reads 0; send it, or give it a "
              "default in the config's values",
              name, similar_names(actors, name), key);
}

static void warn_of_resource(const struct actors *actors, const char *name, const char *key)
{
    FOR_EACH (const struct player, player, &actors->present) {
        const struct resource_level *known = table_find(&player->resources, name);
        if (known && known->has_level)
            return;
    }
    tick_warn(actors->tick, arena_format(&actors->tick->scratch, "resource %s", name),
              "the game has not sent a level of \"%s\", so %s reads it as full", name, key);
}

void unsent_warn(const struct actors *actors)
{
    if (!actors->present.count)
        return;
    FOR_EACH (const struct consideration, test, &actors->rules->tests) {
        if (test->input == INPUT_VALUE)
            warn_of_value(actors, test->name, test->entry.path);
        else if (test->input == INPUT_RESOURCE)
            warn_of_resource(actors, test->name, test->entry.path);
    }
    FOR_EACH (const struct catalog_encounter, encounter, &actors->rules->catalog.encounters)
        if (encounter->value)
            warn_of_value(actors, encounter->value, encounter->value_key);
}
