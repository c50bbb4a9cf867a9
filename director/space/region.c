#include "director/space/region.h"

#include "director/base/text.h"

#define OWNER struct circle
static const struct key circle_keys[] = {
    POSITION("center", center, "The centre."),
    KEY("radius_m", radius_m, KEY_NUMBER, "The radius.", .min = 0.01, .max = FAR_M,
        .required = true),
    {0},
};
static const struct schema circle_schema = {.size = sizeof(OWNER), .keys = circle_keys};
#undef OWNER

#define OWNER struct box
static const struct key box_keys[] = {
    POSITION("min", min, "One corner."),
    POSITION("max", max, "The opposite corner."),
    {0},
};
static const struct schema box_schema = {.size = sizeof(OWNER), .keys = box_keys};
#undef OWNER

static void check_region(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct region *region = section;
    const struct box *box = region->box;
    if ((region->circle != NULL) + (box != NULL) + (region->polygon.count > 0) != 1)
        findings_error(findings, &region->entry, NULL, "needs just one of circle, box and polygon");
    else if (box && (box->min.x == box->max.x || box->min.y == box->max.y) &&
             findings->is_sound(findings, "space"))
        findings_error(findings, &region->entry, "box",
                       "covers no ground; is space.up_axis right?");
    else if (region->polygon.count == 1 || region->polygon.count == 2)
        findings_error(findings, &region->entry, "polygon", "needs at least three corners");
}

static void advise_region(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct region *region = section;
    if (region->heights.low == region->heights.high)
        findings_warn(findings, &region->entry, "heights",
                      "has no thickness, so next to nothing is inside; write it as [low, high]");
    if (region->box && region->box->min.z != region->box->max.z &&
        region->heights.high - region->heights.low >= 2 * NO_BOUND)
        findings_warn(findings, &region->entry, "box",
                      "its corners differ in height, but a region reaches to any height unless it "
                      "has heights; add heights, as [low, high], or make the corners level");
}

#define OWNER struct region
static const struct key region_keys[] = {
    OPTIONAL("circle", circle, circle_schema, "A round region."),
    OPTIONAL("box", box, box_schema, "A rectangle along the axes."),
    KEY("polygon", polygon, KEY_POSITION, "The corners of a polygon, in order.",
        .shape = SHAPE_LIST),
    KEY("heights", heights, KEY_SPAN,
        "How low and how high it reaches, in game units. Without this it has any height.",
        .min = -NO_BOUND, .max = NO_BOUND, .fallback = "[-1e12, 1e12]", .open_ended = true,
        .in_game_units = true),
    NAMES("tags", tags,
          "Labels that considerations can ask for. Nothing spawns in a no_spawn region."),
    NAME("area", area, "The only area in which the region exists."),
    {0},
};
const struct schema region_schema = {
    .size = sizeof(OWNER), .keys = region_keys, .check = check_region, .advise = advise_region};
#undef OWNER

static double box_distance_m(const struct box *box, struct vec pos)
{
    double x = fabs(pos.x - (box->min.x + box->max.x) / 2) - fabs(box->max.x - box->min.x) / 2;
    double y = fabs(pos.y - (box->min.y + box->max.y) / 2) - fabs(box->max.y - box->min.y) / 2;
    return x > 0 && y > 0 ? sqrt(x * x + y * y) : greater(x, y);
}

static double polygon_distance_m(const struct list *corners, struct vec pos)
{
    bool inside = false;
    double nearest_m = NO_BOUND;
    const struct config_value *last = corners->items[corners->count - 1];
    struct vec from = vec_flat(last->pos);
    FOR_EACH (const struct config_value, corner, corners) {
        struct vec to = vec_flat(corner->pos);
        if ((from.y > pos.y) != (to.y > pos.y) &&
            pos.x < from.x + (to.x - from.x) * (pos.y - from.y) / (to.y - from.y))
            inside = !inside;
        nearest_m = lesser(nearest_m, vec_distance_to_segment(pos, from, to));
        from = to;
    }
    return inside ? -nearest_m : nearest_m;
}

static double outline_distance_m(const struct region *region, struct vec pos)
{
    if (region->circle)
        return vec_distance(pos, vec_flat(region->circle->center)) - region->circle->radius_m;
    if (region->box)
        return box_distance_m(region->box, pos);
    return polygon_distance_m(&region->polygon, pos);
}

double region_distance_m(const struct region *region, struct vec pos, const char *area)
{
    if (region->area && !text_equal(region->area, area))
        return NO_BOUND;
    double beside_m = outline_distance_m(region, vec_flat(pos));
    double over_m = greater(region->heights.low - pos.z, pos.z - region->heights.high);
    return over_m > 0 ? vec_length((struct vec){greater(0, beside_m), 0, over_m}) : beside_m;
}

static double labelled_distance_m(const struct region *region, const char *label, struct vec pos,
                                  const char *area)
{
    bool counts = text_equal(region->entry.name, label) || names_have(&region->tags, label);
    return counts ? region_distance_m(region, pos, area) : NO_BOUND;
}

double regions_distance_m(const struct list *regions, const char *label, struct vec pos,
                          const char *area)
{
    double nearest_m = NO_BOUND;
    FOR_EACH (const struct region, region, regions)
        nearest_m = lesser(nearest_m, labelled_distance_m(region, label, pos, area));
    return nearest_m;
}

const struct region *regions_nearest(const struct list *regions, const char *label, struct vec pos,
                                     const char *area)
{
    const struct region *nearest = NULL;
    double nearest_m = NO_BOUND;
    FOR_EACH (const struct region, region, regions) {
        double distance_m = labelled_distance_m(region, label, pos, area);
        nearest = distance_m < nearest_m ? region : nearest;
        nearest_m = lesser(nearest_m, distance_m);
    }
    return nearest;
}
