#include "sim/landmarks.h"

#include "spawners/ambient/ambient.h"
#include "spawners/flashpoint/flashpoint.h"
#include "spawners/notoriety/notoriety.h"

const void *landmarks_settings(const struct config *config, const char *spawner)
{
    return rules_spawner(&config->rules, spawner)->settings;
}

static void add_landmark(struct arena *arena, struct list *list, const char *name, struct vec pos)
{
    struct landmark *landmark = arena_take(arena, sizeof *landmark);
    *landmark = (struct landmark){name, pos};
    list_push_in(arena, list, landmark);
}

static void find_crimes(struct landmarks *landmarks, const struct notoriety *notoriety,
                        struct arena *arena)
{
    struct list left = {0};
    FOR_EACH (struct config_value, crime, &notoriety->crimes)
        list_push_in(arena, &left, crime);
    while (left.count) {
        size_t mildest = 0;
        FOR_EACH (const struct config_value, crime, &left)
            if (crime->number < ((const struct config_value *)left.items[mildest])->number)
                mildest = crime_index;
        const struct config_value *next = list_take(&left, mildest);
        list_push_in(arena, &landmarks->crimes, arena_text(arena, next->entry.name));
    }
}

void landmarks_find(struct landmarks *landmarks, const struct config *config, struct arena *arena)
{
    const struct notoriety *notoriety = landmarks_settings(config, "notoriety");
    const struct ambient *ambient = landmarks_settings(config, "ambient");
    const struct flashpoint *flashpoint = landmarks_settings(config, "flashpoint");
    *landmarks = (struct landmarks){0};
    if (flashpoint)
        FOR_EACH (const struct site_config, site, &flashpoint->sites)
            add_landmark(arena, &landmarks->sites, site->entry.name, site->pos);
    if (notoriety) {
        find_crimes(landmarks, notoriety, arena);
        FOR_EACH (const struct region, region, &config->rules.regions)
            if (region->circle && names_have(&region->tags, notoriety->safehouse))
                add_landmark(arena, &landmarks->hideouts, region->entry.name,
                             region->circle->center);
    }
    if (!ambient)
        return;
    FOR_EACH (const struct response, response, &ambient->responses) {
        const char *name = response->on ? response->on : response->entry.name;
        if (!notoriety || !entry_find(&notoriety->crimes, name))
            list_push_in(arena, &landmarks->incidents, arena_text(arena, name));
    }
}
