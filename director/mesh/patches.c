/* Gathers cells into patches, and finds the paths between those. */
#include <stdlib.h>

#include "director/mesh/build.h"

static const double PATCH_RADIUS_M = 6;
/* Keeps the work bounded where very many patches meet. */
enum { SHORTCUT_TRIES_MAX = 24 };

struct sized_cell {
    double ground_m2;
    int cell;
};

static int larger_first(const void *first, const void *second)
{
    const struct sized_cell *a = first;
    const struct sized_cell *b = second;
    return a->ground_m2 != b->ground_m2 ? (a->ground_m2 < b->ground_m2 ? 1 : -1)
                                        : a->cell - b->cell;
}

static int center_cell(const struct mesh *mesh, const struct patch *patch)
{
    return mesh->patch_cells.items[patch->cells.first];
}

static void take_cell(struct mesh *mesh, struct patch *patch, int index)
{
    struct cell *cell = &mesh->cells.items[index];
    cell->patch = (int)mesh->patches.count;
    patch->ground_m2 += cell->ground_m2;
    patch->cells.count++;
    ARRAY_NEXT(&mesh->patch_cells) = index;
}

static void grow_patch(struct mesh *mesh, int seed)
{
    struct patch patch = {.center = mesh->cells.items[seed].center,
                          .cells = {(int)mesh->patch_cells.count, 0},
                          .island = -1};
    take_cell(mesh, &patch, seed);
    for (size_t i = (size_t)patch.cells.first; i < mesh->patch_cells.count; i++) {
        struct slice seams = mesh->cells.items[mesh->patch_cells.items[i]].seams;
        for (int k = seams.first; k < seams.first + seams.count; k++) {
            int to = mesh->seams.items[k].to;
            const struct cell *cell = &mesh->cells.items[to];
            if (cell->patch < 0 && vec_within(cell->center, patch.center, PATCH_RADIUS_M) &&
                mesh_is_clear(mesh, seed, patch.center, cell->center))
                take_cell(mesh, &patch, to);
        }
    }
    ARRAY_NEXT(&mesh->patches) = patch;
}

/* The largest cells go first, so that centres lie in the middle of rooms and not along walls. */
static void grow_patches(struct mesh *mesh)
{
    struct sized_cell *order = alloc_zeroed(mesh->cells.count * sizeof *order);
    for (size_t i = 0; i < mesh->cells.count; i++)
        order[i] = (struct sized_cell){mesh->cells.items[i].ground_m2, (int)i};
    qsort(order, mesh->cells.count, sizeof *order, larger_first);
    for (size_t i = 0; i < mesh->cells.count; i++)
        if (mesh->cells.items[order[i].cell].patch < 0)
            grow_patch(mesh, order[i].cell);
    free(order);
}

/* For each patch, where it stands among the paths of the one whose paths are being found. */
struct path_index {
    int *places;
    int first;
};

static struct path *path_to(const struct mesh *mesh, const struct path_index *index, int to)
{
    int place = index->places[to];
    bool is_current = place >= index->first && place < (int)mesh->paths.count &&
                      mesh->paths.items[place].to == to;
    return is_current ? &mesh->paths.items[place] : NULL;
}

static void offer_path(struct mesh *mesh, struct path_index *index, int from, struct path path)
{
    path.length_m = vec_distance(mesh->patches.items[from].center, path.bend) +
                    vec_distance(path.bend, mesh->patches.items[path.to].center);
    mesh->longest_path_m = greater(mesh->longest_path_m, path.length_m);
    struct path *known = path_to(mesh, index, path.to);
    if (!known) {
        index->places[path.to] = (int)mesh->paths.count;
        ARRAY_NEXT(&mesh->paths) = path;
    } else if (known->bends && path.length_m < known->length_m) {
        *known = path;
    }
}

static void offer_straight_path(struct mesh *mesh, struct path_index *index, int from, int to)
{
    const struct patch *patch = &mesh->patches.items[from];
    struct vec end = mesh->patches.items[to].center;
    if (mesh_is_clear(mesh, center_cell(mesh, patch), patch->center, end))
        offer_path(mesh, index, from,
                   (struct path){.bend = vec_between(patch->center, end, 0.5), .to = to});
}

/* Neighbours are joined straight where nothing is in the way, and else through their best seam. */
static void join_neighbours(struct mesh *mesh, struct path_index *index, int from)
{
    const struct patch *patch = &mesh->patches.items[from];
    for (int i = patch->cells.first; i < patch->cells.first + patch->cells.count; i++) {
        struct slice seams = mesh->cells.items[mesh->patch_cells.items[i]].seams;
        for (int k = seams.first; k < seams.first + seams.count; k++) {
            const struct seam *seam = &mesh->seams.items[k];
            int to = mesh->cells.items[seam->to].patch;
            if (to == from)
                continue;
            if (!path_to(mesh, index, to))
                offer_straight_path(mesh, index, from, to);
            if (path_to(mesh, index, to) && !path_to(mesh, index, to)->bends)
                continue;
            struct vec middle = vec_between(patch->center, mesh->patches.items[to].center, 0.5);
            struct vec bend = vec_nearest_on_segment(middle, seam->right, seam->left);
            offer_path(mesh, index, from, (struct path){.bend = bend, .to = to, .bends = true});
        }
    }
}

/* Paths past a neighbour take the zigzag out of a long walk. */
static void add_shortcuts(struct mesh *mesh, struct path_index *index, int from,
                          const struct slice *neighbours, int *tried_by)
{
    struct slice own = neighbours[from];
    int tries = 0;
    for (int i = own.first; i < own.first + own.count; i++)
        offer_path(mesh, index, from, mesh->paths.items[i]);
    for (int i = own.first; i < own.first + own.count && tries < SHORTCUT_TRIES_MAX; i++) {
        struct slice onward = neighbours[mesh->paths.items[i].to];
        for (int k = 0; k < onward.count && k < SHORTCUT_TRIES_MAX; k++) {
            int to = mesh->paths.items[onward.first + k].to;
            if (to == from || tried_by[to] == from + 1 || path_to(mesh, index, to))
                continue;
            tried_by[to] = from + 1;
            tries++;
            offer_straight_path(mesh, index, from, to);
        }
    }
}

/* The paths between neighbours are found first, and dropped once each patch has a whole set. */
static void find_paths(struct mesh *mesh)
{
    size_t count = mesh->patches.count;
    struct path_index index = {.places = alloc_zeroed(count * sizeof *index.places)};
    struct slice *neighbours = alloc_zeroed(count * sizeof *neighbours);
    int *tried_by = alloc_zeroed(count * sizeof *tried_by);
    for (int i = 0; i < (int)count; i++) {
        index.first = (int)mesh->paths.count;
        join_neighbours(mesh, &index, i);
        neighbours[i] = (struct slice){index.first, (int)mesh->paths.count - index.first};
    }
    size_t drafts = mesh->paths.count;
    for (int i = 0; i < (int)count; i++) {
        index.first = (int)mesh->paths.count;
        add_shortcuts(mesh, &index, i, neighbours, tried_by);
        mesh->patches.items[i].paths =
            (struct slice){index.first - (int)drafts, (int)mesh->paths.count - index.first};
    }
    mesh->paths.count = mesh->paths.capacity = mesh->paths.count - drafts;
    size_t bytes = mesh->paths.count * sizeof *mesh->paths.items;
    if (drafts)
        mesh->paths.items =
            alloc_resize(memmove(mesh->paths.items, mesh->paths.items + drafts, bytes), bytes);
    free(tried_by);
    free(neighbours);
    free(index.places);
}

static void number_islands(struct mesh *mesh)
{
    struct patch *patches = mesh->patches.items;
    int *stack = alloc_zeroed(mesh->patches.count * sizeof *stack);
    for (int seed = 0; seed < (int)mesh->patches.count; seed++) {
        if (patches[seed].island >= 0)
            continue;
        patches[seed].island = mesh->islands++;
        stack[0] = seed;
        for (int depth = 1; depth > 0;) {
            struct slice paths = patches[stack[--depth]].paths;
            for (int i = paths.first; i < paths.first + paths.count; i++) {
                int to = mesh->paths.items[i].to;
                if (patches[to].island < 0)
                    stack[depth++] = to;
                patches[to].island = patches[seed].island;
            }
        }
    }
    free(stack);
}

void mesh_add_patches(struct mesh *mesh)
{
    grow_patches(mesh);
    find_paths(mesh);
    number_islands(mesh);
}
