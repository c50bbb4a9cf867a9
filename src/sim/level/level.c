#include "sim/level/level.h"

#include <stdlib.h>

static const double POINTS_APART_M = 15;
/* A position that is this deep in a slope or a step still finds its floor. */
static const double SUNK_M = 2;
/* Nobody stands on the very line of a wall, from where it is a toss-up what can be seen. */
static const double INSET_M = 0.02;

int sim_level_realm(const struct sim_level *level, int cell)
{
    return level->realms[level->mesh->patches.items[level->mesh->cells.items[cell].patch].island];
}

static struct footing link_end(const struct mesh *mesh, const struct map *map, const char *name)
{
    const struct map_area *area = entry_find(&map->areas, name);
    int cell = mesh_locate(mesh, area->pos);
    return cell < 0 ? (struct footing){.cell = -1} : footing_in(mesh, cell, area->pos);
}

static void add_ladder(struct sim_level *level, struct footing from, struct footing to,
                       double length_m)
{
    length_m = greater(length_m, vec_distance(from.pos, to.pos));
    ARRAY_NEXT(&level->ladders) =
        (struct ladder){from, to, length_m, level->first_ladder[from.cell]};
    level->first_ladder[from.cell] = (int)level->ladders.count;
}

/* A link within an island may only mean that there is a way round, so it opens no new one. */
static void add_ladders(struct sim_level *level, const struct map *map)
{
    FOR_EACH (const struct map_link, link, &map->links) {
        struct footing one = link_end(level->mesh, map, link->from);
        struct footing other = link_end(level->mesh, map, link->to);
        if (one.cell < 0 || other.cell < 0 ||
            sim_level_realm(level, one.cell) == sim_level_realm(level, other.cell))
            continue;
        add_ladder(level, one, other, link->length_m);
        add_ladder(level, other, one, link->length_m);
    }
}

static void join_realms(struct sim_level *level)
{
    for (size_t i = 0; i < level->ladders.count; i++) {
        int kept = sim_level_realm(level, level->ladders.items[i].from.cell);
        int joined = sim_level_realm(level, level->ladders.items[i].to.cell);
        for (int island = 0; island < level->mesh->islands && joined != kept; island++)
            if (level->realms[island] == joined)
                level->realms[island] = kept;
    }
}

static int largest_realm(const struct sim_level *level)
{
    const struct mesh *mesh = level->mesh;
    double *ground_m2 = alloc_zeroed((size_t)mesh->islands * sizeof *ground_m2);
    int largest = level->realms[0];
    for (size_t i = 0; i < mesh->patches.count; i++) {
        int realm = level->realms[mesh->patches.items[i].island];
        ground_m2[realm] += mesh->patches.items[i].ground_m2;
        largest = ground_m2[realm] > ground_m2[largest] ? realm : largest;
    }
    free(ground_m2);
    return largest;
}

static void spread_points(struct sim_level *level)
{
    const struct mesh *mesh = level->mesh;
    bool *served = alloc_zeroed(mesh->patches.count * sizeof *served);
    ARRAY_OF(struct extent) extents = {0};
    for (size_t i = 0; i < level->home_patches.count; i++) {
        if (served[level->home_patches.items[i]])
            continue;
        struct vec point = mesh->patches.items[level->home_patches.items[i]].center;
        ARRAY_NEXT(&level->points) = point;
        ARRAY_NEXT(&extents) = extent_of(&point, 1);
        struct box_query query = {&mesh->tree, extent_grown(extent_of(&point, 1), POINTS_APART_M),
                                  0};
        for (int cell = box_query_next(&query); cell >= 0; cell = box_query_next(&query)) {
            int patch = mesh->cells.items[cell].patch;
            served[patch] = served[patch] ||
                            vec_within(mesh->patches.items[patch].center, point, POINTS_APART_M);
        }
    }
    level->point_tree = box_tree_build(extents.items, (int)extents.count);
    free(extents.items);
    free(served);
}

struct sim_level *sim_level_new(const struct mesh *mesh, const struct map *map)
{
    struct sim_level *level = alloc_zeroed(sizeof *level);
    level->mesh = mesh;
    level->first_ladder = alloc_zeroed(mesh->cells.count * sizeof *level->first_ladder);
    level->realms = alloc_zeroed((size_t)mesh->islands * sizeof *level->realms);
    for (int island = 0; island < mesh->islands; island++)
        level->realms[island] = island;
    add_ladders(level, map);
    join_realms(level);
    level->home = largest_realm(level);
    for (size_t i = 0; i < mesh->patches.count; i++)
        if (level->realms[mesh->patches.items[i].island] == level->home)
            ARRAY_NEXT(&level->home_patches) = (int)i;
    spread_points(level);
    return level;
}

void sim_level_free(struct sim_level *level)
{
    if (!level)
        return;
    box_tree_free(&level->point_tree);
    free(level->points.items);
    free(level->home_patches.items);
    free(level->realms);
    free(level->first_ladder);
    free(level->ladders.items);
    free(level);
}

static struct footing inset(const struct mesh *mesh, int cell, struct vec edge)
{
    struct vec center = mesh->cells.items[cell].center;
    double share = INSET_M / greater(INSET_M, vec_distance(edge, center));
    return (struct footing){mesh_snap(mesh, cell, vec_between(edge, center, share)), cell};
}

struct footing footing_in(const struct mesh *mesh, int cell, struct vec pos)
{
    struct vec floor = mesh_snap(mesh, cell, pos);
    return vec_is_zero(vec_flat(vec_sub(floor, pos))) ? (struct footing){floor, cell}
                                                      : inset(mesh, cell, floor);
}

struct footing footing_toward(const struct mesh *mesh, struct footing from, struct vec to)
{
    struct mesh_reach reach = mesh_trace(mesh, from.cell, from.pos, to);
    return reach.blocked ? inset(mesh, reach.cell, reach.pos)
                         : (struct footing){reach.pos, reach.cell};
}

static void keep_nearer(struct footing *best, struct footing other, struct vec pos)
{
    if (best->cell < 0 || vec_distance(other.pos, pos) < vec_distance(best->pos, pos))
        *best = other;
}

struct footing footing_within(const struct mesh *mesh, struct vec pos, double radius_m)
{
    struct footing best = {.cell = -1};
    struct box_query query = {&mesh->tree, extent_grown(extent_of(&pos, 1), radius_m), 0};
    for (int cell = box_query_next(&query); cell >= 0; cell = box_query_next(&query)) {
        struct footing floor = footing_in(mesh, cell, pos);
        if (vec_within(vec_flat(floor.pos), vec_flat(pos), radius_m) &&
            floor.pos.z - pos.z <= greater(SUNK_M, radius_m))
            keep_nearer(&best, floor, pos);
    }
    return best;
}

struct footing footing_in_realm(const struct sim_level *level, int realm, struct vec pos)
{
    const struct mesh *mesh = level->mesh;
    int under = mesh_locate(mesh, pos);
    if (under >= 0 && sim_level_realm(level, under) == realm)
        return footing_in(mesh, under, pos);
    struct slice cells = {0};
    double nearest_m = INFINITY;
    for (size_t i = 0; i < mesh->patches.count; i++) {
        const struct patch *patch = &mesh->patches.items[i];
        if (level->realms[patch->island] == realm && vec_within(patch->center, pos, nearest_m)) {
            nearest_m = vec_distance(patch->center, pos);
            cells = patch->cells;
        }
    }
    struct footing best = {.cell = -1};
    for (int i = cells.first; i < cells.first + cells.count; i++)
        keep_nearer(&best, footing_in(mesh, mesh->patch_cells.items[i], pos), pos);
    return best;
}
