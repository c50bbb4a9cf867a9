#include "tests/support/level.h"

static const double CLEARANCE_M = 0.01;

struct tiled_level level_by_chance(int side, double tile_m, double wall_share, struct rng *rng)
{
    const char **rows = arena_take(test_arena(), ((size_t)side + 1) * sizeof *rows);
    for (int y = 0; y < side; y++) {
        char *row = arena_take(test_arena(), (size_t)side + 1);
        for (int x = 0; x < side; x++)
            row[x] = rng_unit(rng) < wall_share ? '#' : '.';
        rows[y] = row;
    }
    return (struct tiled_level){rows, tile_m};
}

static int row_count(const struct tiled_level *level)
{
    int count = 0;
    while (level->rows[count])
        count++;
    return count;
}

static bool is_floor(const struct tiled_level *level, int x, int y)
{
    return x >= 0 && y >= 0 && y < row_count(level) && x < (int)strlen(level->rows[y]) &&
           level->rows[y][x] != '#';
}

bool level_has_floor(const struct tiled_level *level, struct vec pos)
{
    return is_floor(level, (int)floor(pos.x / level->tile_m), (int)floor(pos.y / level->tile_m));
}

bool level_is_clear(const struct tiled_level *level, struct vec from, struct vec to)
{
    struct vec start = vec_scale(from, 1 / level->tile_m);
    struct vec way = vec_scale(vec_sub(to, from), 1 / level->tile_m);
    int x = (int)floor(start.x);
    int y = (int)floor(start.y);
    while (is_floor(level, x, y)) {
        double past_x = way.x == 0 ? INFINITY : (x + (way.x > 0) - start.x) / way.x;
        double past_y = way.y == 0 ? INFINITY : (y + (way.y > 0) - start.y) / way.y;
        if (lesser(past_x, past_y) >= 1)
            return true;
        if (past_x < past_y)
            x += way.x > 0 ? 1 : -1;
        else
            y += way.y > 0 ? 1 : -1;
    }
    return false;
}

struct stop {
    struct vec pos;
    double walk_m;
    bool settled;
};

typedef ARRAY_OF(struct stop) stop_array;

/* A shortest walk bends only just outside the corners where one wall tile meets three of floor. */
static void add_wall_corners(const struct tiled_level *level, stop_array *stops)
{
    for (int y = 0; level->rows[y]; y++) {
        for (int x = 0; level->rows[y][x]; x++) {
            for (int corner = 0; corner < 4 && !is_floor(level, x, y); corner++) {
                int dx = corner % 2 ? 1 : -1;
                int dy = corner / 2 ? 1 : -1;
                struct vec pos = {(x + (dx > 0)) * level->tile_m + dx * CLEARANCE_M,
                                  (y + (dy > 0)) * level->tile_m + dy * CLEARANCE_M, 0};
                if (is_floor(level, x + dx, y) && is_floor(level, x, y + dy) &&
                    is_floor(level, x + dx, y + dy))
                    ARRAY_NEXT(stops) = (struct stop){pos, INFINITY, false};
            }
        }
    }
}

double level_walk_m(const struct tiled_level *level, struct vec from, struct vec to)
{
    stop_array stops = {0};
    ARRAY_NEXT(&stops) = (struct stop){to, INFINITY, false};
    ARRAY_NEXT(&stops) = (struct stop){from, 0, false};
    add_wall_corners(level, &stops);
    for (struct stop *at = &stops.items[1]; at != stops.items;) {
        struct stop *next = stops.items;
        at->settled = true;
        for (struct stop *stop = stops.items; stop < stops.items + stops.count; stop++) {
            double walk_m = at->walk_m + vec_distance(at->pos, stop->pos);
            if (walk_m < stop->walk_m && level_is_clear(level, at->pos, stop->pos))
                stop->walk_m = walk_m;
            next = !stop->settled && stop->walk_m < next->walk_m ? stop : next;
        }
        at = next;
    }
    double walk_m = stops.items[0].walk_m;
    free(stops.items);
    return walk_m;
}

typedef ARRAY_OF(struct vec) vec_array;

static vec_array rectangle_corners(const struct tiled_level *level)
{
    vec_array corners = {0};
    for (int y = 0; level->rows[y]; y++) {
        const char *row = level->rows[y];
        for (size_t x = strspn(row, "#"); row[x]; x += strspn(row + x, "#")) {
            double left = (double)x;
            x += strcspn(row + x, "#");
            const struct vec four[] = {
                {left, y, 0}, {(double)x, y, 0}, {(double)x, y + 1, 0}, {left, y + 1, 0}};
            for (size_t i = 0; i < COUNT_OF(four); i++)
                ARRAY_NEXT(&corners) = vec_scale(four[i], level->tile_m);
        }
    }
    return corners;
}

struct mesh *level_mesh(const struct tiled_level *level)
{
    vec_array vertices = rectangle_corners(level);
    int *corners = arena_take(test_arena(), vertices.count * sizeof *corners);
    size_t *firsts = arena_take(test_arena(), (vertices.count + 1) * sizeof *firsts);
    for (size_t i = 0; i < vertices.count; i++) {
        corners[i] = (int)i;
        firsts[i + 1] = 4 * (i + 1);
    }
    struct mesh_source source = {vertices.items, vertices.count,     corners,
                                 firsts,         vertices.count / 4, 0.5};
    struct mesh_fault fault;
    struct mesh *mesh = mesh_build(&source, &fault);
    free(vertices.items);
    if (!mesh)
        FAIL("polygon %d %s", fault.polygon, fault.text);
    return mesh;
}

const char *level_json(const struct tiled_level *level)
{
    vec_array corners = rectangle_corners(level);
    json_t *vertices = json_array();
    json_t *polygons = json_array();
    for (int i = 0; i < (int)corners.count; i++) {
        json_array_append_new(vertices,
                              json_pack("[fif]", corners.items[i].x, 0, corners.items[i].y));
        if (i % 4 == 0)
            json_array_append_new(polygons, json_pack("[iiii]", i, i + 1, i + 2, i + 3));
    }
    free(corners.items);
    char *text =
        json_dumps(kept(json_pack("{soso}", "vertices", vertices, "polygons", polygons)), 0);
    const char *copy = arena_text(test_arena(), text);
    free(text);
    return copy;
}
