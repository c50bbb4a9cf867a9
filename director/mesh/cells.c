/* Checks the polygons of a source, and cuts them into cells. */
#include "director/mesh/build.h"

/* Cells are no wider than this, unless so large a level would then need too many. */
static const double CELL_M = 8, CUTS_MAX = 30000;
static const double LEAST_GROUND_M2 = 1e-6, SAME_POINT_M = 1e-6;
static const double FARTHEST_M = 1e7;

/* Cutting along the axes adds at most four corners to a convex outline; the rest is to spare. */
enum { OUTLINE_MAX = 2 * MESH_CORNERS_MAX };

struct outline {
    struct vec corners[OUTLINE_MAX];
    int count;
};

static void add_corner(struct outline *outline, struct vec corner)
{
    bool repeats = outline->count > 0 &&
                   (vec_within(vec_flat(corner), vec_flat(outline->corners[outline->count - 1]),
                               SAME_POINT_M) ||
                    vec_within(vec_flat(corner), vec_flat(outline->corners[0]), SAME_POINT_M));
    if (!repeats && outline->count < OUTLINE_MAX)
        outline->corners[outline->count++] = corner;
}

/* Negative if the corners run clockwise. */
static double ground_m2_of(const struct outline *outline)
{
    const struct vec *corners = outline->corners;
    double twice = 0;
    for (int i = 2; i < outline->count; i++)
        twice += vec_turn(corners[0], corners[i - 1], corners[i]);
    return twice / 2;
}

static void wind_anticlockwise(struct outline *outline)
{
    if (ground_m2_of(outline) >= 0)
        return;
    for (int low = 0, high = outline->count - 1; low < high; low++, high--) {
        struct vec swapped = outline->corners[low];
        outline->corners[low] = outline->corners[high];
        outline->corners[high] = swapped;
    }
}

static bool is_convex(const struct outline *outline)
{
    for (int i = 0; i < outline->count; i++) {
        struct vec from = outline->corners[i];
        struct vec to = outline->corners[(i + 1) % outline->count];
        double length_m = vec_length(vec_flat(vec_sub(to, from)));
        for (int k = 0; k < outline->count && length_m > MESH_SLACK_M; k++) {
            /* Rounding tilts a short edge, which matters more the further off a corner is. */
            double slack = MESH_SLACK_M * (length_m + vec_distance(from, outline->corners[k]) / 4);
            if (vec_turn(from, to, outline->corners[k]) < -slack)
                return false;
        }
    }
    return true;
}

static bool read_outline(const struct mesh_source *source, int polygon, struct outline *outline,
                         struct mesh_fault *fault)
{
    size_t first = source->first_corner[polygon];
    size_t count = source->first_corner[polygon + 1] - first;
    outline->count = 0;
    if (count < 3 || count > MESH_CORNERS_MAX)
        return mesh_refuse(fault, polygon, "has %zu corners, and must have from 3 to %d", count,
                           MESH_CORNERS_MAX);
    for (size_t i = 0; i < count; i++) {
        int index = source->corners[first + i];
        if (index < 0 || (size_t)index >= source->vertex_count)
            return mesh_refuse(fault, polygon,
                               "names vertex %d, but there are %zu vertices, counted from 0", index,
                               source->vertex_count);
        if (!(vec_length(source->vertices[index]) <= FARTHEST_M))
            return mesh_refuse(fault, polygon,
                               "has a vertex that is not within %.0f km of the origin",
                               FARTHEST_M / 1000);
        add_corner(outline, source->vertices[index]);
    }
    wind_anticlockwise(outline);
    return true;
}

static void add_cell(struct mesh *mesh, const struct outline *outline, int polygon)
{
    struct cell cell = {.corners = {(int)mesh->corners.count, outline->count},
                        .ground_m2 = ground_m2_of(outline),
                        .patch = -1,
                        .polygon = polygon};
    for (int i = 0; i < outline->count; i++) {
        ARRAY_NEXT(&mesh->corners) = outline->corners[i];
        cell.center = vec_add(cell.center, vec_scale(outline->corners[i], 1.0 / outline->count));
    }
    ARRAY_NEXT(&mesh->cells) = cell;
}

/* The part of the outline where `normal` measures no more than `limit`. */
static void clip(const struct outline *whole, struct vec normal, double limit, struct outline *part)
{
    part->count = 0;
    for (int i = 0; i < whole->count; i++) {
        struct vec from = whole->corners[i];
        struct vec to = whole->corners[(i + 1) % whole->count];
        double from_past = vec_dot(from, normal) - limit;
        double to_past = vec_dot(to, normal) - limit;
        if (from_past <= 0)
            add_corner(part, from);
        if (from_past * to_past < 0)
            add_corner(part, vec_between(from, to, from_past / (from_past - to_past)));
    }
}

/* Engines export slivers that cover no ground. Their neighbours meet without them. */
static void cut_up(struct mesh *mesh, const struct outline *outline, int polygon, double cell_m)
{
    if (ground_m2_of(outline) < LEAST_GROUND_M2)
        return;
    struct extent extent = extent_of(outline->corners, (size_t)outline->count);
    double width_m = extent.max_x - extent.min_x;
    double depth_m = extent.max_y - extent.min_y;
    if (greater(width_m, depth_m) <= cell_m) {
        add_cell(mesh, outline, polygon);
        return;
    }
    struct vec normal = {width_m >= depth_m, width_m < depth_m, 0};
    double middle =
        vec_dot(normal, (struct vec){extent.min_x + width_m / 2, extent.min_y + depth_m / 2, 0});
    struct outline part;
    clip(outline, normal, middle, &part);
    cut_up(mesh, &part, polygon, cell_m);
    clip(outline, vec_scale(normal, -1), -middle, &part);
    cut_up(mesh, &part, polygon, cell_m);
}

/* What cutting depends on, summed over the polygons. */
struct bulk {
    double ground_m2, span_m;
    int upright, first_upright; /* polygons that cover no ground */
};

static bool measure(const struct mesh_source *source, struct bulk *bulk, struct mesh_fault *fault)
{
    struct outline outline;
    for (int i = 0; i < (int)source->polygon_count; i++) {
        if (!read_outline(source, i, &outline, fault))
            return false;
        if (!is_convex(&outline))
            return mesh_refuse(fault, i, "is not convex, seen from above");
        struct extent extent = extent_of(outline.corners, (size_t)outline.count);
        double span_m = greater(extent.max_x - extent.min_x, extent.max_y - extent.min_y);
        bulk->ground_m2 += span_m > CELL_M ? ground_m2_of(&outline) : 0;
        bulk->span_m += span_m > CELL_M ? span_m : 0;
        if (ground_m2_of(&outline) < LEAST_GROUND_M2 && bulk->upright++ == 0)
            bulk->first_upright = i;
    }
    return true;
}

bool mesh_add_cells(struct mesh *mesh, const struct mesh_source *source, struct mesh_fault *fault)
{
    struct bulk bulk = {0};
    if (source->polygon_count == 0 || source->polygon_count > MESH_POLYGONS_MAX)
        return mesh_refuse(fault, -1, "has %zu polygons, and must have from 1 to %d",
                           source->polygon_count, MESH_POLYGONS_MAX);
    if (!measure(source, &bulk, fault))
        return false;
    if (2 * (size_t)bulk.upright > source->polygon_count)
        return mesh_refuse(fault, bulk.first_upright,
                           "covers no ground, nor do most others; is space.up_axis right?");
    double cell_m =
        greater(CELL_M, greater(sqrt(bulk.ground_m2 / CUTS_MAX), bulk.span_m / CUTS_MAX));
    struct outline outline;
    for (int i = 0; i < (int)source->polygon_count; i++)
        if (read_outline(source, i, &outline, fault))
            cut_up(mesh, &outline, i, cell_m);
    return true;
}
