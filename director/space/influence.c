#include "director/space/influence.h"

#include <stdlib.h>

static const double HEADING_FADE_S = 4;
static const double WALKING_MPS = 1;

#define OWNER struct influence
static const struct field influence_fields[] = {
    FIELD("area", area, FIELD_TEXT),
    FIELD("danger", danger, FIELD_REAL),
    FIELD("heading", heading, FIELD_REAL),
    {0},
};
const struct record influence_record = {sizeof(OWNER), influence_fields};
#undef OWNER

void influence_bind(struct list *influences, const struct map *map)
{
    const struct list *areas = &map->areas;
    for (size_t i = influences->count; i-- > 0;)
        if (!entry_find(areas, influences->items[i]))
            free(list_take(influences, i));
    FOR_EACH (const struct map_area, area, areas)
        TABLE_ENSURE(influences, struct influence, area, area->entry.name);
}

void influence_add_danger(struct list *influences, const struct location *location, double amount)
{
    if (!location->node)
        return;
    struct influence *influence = influences->items[location->node - 1];
    influence->danger = lesser(1, influence->danger + amount);
}

void influence_mark_heading(struct list *influences, const struct nav_graph *graph,
                            const struct location *from, struct vec velocity)
{
    int node = from->node;
    if (!node || vec_length(velocity) < WALKING_MPS)
        return;
    struct influence *best = NULL;
    double best_cosine = 0.5;
    for (size_t i = graph->first_edge[node - 1]; i < graph->first_edge[node]; i++) {
        const struct edge *edge = &graph->edges[i];
        struct vec toward = vec_unit(vec_sub(nav_area(graph, edge->to)->pos, from->pos));
        double cosine = vec_dot(toward, vec_unit(velocity));
        if (edge->open && cosine > best_cosine) {
            best = influences->items[edge->to];
            best_cosine = cosine;
        }
    }
    if (best)
        best->heading = 1;
}

void influence_fade(struct list *influences, const struct map *map, double elapsed_s)
{
    double danger_kept = exp(-elapsed_s / map->fade_s);
    double heading_kept = exp(-elapsed_s / HEADING_FADE_S);
    FOR_EACH (struct influence, influence, influences) {
        influence->danger *= danger_kept;
        influence->heading *= heading_kept;
    }
}

void influence_spread(struct list *influences, const struct nav_graph *graph)
{
    for (size_t i = 0; i < 2 * graph->map->links.count; i++) {
        const struct edge *edge = &graph->edges[i];
        const struct influence *from = influences->items[edge->from];
        struct influence *to = influences->items[edge->to];
        double kept = edge->open ? exp(-edge->length_m / graph->map->spread_m) : 0;
        to->danger = greater(to->danger, from->danger * kept);
        to->heading = greater(to->heading, from->heading * kept);
    }
}

struct influence influence_at(const struct list *influences, const struct location *location)
{
    if (!location->node)
        return (struct influence){0};
    const struct influence *influence = influences->items[location->node - 1];
    return *influence;
}
