/* Joins cells whose edges overlap on the ground, whether or not they share vertices. */
#include <stdlib.h>

#include "director/mesh/build.h"

/*
 * A sound mesh needs about 60 comparisons of edges for a cell, and a heap of polygons far more. The
 * allowance grows as the cells are passed, so that a heap is refused early.
 */
static const double COMPARISONS_PER_CELL = 400, SPARE_COMPARISONS = 2e7;
static const double HEIGHT_SLACK_M = 1e-4;

struct joint {
    int from;
    struct seam seam;
};

struct height_range {
    double low_m, high_m;
};

struct joiner {
    struct mesh *mesh;
    ARRAY_OF(struct joint) joints;
    double comparisons_left;
    struct height_range *heights; /* of each cell */
};

struct rim {
    struct vec from, to;
};

static struct rim rim_of(const struct mesh *mesh, const struct cell *cell, int index)
{
    const struct vec *corners = cell_corners(mesh, cell);
    return (struct rim){corners[index], corners[index + 1 < cell->corners.count ? index + 1 : 0]};
}

/* Where the point lies along the edge on the ground: 0 at its start, and 1 at its end. */
static double share_along(struct rim rim, struct vec point)
{
    struct vec along = vec_flat(vec_sub(rim.to, rim.from));
    return vec_dot(vec_sub(point, rim.from), along) / vec_dot(along, along);
}

/* From the point to the nearest of the other edge's line, which gives their gap and their step. */
static struct vec offset_to(struct rim rim, struct vec point)
{
    return vec_sub(vec_between(rim.from, rim.to, share_along(rim, point)), point);
}

/* Shortens a seam to where the step across it, which changes evenly along it, can be taken. */
static bool keep_to_step(struct seam *seam, double right_step_m, double left_step_m, double most_m)
{
    double change_m = left_step_m - right_step_m;
    if (fabs(change_m) < HEIGHT_SLACK_M)
        return fabs(right_step_m) <= most_m;
    double up = (most_m - right_step_m) / change_m;
    double down = (-most_m - right_step_m) / change_m;
    double low = greater(0, lesser(up, down));
    double high = lesser(1, greater(up, down));
    *seam = (struct seam){.right = vec_between(seam->right, seam->left, low),
                          .left = vec_between(seam->right, seam->left, high)};
    return low < high;
}

static bool find_seam(struct rim ours, struct rim theirs, double step_m, struct seam *seam)
{
    /* Both cells run anticlockwise, so edges that face each other run in opposite directions. */
    if (vec_dot(vec_flat(vec_sub(ours.to, ours.from)), vec_sub(theirs.to, theirs.from)) >= 0)
        return false;
    double low = greater(0, share_along(ours, theirs.to));
    double high = lesser(1, share_along(ours, theirs.from));
    if (low >= high)
        return false;
    seam->right = vec_between(ours.from, ours.to, low);
    seam->left = vec_between(ours.from, ours.to, high);
    struct vec right_offset = offset_to(theirs, seam->right);
    struct vec left_offset = offset_to(theirs, seam->left);
    return vec_within(vec_flat(right_offset), (struct vec){0}, MESH_SLACK_M) &&
           vec_within(vec_flat(left_offset), (struct vec){0}, MESH_SLACK_M) &&
           keep_to_step(seam, right_offset.z, left_offset.z, step_m + HEIGHT_SLACK_M) &&
           !vec_within(vec_flat(seam->right), vec_flat(seam->left), 2 * MESH_SLACK_M);
}

static struct height_range heights_of(const struct mesh *mesh, const struct cell *cell)
{
    struct height_range range = {INFINITY, -INFINITY};
    for (int i = 0; i < cell->corners.count; i++) {
        double z = cell_corners(mesh, cell)[i].z;
        range = (struct height_range){lesser(range.low_m, z), greater(range.high_m, z)};
    }
    return range;
}

/* The least difference in height that there can be between them, less what rounding may add. */
static double height_gap_m(const struct joiner *joiner, int first, int second)
{
    struct height_range ours = joiner->heights[first];
    struct height_range theirs = joiner->heights[second];
    return greater(ours.low_m - theirs.high_m, theirs.low_m - ours.high_m) - MESH_SLACK_M;
}

/* Whether all of the other cell lies beyond one of this one's edges. */
static bool shuts_out(const struct mesh *mesh, const struct cell *cell, const struct cell *other)
{
    const struct vec *corners = cell_corners(mesh, other);
    for (int i = 0; i < cell->corners.count; i++) {
        struct rim rim = rim_of(mesh, cell, i);
        double edge =
            MESH_ON_EDGE_M * greater(fabs(rim.to.x - rim.from.x), fabs(rim.to.y - rim.from.y));
        int beyond = 0;
        while (beyond < other->corners.count && vec_turn(rim.from, rim.to, corners[beyond]) <= edge)
            beyond++;
        if (beyond == other->corners.count)
            return true;
    }
    return false;
}

static void join(struct joiner *joiner, int first, int second)
{
    struct mesh *mesh = joiner->mesh;
    struct cell *ours = &mesh->cells.items[first];
    struct cell *theirs = &mesh->cells.items[second];
    joiner->comparisons_left--;
    double gap_m = height_gap_m(joiner, first, second);
    if (gap_m > mesh->step_m + MESH_BODY_M)
        return;
    joiner->comparisons_left -= ours->corners.count * theirs->corners.count;
    if (!shuts_out(mesh, ours, theirs) && !shuts_out(mesh, theirs, ours))
        ours->is_overlapped = theirs->is_overlapped = true;
    for (int i = 0; i < ours->corners.count; i++) {
        for (int k = 0; k < theirs->corners.count; k++) {
            struct seam seam;
            if (!find_seam(rim_of(mesh, ours, i), rim_of(mesh, theirs, k), mesh->step_m, &seam))
                continue;
            ARRAY_NEXT(&joiner->joints) = (struct joint){first, {seam.right, seam.left, second}};
            ARRAY_NEXT(&joiner->joints) = (struct joint){second, {seam.left, seam.right, first}};
            ours->seams.count++;
            theirs->seams.count++;
        }
    }
}

/* A counting sort, which puts the seams of each cell together. */
static void keep_seams(const struct joiner *joiner)
{
    struct mesh *mesh = joiner->mesh;
    mesh->seams.count = mesh->seams.capacity = joiner->joints.count;
    mesh->seams.items = alloc_zeroed(mesh->seams.count * sizeof *mesh->seams.items);
    int end = 0;
    for (size_t i = 0; i < mesh->cells.count; i++)
        mesh->cells.items[i].seams.first = end += mesh->cells.items[i].seams.count;
    for (size_t i = 0; i < joiner->joints.count; i++) {
        const struct joint *joint = &joiner->joints.items[i];
        mesh->seams.items[--mesh->cells.items[joint->from].seams.first] = joint->seam;
    }
}

static bool join_all(struct joiner *joiner, const struct extent *extents, struct mesh_fault *fault)
{
    const struct mesh *mesh = joiner->mesh;
    for (int i = 0; i < (int)mesh->cells.count; i++) {
        struct box_query query = {&mesh->tree, extent_grown(extents[i], MESH_SLACK_M), 0};
        joiner->comparisons_left += COMPARISONS_PER_CELL;
        for (int other = box_query_next(&query); other >= 0; other = box_query_next(&query))
            if (other > i && joiner->comparisons_left >= 0)
                join(joiner, i, other);
        if (joiner->comparisons_left < 0 ||
            joiner->joints.count > MESH_CORNERS_MAX * mesh->cells.count)
            return mesh_refuse(fault, mesh->cells.items[i].polygon,
                               "lies in a heap with too many others; is the mesh exported more "
                               "than once, or is space.units_per_meter wrong?");
    }
    return true;
}

bool mesh_add_seams(struct mesh *mesh, struct mesh_fault *fault)
{
    struct extent *extents = alloc_zeroed(mesh->cells.count * sizeof *extents);
    struct joiner joiner = {.mesh = mesh,
                            .comparisons_left = SPARE_COMPARISONS,
                            .heights = alloc_zeroed(mesh->cells.count * sizeof *joiner.heights)};
    for (size_t i = 0; i < mesh->cells.count; i++) {
        const struct cell *cell = &mesh->cells.items[i];
        extents[i] = extent_of(cell_corners(mesh, cell), (size_t)cell->corners.count);
        joiner.heights[i] = heights_of(mesh, cell);
    }
    mesh->tree = box_tree_build(extents, (int)mesh->cells.count);
    bool joined = join_all(&joiner, extents, fault);
    if (joined)
        keep_seams(&joiner);
    free(joiner.joints.items);
    free(joiner.heights);
    free(extents);
    return joined;
}
