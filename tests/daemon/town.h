/* Large meshes for the daemon: a town of square tiles about the origin, with blocks of houses. */
#ifndef TESTS_DAEMON_TOWN_H
#define TESTS_DAEMON_TOWN_H

/* A town of this many tiles to a side has just over 50,000 polygons. */
enum { TOWN_LARGE = 256 };

/*
 * The value of a map's `mesh`, and the same as an OBJ file. Each tile is 2 m wide, and has its own
 * four vertices. The ground slopes as the load game's does, and is open where its players walk.
 */
const char *town_json(int side);
const char *town_obj(int side);

#endif
