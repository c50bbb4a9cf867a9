#include "director/space/road.h"

enum { JUNCTIONS_MAX = 64 };

static const double VERGE_M = 6;
static const double ALONG_COSINE = 0.7;

static struct vec start_of(const struct nav_graph *graph, const struct edge *edge)
{
    return nav_area(graph, edge->from)->pos;
}

static struct vec end_of(const struct nav_graph *graph, const struct edge *edge)
{
    return nav_area(graph, edge->to)->pos;
}

static struct vec direction_of(const struct nav_graph *graph, const struct edge *edge)
{
    return vec_unit(vec_sub(end_of(graph, edge), start_of(graph, edge)));
}

static const struct edge *road_under(const struct nav_graph *graph, struct vec pos,
                                     struct vec heading)
{
    const struct edge *best = NULL;
    double best_m = NO_BOUND;
    for (size_t i = 0; i < 2 * graph->map->links.count; i++) {
        const struct edge *edge = &graph->edges[i];
        double off_m = vec_distance_to_segment(pos, start_of(graph, edge), end_of(graph, edge));
        double reach_m = edge->link->lanes * graph->map->lane_width_m / 2 + VERGE_M;
        if (edge->link->lanes && off_m <= reach_m && off_m < best_m &&
            vec_dot(direction_of(graph, edge), heading) > ALONG_COSINE) {
            best = edge;
            best_m = off_m;
        }
    }
    return best;
}

static const struct edge *road_onward(const struct nav_graph *graph, const struct edge *from)
{
    const struct edge *best = NULL;
    double best_cosine = -0.5;
    for (size_t i = graph->first_edge[from->to]; i < graph->first_edge[from->to + 1]; i++) {
        const struct edge *edge = &graph->edges[i];
        double cosine = vec_dot(direction_of(graph, edge), direction_of(graph, from));
        if (edge->link->lanes && cosine > best_cosine) {
            best = edge;
            best_cosine = cosine;
        }
    }
    return best;
}

bool road_ahead(const struct nav_graph *graph, struct vec pos, struct vec velocity,
                double distance_m, struct road_point *point)
{
    const struct edge *edge = road_under(graph, pos, vec_unit(velocity));
    for (int junctions = 0; edge && edge->open && junctions < JUNCTIONS_MAX; junctions++) {
        struct vec end = end_of(graph, edge);
        pos = vec_nearest_on_segment(pos, start_of(graph, edge), end);
        double left_m = vec_distance(pos, end);
        if (distance_m <= left_m) {
            struct vec along = direction_of(graph, edge);
            *point = (struct road_point){vec_add(pos, vec_scale(along, distance_m)), along,
                                         edge->link->lanes};
            return true;
        }
        distance_m -= left_m;
        pos = end;
        edge = road_onward(graph, edge);
    }
    return false;
}

struct vec road_lane(const struct nav_graph *graph, const struct road_point *point, int lane)
{
    struct vec across = vec_unit((struct vec){-point->along.y, point->along.x, 0});
    double offset_m = (lane - (point->lanes - 1) / 2.0) * graph->map->lane_width_m;
    return vec_add(point->pos, vec_scale(across, offset_m));
}

bool road_nearest(const struct nav_graph *graph, struct vec pos, struct vec *nearest)
{
    double best_m = NO_BOUND;
    for (size_t i = 0; i < 2 * graph->map->links.count; i++) {
        const struct edge *edge = &graph->edges[i];
        if (!edge->link->lanes || edge->from > edge->to)
            continue;
        struct vec on_road =
            vec_nearest_on_segment(pos, start_of(graph, edge), end_of(graph, edge));
        if (vec_distance(pos, on_road) < best_m) {
            best_m = vec_distance(pos, on_road);
            *nearest = on_road;
        }
    }
    return best_m < NO_BOUND;
}
