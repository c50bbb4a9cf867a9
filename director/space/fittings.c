#include "director/space/fittings.h"

#include <stdlib.h>

enum { GATE_TRIES = 33 };

static const double GATE_WING_M = 30, GATE_HEIGHT_M = 2.5, INTO_WALL_M = 0.1;

struct link_end {
    struct vec pos;
    int cell;
};

static struct link_end end_at(const struct map *map, const char *name)
{
    const struct map_area *area = entry_find(&map->areas, name);
    int cell = mesh_locate(map->mesh, area->pos);
    return (struct link_end){cell < 0 ? area->pos : mesh_snap(map->mesh, cell, area->pos), cell};
}

static struct vec post_toward(const struct mesh *mesh, struct mesh_reach middle, struct vec way)
{
    struct vec far = vec_add(middle.pos, vec_scale(way, GATE_WING_M));
    return vec_add(mesh_trace(mesh, middle.cell, middle.pos, far).pos, vec_scale(way, INTO_WALL_M));
}

/* The tries go outward from the middle, which therefore wins among equals. */
static struct mesh_fitting gate_between(const struct mesh *mesh, struct link_end from,
                                        struct link_end to)
{
    struct vec along = vec_unit(vec_flat(vec_sub(to.pos, from.pos)));
    struct vec across = {-along.y, along.x, 0};
    struct mesh_fitting gate = {.to = -1, .length_m = NO_BOUND};
    for (int i = 0; i < GATE_TRIES; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        struct vec goal = vec_between(from.pos, to.pos, 0.5 + (double)steps / (GATE_TRIES + 1));
        struct mesh_reach middle = mesh_trace(mesh, from.cell, from.pos, goal);
        struct vec left = post_toward(mesh, middle, across);
        struct vec right = post_toward(mesh, middle, vec_scale(across, -1));
        if (vec_distance(left, right) < gate.length_m - INTO_WALL_M)
            gate = (struct mesh_fitting){
                .to = -1, .from = left, .end = right, .length_m = vec_distance(left, right)};
    }
    return gate;
}

static bool crosses(const struct mesh_fitting *gate, struct vec from, struct vec to)
{
    double before = vec_turn(gate->from, gate->end, from);
    double after = vec_turn(gate->from, gate->end, to);
    if ((before > 0) == (after > 0))
        return false;
    struct vec at = vec_between(from, to, before / (before - after));
    return (vec_turn(from, to, gate->from) > 0) != (vec_turn(from, to, gate->end) > 0) &&
           vec_distance_to_segment(at, gate->from, gate->end) <= GATE_HEIGHT_M;
}

static bool concerns(const struct mesh *mesh, const struct mesh_fitting *gate,
                     const struct cell *cell)
{
    const struct patch *patch = &mesh->patches.items[cell->patch];
    for (int i = 0; i < cell->corners.count; i++)
        if (crosses(gate, patch->center, cell_corners(mesh, cell)[i]))
            return true;
    for (int i = patch->paths.first; i < patch->paths.first + patch->paths.count; i++) {
        const struct path *path = &mesh->paths.items[i];
        if (crosses(gate, patch->center, path->bend) ||
            crosses(gate, path->bend, mesh->patches.items[path->to].center))
            return true;
    }
    return false;
}

/* `marks` holds, for each patch, one more than the last link that was added to it. */
static void add_gate(struct fittings *fittings, struct mesh_fitting gate, int *marks)
{
    const struct mesh *mesh = fittings->mesh;
    struct extent posts = extent_of((struct vec[]){gate.from, gate.end}, 2);
    struct box_query query = {&mesh->tree, extent_grown(posts, mesh->longest_path_m), 0};
    for (int found = box_query_next(&query); found >= 0; found = box_query_next(&query)) {
        const struct cell *cell = &mesh->cells.items[found];
        if (marks[cell->patch] == gate.link + 1 || !concerns(mesh, &gate, cell))
            continue;
        marks[cell->patch] = gate.link + 1;
        gate.patch = cell->patch;
        ARRAY_NEXT(&fittings->all) = gate;
    }
}

static int least_joined(int *joined, int island)
{
    while (joined[island] != island)
        island = joined[island] = joined[joined[island]];
    return island;
}

static void add_lift(struct fittings *fittings, int link, double length_m, struct link_end from,
                     struct link_end to)
{
    const struct mesh *mesh = fittings->mesh;
    int first = mesh->cells.items[from.cell].patch;
    int second = mesh->cells.items[to.cell].patch;
    length_m = greater(length_m, vec_distance(from.pos, to.pos)) +
               vec_distance(mesh->patches.items[first].center, from.pos) +
               vec_distance(mesh->patches.items[second].center, to.pos);
    ARRAY_NEXT(&fittings->all) =
        (struct mesh_fitting){first, link, second, from.pos, to.pos, length_m};
    ARRAY_NEXT(&fittings->all) =
        (struct mesh_fitting){second, link, first, to.pos, from.pos, length_m};
    int ours = least_joined(fittings->joined, mesh->patches.items[first].island);
    int theirs = least_joined(fittings->joined, mesh->patches.items[second].island);
    fittings->joined[ours > theirs ? ours : theirs] = ours > theirs ? theirs : ours;
}

static void add_links(struct fittings *fittings, const struct map *map)
{
    int *marks = alloc_zeroed(map->mesh->patches.count * sizeof *marks);
    FOR_EACH (const struct map_link, link, &map->links) {
        struct link_end from = end_at(map, link->from);
        struct link_end to = end_at(map, link->to);
        if (from.cell < 0 || to.cell < 0)
            continue;
        if (!mesh_is_clear(map->mesh, from.cell, from.pos, to.pos)) {
            add_lift(fittings, (int)link_index, link->length_m, from, to);
        } else if (link->door) {
            struct mesh_fitting gate = gate_between(map->mesh, from, to);
            gate.link = (int)link_index;
            add_gate(fittings, gate, marks);
        }
    }
    free(marks);
}

static int by_patch(const void *first, const void *second)
{
    const struct mesh_fitting *a = first;
    const struct mesh_fitting *b = second;
    return a->patch != b->patch ? a->patch - b->patch : a->link - b->link;
}

void fittings_build(struct fittings *fittings, const struct map *map)
{
    const struct mesh *mesh = map->mesh;
    *fittings = (struct fittings){.mesh = mesh};
    if (!mesh || !map->links.count)
        return;
    fittings->open = alloc_zeroed(map->links.count * sizeof *fittings->open);
    fittings->first = alloc_zeroed((mesh->patches.count + 1) * sizeof *fittings->first);
    fittings->joined = alloc_zeroed((size_t)mesh->islands * sizeof *fittings->joined);
    for (int i = 0; i < mesh->islands; i++)
        fittings->joined[i] = i;
    add_links(fittings, map);
    for (int i = 0; i < mesh->islands; i++)
        fittings->joined[i] = least_joined(fittings->joined, i);
    if (fittings->all.count)
        qsort(fittings->all.items, fittings->all.count, sizeof *fittings->all.items, by_patch);
    for (size_t i = 0; i < fittings->all.count; i++)
        fittings->first[fittings->all.items[i].patch + 1]++;
    for (size_t i = 0; i < mesh->patches.count; i++)
        fittings->first[i + 1] += fittings->first[i];
}

void fittings_free(struct fittings *fittings)
{
    free(fittings->all.items);
    free(fittings->first);
    free(fittings->joined);
    free(fittings->open);
    *fittings = (struct fittings){0};
}

struct slice fittings_of(const struct fittings *fittings, int patch)
{
    const int *first = fittings->first;
    return first ? (struct slice){first[patch], first[patch + 1] - first[patch]}
                 : (struct slice){0};
}

static bool has_gate_across(const struct fittings *fittings, int patch, struct vec from,
                            struct vec to, bool even_open)
{
    struct slice own = fittings_of(fittings, patch);
    for (int i = own.first; i < own.first + own.count; i++) {
        const struct mesh_fitting *gate = &fittings->all.items[i];
        if (gate->to < 0 && (even_open || !fittings->open[gate->link]) && crosses(gate, from, to))
            return true;
    }
    return false;
}

bool fittings_bar(const struct fittings *fittings, int patch, struct vec from, struct vec to)
{
    return has_gate_across(fittings, patch, from, to, false);
}

int fittings_patch_at(const struct fittings *fittings, int cell, struct vec pos)
{
    const struct mesh *mesh = fittings->mesh;
    int own = mesh->cells.items[cell].patch;
    const struct patch *patch = &mesh->patches.items[own];
    if (!fittings_of(fittings, own).count ||
        !has_gate_across(fittings, own, patch->center, pos, true))
        return own;
    int nearest = own;
    double nearest_m = NO_BOUND;
    for (int i = patch->paths.first; i < patch->paths.first + patch->paths.count; i++) {
        int to = mesh->paths.items[i].to;
        struct vec center = mesh->patches.items[to].center;
        bool is_beyond = has_gate_across(fittings, own, patch->center, center, true) ||
                         mesh_is_clear(mesh, cell, pos, center);
        if (is_beyond && vec_distance(pos, center) < nearest_m &&
            !has_gate_across(fittings, own, pos, center, true)) {
            nearest = to;
            nearest_m = vec_distance(pos, center);
        }
    }
    return nearest;
}

bool fittings_may_join(const struct fittings *fittings, int from, int to)
{
    int ours = fittings->mesh->patches.items[from].island;
    int theirs = fittings->mesh->patches.items[to].island;
    return fittings->joined ? fittings->joined[ours] == fittings->joined[theirs] : ours == theirs;
}
