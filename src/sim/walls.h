/*
 * All that the simulated game asks of its ground: moving, seeing and standing. With no level, the
 * ground is flat and open, and each function gives the plain answer for that.
 */
#ifndef SIM_WALLS_H
#define SIM_WALLS_H

#include "director/model/frame.h"
#include "sim/level/route.h"

struct sim;

/* What the game tells the director of its level. */
enum telling { TELLS_NOTHING, TELLS_POINTS, TELLS_MESH };
extern const char *const telling_words[];

/* Where a body stands on the level, and the route that it is on. A zeroed one is ready for use. */
struct walker {
    bool is_placed, has_route;
    struct footing at;
    struct vec heading; /* of its last step */
    struct vec goal;    /* that the route was made for */
    struct route route;
    int next;         /* the corner ahead */
    double climbed_m; /* of a ladder, at whose foot it stays until it has climbed it all */
};

/*
 * Moves toward the goal, round any walls, and stops short by `keep_m` once the goal is in sight.
 * True once there, or as near as there is a way.
 */
bool sim_walk(struct sim *sim, struct walker *walker, struct vec *pos, struct vec goal,
              double step_m, double keep_m);
/* Moves away from a threat, so far as walls allow, and returns the direction taken. */
struct vec sim_back_away(const struct sim *sim, struct walker *walker, struct vec *pos,
                         struct vec threat, double step_m);
/* The length of the walk; INFINITY if there is no way. */
double sim_walk_m(struct sim *sim, struct vec from, struct vec to);

/* Whether no wall is between two places on the ground. Every edge of the mesh is a wall. */
bool sim_can_see(const struct sim *sim, struct vec from, struct vec to);
/* Whether a player of the level is looking at the place. Always false with no level. */
bool sim_is_watched(const struct sim *sim, struct vec pos);

/* Moves the position onto the nearest floor within the radius. False if there is none. */
bool sim_can_stand(const struct sim *sim, struct vec *pos, double radius_m);
/* A place by chance within the radius of a position, with no wall between it and that floor. */
struct vec sim_scatter(struct sim *sim, struct vec pos, double radius_m);
/* The place to walk to, to reach someone who is at this position and may be in the air. */
struct vec sim_ground(const struct sim *sim, struct vec pos);
/* The nearest place that players can walk to. */
struct vec sim_players_ground(const struct sim *sim, struct vec pos);

/* Adds the spawn points about the players, if the game tells of those. */
void sim_points_report(struct sim *sim, struct frame *frame);

#endif
