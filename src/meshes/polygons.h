/*
 * The polygons of a navigation mesh as a game gives them, in its own units and axes.
 *
 * Encoded, they are a stored format, with little-endian numbers:
 *
 *   "MESH", format, vertices, polygons   32 bits each
 *   x, y and z of each vertex            IEEE 754 doubles
 *   for each polygon                     its number of corners, then their indices; 32 bits each
 */
#ifndef MESHES_POLYGONS_H
#define MESHES_POLYGONS_H

#include "director/base/format.h"
#include "director/mesh/mesh.h"
#include "util/bytes.h"

enum { POLYGONS_VERTICES_MAX = 1000000, POLYGONS_CORNERS_MAX = 2000000 };

struct polygons_fault {
    char key[NAME_SIZE]; /* within the mesh, such as polygons[7]; "" for the whole */
    int line;
    char text[MESSAGE_SIZE]; /* "" while there is no fault */
};

/* A zeroed one is empty. */
struct polygons {
    ARRAY_OF(struct vec) vertices;
    ARRAY_OF(int) corners;
    ARRAY_OF(size_t) bounds; /* where each polygon's corners begin, and the last one's end */
    ARRAY_OF(int) lines;     /* of each polygon, in the text that it was read from */
    struct polygons_fault fault;
};

void polygons_free(struct polygons *polygons);

static inline size_t polygons_count(const struct polygons *polygons)
{
    return polygons->lines.count;
}

/* Keeps the first fault. Nothing is added after it, so a reader need not stop at once. */
void polygons_refuse(struct polygons *polygons, const char *key, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline bool polygons_are_refused(const struct polygons *polygons)
{
    return polygons->fault.text[0];
}

/* Each refuses what is past a limit. A polygon is made of the corners added since the last. */
void polygons_add_vertex(struct polygons *polygons, struct vec vertex, int line);
void polygons_add_corner(struct polygons *polygons, int vertex, int line);
void polygons_end_polygon(struct polygons *polygons, int line);

struct bytes polygons_encode(const struct polygons *polygons);
/* Fills empty polygons. False if the bytes are damaged. */
bool polygons_decode(struct polygons *polygons, struct bytes encoded);

#endif
