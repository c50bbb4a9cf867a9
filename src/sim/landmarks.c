#include "sim/landmarks.h"

#include "director/space/region.h"

static void add_landmark(struct arena *arena, struct list *list, const char *name, struct vec pos)
{
    struct landmark *landmark = arena_take(arena, sizeof *landmark);
    *landmark = (struct landmark){name, pos};
    list_push_in(arena, list, landmark);
}

static void find_crimes(struct landmarks *landmarks, const struct list *crimes, struct arena *arena)
{
    struct list left = {0};
    FOR_EACH (struct config_value, crime, crimes)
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
    const struct catalog *catalog = &config->rules.catalog;
    *landmarks = (struct landmarks){0};
    FOR_EACH (const struct catalog_site, site, &catalog->sites)
        add_landmark(arena, &landmarks->sites, site->entry->name, site->pos);
    find_crimes(landmarks, &catalog->crimes, arena);
    FOR_EACH (const struct region, region, &config->rules.regions)
        if (region->circle && catalog->safehouse && names_have(&region->tags, catalog->safehouse))
            add_landmark(arena, &landmarks->hideouts, region->entry.name, region->circle->center);
    FOR_EACH (char, name, &catalog->incidents)
        if (!entry_find(&catalog->crimes, name))
            list_push_in(arena, &landmarks->incidents, name);
}
