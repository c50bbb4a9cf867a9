/* What is known of the game's ground: its map, doors, danger and remembered places. */
#ifndef DIRECTOR_SPACE_SCENE_H
#define DIRECTOR_SPACE_SCENE_H

#include "director/space/place_memory.h"

struct scene {
    struct list doors, influences; /* tables */
    struct place_memory places;
    bool takes_offers; /* the game has offered spawn points in a frame */
    double offer_used_s;
    int unused_offers; /* spawns in a row that could use none of the offered points */

    struct nav_graph graph;   /* rebuilt from the map and the doors */
    bool doors_changed;       /* since then */
    struct list spawn_points; /* those that this frame offers */
};

extern const struct record scene_record;

/* Puts a map in force. The map and the rules must outlive their use. */
void scene_bind(struct scene *scene, const struct map *map, const struct memory_rules *memory);
/* Whether the game has given or shown any sign that its ground is not all open. */
bool scene_has_walls(const struct scene *scene);
/* False if the door is new, and there are too many already. */
bool scene_set_door(struct scene *scene, const char *name, bool open);
/* Lets the doors that have been set bear on the ways through the map. */
void scene_apply_doors(struct scene *scene);
/* Whether the location lies in a region, or an area of the map, that has this name or tag. */
bool scene_is_in(const struct scene *scene, const struct list *regions,
                 const struct location *location, const char *label);

#endif
