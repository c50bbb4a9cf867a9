#include "director/lint/ground.h"

static bool is_off_mesh(const struct map *map, struct vec pos)
{
    return map->mesh && mesh_locate(map->mesh, pos) < 0;
}

void advise_ground(const struct map *map, const struct entry *entry, struct vec pos,
                   const char *area, struct findings *findings)
{
    if ((!area || entry_find(&map->areas, area)) && is_off_mesh(map, pos))
        findings_warn(findings, entry, "pos",
                      "lies off the navigation mesh, or under it, so nobody can walk there");
}

static void advise_link_ends(const struct map *map, const struct map_link *link,
                             struct findings *findings)
{
    const struct map_area *from = entry_find(&map->areas, link->from);
    const struct map_area *to = entry_find(&map->areas, link->to);
    const struct map_area *off = is_off_mesh(map, from->pos) ? from : to;
    if (is_off_mesh(map, off->pos))
        findings_warn(findings, &link->entry, off == from ? "from" : "to",
                      "\"%s\" lies off the navigation mesh, so the link adds no way to it%s",
                      off->entry.name, link->door ? ", and its door bars none" : "");
}

void advise_map(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules; /* a world's own map is not that of the rules */
    const struct map *map = section;
    FOR_EACH (const struct map_area, area, &map->areas)
        advise_ground(map, &area->entry, area->pos, NULL, findings);
    FOR_EACH (const struct map_link, link, &map->links)
        advise_link_ends(map, link, findings);
    FOR_EACH (const struct map_point, point, &map->spawn_points)
        advise_ground(map, &point->entry, point->pos, point->area, findings);
    FOR_EACH (const struct objective, objective, &map->objectives)
        advise_ground(map, &objective->entry, objective->pos, NULL, findings);
}
