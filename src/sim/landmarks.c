#include "sim/landmarks.h"

#include "director/space/region.h"

/* A place is reached from this near, even if it has a smaller radius or none. */
static const double NEAR_M = 10;

struct finder {
    struct landmarks *landmarks;
    const struct sim_level *level;
    struct arena *arena;
};

static void add_landmark(const struct finder *finder, struct list *list, struct landmark given)
{
    const struct sim_level *level = finder->level;
    struct landmark *landmark = arena_take(finder->arena, sizeof *landmark);
    *landmark = given;
    if (level)
        landmark->pos = footing_in_realm(level, level->home, given.pos).pos;
    if (vec_within(landmark->pos, given.pos, greater(NEAR_M, given.radius_m)))
        list_push_in(finder->arena, list, landmark);
    else
        list_push_in(finder->arena, &finder->landmarks->unreachable, (void *)given.name);
}

static bool is_listed(const struct list *names, const char *name)
{
    FOR_EACH (const char, listed, names)
        if (text_equal(listed, name))
            return true;
    return false;
}

static void find_crimes(struct landmarks *landmarks, const struct list *tracks, struct arena *arena)
{
    struct list left = {0};
    FOR_EACH (const struct catalog_track, track, tracks)
        FOR_EACH (struct config_value, crime, &track->crimes)
            list_push_in(arena, &left, crime);
    while (left.count) {
        size_t mildest = 0;
        FOR_EACH (const struct config_value, crime, &left)
            if (crime->number < ((const struct config_value *)left.items[mildest])->number)
                mildest = crime_index;
        const struct config_value *next = list_take(&left, mildest);
        if (!is_listed(&landmarks->crimes, next->entry.name))
            list_push_in(arena, &landmarks->crimes, arena_text(arena, next->entry.name));
    }
}

static bool is_safehouse(const struct region *region, const struct list *tracks)
{
    FOR_EACH (const struct catalog_track, track, tracks)
        if (names_have(&region->tags, track->safehouse))
            return true;
    return false;
}

void landmarks_find(struct landmarks *landmarks, const struct config *config,
                    const struct sim_level *level, struct arena *arena)
{
    const struct catalog *catalog = &config->rules.catalog;
    const struct finder finder = {landmarks, level, arena};
    *landmarks = (struct landmarks){0};
    FOR_EACH (const struct catalog_site, site, &catalog->sites)
        add_landmark(&finder, &landmarks->sites,
                     (struct landmark){site->entry->name, site->pos, site->radius_m});
    FOR_EACH (const struct objective, objective, &config->rules.map.objectives)
        add_landmark(&finder, &landmarks->objectives,
                     (struct landmark){objective->entry.name, objective->pos, 0});
    find_crimes(landmarks, &catalog->tracks, arena);
    FOR_EACH (const struct region, region, &config->rules.regions)
        if (region->circle && is_safehouse(region, &catalog->tracks))
            add_landmark(&finder, &landmarks->hideouts,
                         (struct landmark){region->entry.name, region->circle->center,
                                           region->circle->radius_m});
    FOR_EACH (char, name, &catalog->incidents)
        if (!is_listed(&landmarks->crimes, name))
            list_push_in(arena, &landmarks->incidents, name);
}
