#include "meshes/mesh_pool.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <pthread.h>
#include <stdlib.h>

enum { DIGEST_BYTES = (MESH_DIGEST_SIZE - 1) / 2 };

struct held_shape {
    struct mesh_shape shape; /* its digest is the key of a table */
    size_t holders;
};

struct held_build {
    const struct mesh_shape *shape;
    struct units units;
    double step_m;
    size_t holders;
    bool is_done;
    struct mesh *mesh; /* NULL until it is done, or if the shape is bad */
    struct mesh_fault fault;
};

/* The lock is never held during long work. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t build_done;
    struct list shapes, builds;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .build_done = PTHREAD_COND_INITIALIZER};

bool mesh_digest_is_valid(const char *digest)
{
    size_t length = strspn(digest, "0123456789abcdef");
    return length == MESH_DIGEST_SIZE - 1 && !digest[length];
}

static void write_digest(struct bytes encoded, char digest[MESH_DIGEST_SIZE])
{
    struct sha256_ctx hash;
    uint8_t sum[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, encoded.size, (const uint8_t *)encoded.data);
    sha256_digest(&hash, sizeof sum, sum);
    base16_encode_update(digest, DIGEST_BYTES, sum);
    digest[MESH_DIGEST_SIZE - 1] = '\0';
}

/* Takes the bytes, which are the encoding of the polygons. */
static const struct mesh_shape *hold_shape(const struct polygons *polygons, struct bytes encoded)
{
    struct mesh_shape shape = {.encoded = encoded,
                               .polygon_count = polygons_count(polygons),
                               .vertex_count = polygons->vertices.count};
    write_digest(encoded, shape.digest);
    pthread_mutex_lock(&pool.lock);
    struct held_shape *held =
        TABLE_ENSURE(&pool.shapes, struct held_shape, shape.digest, shape.digest);
    bool is_new = held->holders++ == 0;
    if (is_new)
        held->shape = shape;
    pthread_mutex_unlock(&pool.lock);
    if (!is_new)
        free(encoded.data);
    return &held->shape;
}

const struct mesh_shape *mesh_shape_of(const struct polygons *polygons)
{
    return hold_shape(polygons, polygons_encode(polygons));
}

const struct mesh_shape *mesh_shape_of_encoded(struct bytes encoded)
{
    struct polygons polygons = {0};
    const struct mesh_shape *shape = NULL;
    if (polygons_decode(&polygons, encoded))
        shape = hold_shape(&polygons, encoded);
    else
        free(encoded.data);
    polygons_free(&polygons);
    return shape;
}

const struct mesh_shape *mesh_shape_find(const char *digest)
{
    pthread_mutex_lock(&pool.lock);
    struct held_shape *held = table_find(&pool.shapes, digest);
    if (held)
        held->holders++;
    pthread_mutex_unlock(&pool.lock);
    return held ? &held->shape : NULL;
}

/* Whether that was the last holder, who must then free the item. Needs the lock. */
static bool let_go(struct list *items, const void *item, size_t *holders)
{
    if (--*holders > 0)
        return false;
    list_remove(items, item);
    if (!items->count)
        list_release(items);
    return true;
}

void mesh_shape_release(const struct mesh_shape *shape)
{
    struct held_shape *held = (struct held_shape *)shape;
    if (!held)
        return;
    pthread_mutex_lock(&pool.lock);
    bool was_last = let_go(&pool.shapes, held, &held->holders);
    pthread_mutex_unlock(&pool.lock);
    if (was_last) {
        free(held->shape.encoded.data);
        free(held);
    }
}

static struct mesh *build_in_metres(struct held_build *build)
{
    struct polygons polygons = {0};
    polygons_decode(&polygons, build->shape->encoded);
    for (size_t i = 0; i < polygons.vertices.count; i++)
        polygons.vertices.items[i] = units_from_game(&build->units, polygons.vertices.items[i]);
    struct mesh_source source = {.vertices = polygons.vertices.items,
                                 .vertex_count = polygons.vertices.count,
                                 .corners = polygons.corners.items,
                                 .first_corner = polygons.bounds.items,
                                 .polygon_count = polygons_count(&polygons),
                                 .step_m = build->step_m};
    struct mesh *mesh = mesh_build(&source, &build->fault);
    polygons_free(&polygons);
    return mesh;
}

/* Needs the lock. */
static struct held_build *find_or_add_build(const struct mesh_shape *shape,
                                            const struct units *units, double step_m)
{
    FOR_EACH (struct held_build, build, &pool.builds)
        if (build->shape == shape && build->step_m == step_m && units_equal(&build->units, units))
            return build;
    struct held_build *build = list_add(&pool.builds, sizeof *build);
    *build = (struct held_build){.shape = shape, .units = *units, .step_m = step_m};
    return build;
}

const struct mesh *mesh_shape_build(const struct mesh_shape *shape, const struct units *units,
                                    double step_m, struct mesh_fault *fault)
{
    pthread_mutex_lock(&pool.lock);
    struct held_build *build = find_or_add_build(shape, units, step_m);
    if (build->holders++ == 0) {
        pthread_mutex_unlock(&pool.lock);
        struct mesh *built = build_in_metres(build);
        pthread_mutex_lock(&pool.lock);
        build->mesh = built;
        build->is_done = true;
        pthread_cond_broadcast(&pool.build_done);
    }
    while (!build->is_done)
        pthread_cond_wait(&pool.build_done, &pool.lock);
    const struct mesh *mesh = build->mesh;
    *fault = build->fault;
    if (!mesh && let_go(&pool.builds, build, &build->holders))
        free(build);
    pthread_mutex_unlock(&pool.lock);
    return mesh;
}

void mesh_release(const struct mesh *mesh)
{
    struct held_build *unheld = NULL;
    if (!mesh)
        return;
    pthread_mutex_lock(&pool.lock);
    FOR_EACH (struct held_build, build, &pool.builds)
        if (build->mesh == mesh && let_go(&pool.builds, build, &build->holders))
            unheld = build;
    pthread_mutex_unlock(&pool.lock);
    if (unheld)
        mesh_free(unheld->mesh);
    free(unheld);
}
