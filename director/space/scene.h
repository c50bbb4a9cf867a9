/* What is known of the game's ground: its map, doors, danger and remembered places. */
#ifndef DIRECTOR_SPACE_SCENE_H
#define DIRECTOR_SPACE_SCENE_H

#include "director/space/place_memory.h"

struct scene {
    struct list doors, influences; /* tables */
    struct place_memory places;

    struct nav_graph graph;   /* rebuilt from the map and the doors */
    struct list spawn_points; /* those that this frame offers */
};

extern const struct record scene_record;

/* Puts a map in force. The map and the rules must outlive their use. */
void scene_bind(struct scene *scene, const struct map *map, const struct memory_rules *memory);
/* False if the door is new, and there are too many already. */
bool scene_set_door(struct scene *scene, const char *name, bool open);
/* Whether the location lies in a region, or an area of the map, that has this name or tag. */
bool scene_is_in(const struct scene *scene, const struct list *regions,
                 const struct location *location, const char *label);

#endif
