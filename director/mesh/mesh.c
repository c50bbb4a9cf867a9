/* Questions to a mesh that has been built. */
#include "director/mesh/build.h"

/* Meshes stop short of walls, and lie a little above or below the true floor. */
static const double BESIDE_M = 2.5, BELOW_M = 1.5;
/* A floor that is further below counts as this much further off, for each metre. */
static const double DROP_WEIGHT = 0.5;
static const double GRAZE_M = 1e-6;

/* A polygon need not be flat, so its height is that of a fan of triangles. */
static double height_in(const struct vec *corners, int count, struct vec pos)
{
    int last = 2;
    while (last < count - 1 && (vec_turn(corners[0], corners[last], pos) > 0 ||
                                vec_turn(corners[0], corners[last - 1], corners[last]) < GRAZE_M))
        last++;
    struct vec a = corners[0], b = corners[last - 1], c = corners[last];
    double whole = vec_turn(a, b, c);
    if (whole < GRAZE_M)
        return vec_nearest_on_segment(pos, a, b).z;
    return a.z + (vec_turn(a, pos, c) * (b.z - a.z) + vec_turn(a, b, pos) * (c.z - a.z)) / whole;
}

struct vec mesh_snap(const struct mesh *mesh, int cell, struct vec pos)
{
    const struct vec *corners = cell_corners(mesh, &mesh->cells.items[cell]);
    int count = mesh->cells.items[cell].corners.count;
    struct vec nearest = pos;
    double nearest_m = INFINITY;
    for (int from = count - 1, to = 0; to < count; from = to++) {
        if (vec_turn(corners[from], corners[to], pos) >= 0)
            continue;
        struct vec on_edge =
            vec_nearest_on_segment(vec_flat(pos), vec_flat(corners[from]), vec_flat(corners[to]));
        double gap_m = vec_distance(on_edge, vec_flat(pos));
        nearest = gap_m < nearest_m ? on_edge : nearest;
        nearest_m = lesser(nearest_m, gap_m);
    }
    nearest.z = height_in(corners, count, nearest);
    return nearest;
}

struct fit {
    int cell;
    double misfit_m;
};

/* Infinite if the floor is well overhead. */
static double height_misfit_m(const struct mesh *mesh, double above_m)
{
    if (above_m < -BELOW_M)
        return INFINITY;
    return greater(0, -above_m - mesh->step_m) + DROP_WEIGHT * greater(0, above_m - MESH_BODY_M) +
           GRAZE_M * fabs(above_m);
}

/* Infinite if the cell is more than `within_m` to the side. */
static double misfit_m(const struct mesh *mesh, int cell, struct vec pos, double within_m)
{
    struct vec off = vec_sub(pos, mesh_snap(mesh, cell, pos));
    double beside_m = vec_length(vec_flat(off));
    return beside_m > within_m ? INFINITY : beside_m + height_misfit_m(mesh, off.z);
}

/* A cell fits no better than it is near, so the search shrinks to the best fit so far. */
static struct fit best_fit(const struct mesh *mesh, struct vec pos, double within_m)
{
    struct fit best = {-1, INFINITY};
    struct extent spot = {pos.x, pos.y, pos.x, pos.y};
    struct box_query query = {&mesh->tree, extent_grown(spot, within_m), 0};
    for (int cell = box_query_next(&query); cell >= 0; cell = box_query_next(&query)) {
        struct fit fit = {cell, misfit_m(mesh, cell, pos, within_m)};
        if (fit.misfit_m < best.misfit_m) {
            best = fit;
            query.extent = extent_grown(spot, lesser(within_m, best.misfit_m + GRAZE_M));
        }
    }
    return best;
}

int mesh_locate(const struct mesh *mesh, struct vec pos)
{
    struct fit under = best_fit(mesh, pos, MESH_ON_EDGE_M);
    return under.misfit_m <= MESH_ON_EDGE_M ? under.cell : best_fit(mesh, pos, BESIDE_M).cell;
}

static bool is_well_inside(const struct mesh *mesh, const struct cell *cell, struct vec pos)
{
    const struct vec *corners = cell_corners(mesh, cell);
    for (int from = cell->corners.count - 1, to = 0; to < cell->corners.count; from = to++) {
        struct vec along = vec_sub(corners[to], corners[from]);
        if (vec_turn(corners[from], corners[to], pos) <=
            3 * MESH_ON_EDGE_M * (fabs(along.x) + fabs(along.y)))
            return false;
    }
    return true;
}

/* Whether no other cell can fit the position as well, so that there is no need to search. */
static bool surely_holds(const struct mesh *mesh, int index, struct vec pos)
{
    const struct cell *cell = &mesh->cells.items[index];
    if (cell->is_overlapped || !is_well_inside(mesh, cell, pos))
        return false;
    double floor_m = height_in(cell_corners(mesh, cell), cell->corners.count, pos);
    return height_misfit_m(mesh, pos.z - floor_m) <= MESH_ON_EDGE_M;
}

int mesh_locate_near(const struct mesh *mesh, struct vec pos, int guess)
{
    if (guess < 0 || (size_t)guess >= mesh->cells.count)
        return mesh_locate(mesh, pos);
    if (surely_holds(mesh, guess, pos))
        return guess;
    struct slice seams = mesh->cells.items[guess].seams;
    for (int i = seams.first; i < seams.first + seams.count; i++) {
        const struct seam *seam = &mesh->seams.items[i];
        if (vec_turn(seam->right, seam->left, pos) < 0 && surely_holds(mesh, seam->to, pos))
            return seam->to;
    }
    double guess_m = misfit_m(mesh, guess, pos, BESIDE_M);
    return best_fit(mesh, pos, lesser(BESIDE_M, guess_m + GRAZE_M)).cell;
}

/* The share of the way at which the line leaves the cell. */
static double exit_share(const struct mesh *mesh, const struct cell *cell, struct vec from,
                         struct vec to)
{
    const struct vec *corners = cell_corners(mesh, cell);
    double share = INFINITY;
    for (int start = cell->corners.count - 1, end = 0; end < cell->corners.count; start = end++) {
        double inside_from = vec_turn(corners[start], corners[end], from);
        double inside_to = vec_turn(corners[start], corners[end], to);
        if (inside_to < -GRAZE_M && inside_from > inside_to)
            share = lesser(share, inside_from / (inside_from - inside_to));
    }
    return share;
}

/* The seam through which the line leaves the cell, or NULL if it meets a wall. */
static const struct seam *exit_seam(const struct mesh *mesh, const struct cell *cell,
                                    struct vec from, struct vec to, double graze)
{
    const struct seam *seam = &mesh->seams.items[cell->seams.first];
    for (const struct seam *end = seam + cell->seams.count; seam < end; seam++) {
        double right = vec_turn(from, to, seam->right);
        double left = vec_turn(from, to, seam->left);
        if (right <= graze && left >= -graze && left > right + graze)
            return seam;
    }
    return NULL;
}

struct mesh_reach mesh_trace(const struct mesh *mesh, int cell, struct vec from, struct vec to)
{
    double graze = GRAZE_M * vec_length(vec_flat(vec_sub(to, from)));
    /* A line meets each cell once; the count only guards against slivers that rounding has turned.
     */
    for (size_t passed = 0; passed < mesh->cells.count; passed++) {
        const struct seam *seam = exit_seam(mesh, &mesh->cells.items[cell], from, to, graze);
        if (!seam)
            break;
        if (vec_turn(seam->right, seam->left, to) >= 0)
            return (struct mesh_reach){mesh_snap(mesh, cell, to), cell, false};
        cell = seam->to;
    }
    double share = clamp(exit_share(mesh, &mesh->cells.items[cell], from, to), 0, 1);
    return (struct mesh_reach){mesh_snap(mesh, cell, vec_between(from, to, share)), cell,
                               share < 1};
}

bool mesh_is_clear(const struct mesh *mesh, int cell, struct vec from, struct vec to)
{
    struct mesh_reach reach = mesh_trace(mesh, cell, from, to);
    return !reach.blocked && fabs(reach.pos.z - to.z) <= BELOW_M;
}

static int cell_by_chance(const struct mesh *mesh, const struct patch *patch, struct rng *rng)
{
    const int *cells = &mesh->patch_cells.items[patch->cells.first];
    double left_m2 = rng_unit(rng) * patch->ground_m2;
    for (int i = 1; i < patch->cells.count; i++) {
        left_m2 -= mesh->cells.items[cells[i]].ground_m2;
        if (left_m2 < 0)
            return cells[i];
    }
    return cells[0];
}

struct vec mesh_point_in(const struct mesh *mesh, int patch, struct rng *rng, int *cell)
{
    *cell = cell_by_chance(mesh, &mesh->patches.items[patch], rng);
    const struct cell *chosen = &mesh->cells.items[*cell];
    const struct vec *corners = cell_corners(mesh, chosen);
    size_t count = (size_t)chosen->corners.count;
    size_t edge = rng_below(rng, count);
    struct vec on_edge = vec_between(corners[edge], corners[(edge + 1) % count], rng_unit(rng));
    return mesh_snap(mesh, *cell, vec_between(chosen->center, on_edge, sqrt(rng_unit(rng))));
}
