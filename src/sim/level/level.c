#include "sim/level/level.h"

#include <stdlib.h>

static const double POINTS_APART_M = 15;
/* A position that is this deep in a slope or a step still finds its floor. */
static const double SUNK_M = 2;
/* Nobody stands on the very line of a wall, from where it is a toss-up what can be seen. */
static const double INSET_M = 0.02;

static int largest_island(const struct mesh *mesh)
{
    double *ground_m2 = alloc_zeroed((size_t)mesh->islands * sizeof *ground_m2);
    int largest = 0;
    for (size_t i = 0; i < mesh->patches.count; i++) {
        const struct patch *patch = &mesh->patches.items[i];
        ground_m2[patch->island] += patch->ground_m2;
        largest = ground_m2[patch->island] > ground_m2[largest] ? patch->island : largest;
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

struct sim_level *sim_level_new(const struct mesh *mesh)
{
    struct sim_level *level = alloc_zeroed(sizeof *level);
    level->mesh = mesh;
    level->home = largest_island(mesh);
    for (size_t i = 0; i < mesh->patches.count; i++)
        if (mesh->patches.items[i].island == level->home)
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

struct footing footing_on_island(const struct mesh *mesh, int island, struct vec pos)
{
    int under = mesh_locate(mesh, pos);
    if (under >= 0 && footing_island(mesh, (struct footing){pos, under}) == island)
        return footing_in(mesh, under, pos);
    struct slice cells = {0};
    double nearest_m = INFINITY;
    for (size_t i = 0; i < mesh->patches.count; i++) {
        const struct patch *patch = &mesh->patches.items[i];
        if (patch->island == island && vec_within(patch->center, pos, nearest_m)) {
            nearest_m = vec_distance(patch->center, pos);
            cells = patch->cells;
        }
    }
    struct footing best = {.cell = -1};
    for (int i = cells.first; i < cells.first + cells.count; i++)
        keep_nearer(&best, footing_in(mesh, mesh->patch_cells.items[i], pos), pos);
    return best;
}
