#include "director/space/influence.h"

#include <stdlib.h>

#include "director/world.h"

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

void influence_bind(struct world *world)
{
    const struct list *areas = &world->graph.map->areas;
    for (size_t i = world->influences.count; i-- > 0;)
        if (!entry_find(areas, world->influences.items[i]))
            free(list_take(&world->influences, i));
    FOR_EACH (const struct map_area, area, areas)
        TABLE_ENSURE(&world->influences, struct influence, area, area->entry.name);
}

void influence_add_danger(struct world *world, const struct location *location, double amount)
{
    if (!location->node)
        return;
    struct influence *influence = world->influences.items[location->node - 1];
    influence->danger = lesser(1, influence->danger + amount);
}

/* Marks the neighbouring area that lies most nearly along the player's way. */
static void mark_heading(struct world *world, const struct player *player)
{
    const struct nav_graph *graph = &world->graph;
    int node = player->location.node;
    if (!node || vec_length(player->velocity) < WALKING_MPS)
        return;
    struct influence *best = NULL;
    double best_cosine = 0.5;
    for (size_t i = graph->first_edge[node - 1]; i < graph->first_edge[node]; i++) {
        const struct edge *edge = &graph->edges[i];
        struct vec toward = vec_unit(vec_sub(nav_area(graph, edge->to)->pos, player->location.pos));
        double cosine = vec_dot(toward, vec_unit(player->velocity));
        if (edge->open && cosine > best_cosine) {
            best = world->influences.items[edge->to];
            best_cosine = cosine;
        }
    }
    if (best)
        best->heading = 1;
}

void influence_spread(struct world *world, double elapsed_s)
{
    const struct map *map = world->graph.map;
    if (!map->areas.count)
        return;
    double danger_kept = exp(-elapsed_s / map->fade_s);
    double heading_kept = exp(-elapsed_s / HEADING_FADE_S);
    FOR_EACH (struct influence, influence, &world->influences) {
        influence->danger *= danger_kept;
        influence->heading *= heading_kept;
    }
    FOR_EACH (const struct player, player, &world->present)
        mark_heading(world, player);
    for (size_t i = 0; i < 2 * map->links.count; i++) {
        const struct edge *edge = &world->graph.edges[i];
        const struct influence *from = world->influences.items[edge->from];
        struct influence *to = world->influences.items[edge->to];
        double kept = edge->open ? exp(-edge->length_m / map->spread_m) : 0;
        to->danger = greater(to->danger, from->danger * kept);
        to->heading = greater(to->heading, from->heading * kept);
    }
}

struct influence influence_at(const struct world *world, const struct location *location)
{
    if (!location->node)
        return (struct influence){0};
    const struct influence *influence = world->influences.items[location->node - 1];
    return *influence;
}
