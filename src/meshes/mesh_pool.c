#include "meshes/mesh_pool.h"

#include <stdlib.h>

#include "meshes/pool_lock.h"
#include "util/sha256.h"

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

bool mesh_digest_is_valid(const char *digest)
{
    size_t length = strspn(digest, "0123456789abcdef");
    return length == MESH_DIGEST_SIZE - 1 && !digest[length];
}

/* Holds the shape that has this one's digest, which is a copy of this one if there was none. */
static const struct mesh_shape *hold_by_digest(const struct mesh_shape *shape)
{
    struct mesh_pool *pool = mesh_pool_lock();
    struct held_shape *held =
        TABLE_ENSURE(&pool->shapes, struct held_shape, shape.digest, shape->digest);
    if (held->holders++ == 0)
        held->shape = *shape;
    mesh_pool_unlock();
    return &held->shape;
}

/* Takes the bytes, which encode the polygons. If other bytes have their digest, it hashes again. */
static const struct mesh_shape *hold_shape(const struct polygons *polygons, struct bytes encoded)
{
    struct mesh_shape shape = {.encoded = encoded,
                               .polygon_count = polygons_count(polygons),
                               .vertex_count = polygons->vertices.count};
    char hash[SHA256_HEX_SIZE];
    for (sha256_hex(encoded.data, encoded.size, hash);; sha256_hex(hash, sizeof hash, hash)) {
        memcpy(shape.digest, hash, MESH_DIGEST_SIZE - 1);
        const struct mesh_shape *held = hold_by_digest(&shape);
        if (held->encoded.data == encoded.data)
            return held;
        if (mesh_shape_is(held, encoded)) {
            free(encoded.data);
            return held;
        }
        mesh_shape_release(held);
    }
}

bool mesh_shape_is(const struct mesh_shape *shape, struct bytes encoded)
{
    return encoded.data && encoded.size == shape->encoded.size &&
           memcmp(encoded.data, shape->encoded.data, encoded.size) == 0;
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
    struct mesh_pool *pool = mesh_pool_lock();
    struct held_shape *held = table_find(&pool->shapes, digest);
    if (held)
        held->holders++;
    mesh_pool_unlock();
    return held ? &held->shape : NULL;
}

bool mesh_pool_let_go(struct list *items, const void *item, size_t *holders)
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
    struct mesh_pool *pool = mesh_pool_lock();
    bool was_last = mesh_pool_let_go(&pool->shapes, held, &held->holders);
    mesh_pool_unlock();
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

static struct held_build *find_or_add_build(struct mesh_pool *pool, const struct mesh_shape *shape,
                                            const struct units *units, double step_m)
{
    FOR_EACH (struct held_build, build, &pool->builds)
        if (build->shape == shape && build->step_m == step_m && units_equal(&build->units, units))
            return build;
    struct held_build *build = list_add(&pool->builds, sizeof *build);
    *build = (struct held_build){.shape = shape, .units = *units, .step_m = step_m};
    return build;
}

const struct mesh *mesh_shape_build(const struct mesh_shape *shape, const struct units *units,
                                    double step_m, struct mesh_fault *fault)
{
    struct mesh_pool *pool = mesh_pool_lock();
    struct held_build *build = find_or_add_build(pool, shape, units, step_m);
    if (build->holders++ == 0) {
        mesh_pool_unlock();
        struct mesh *built = build_in_metres(build);
        mesh_pool_lock();
        build->mesh = built;
        build->is_done = true;
        mesh_pool_wake_all();
    }
    while (!build->is_done)
        mesh_pool_wait();
    const struct mesh *mesh = build->mesh;
    *fault = build->fault;
    if (!mesh && mesh_pool_let_go(&pool->builds, build, &build->holders))
        free(build);
    mesh_pool_unlock();
    return mesh;
}

void mesh_release(const struct mesh *mesh)
{
    struct held_build *unheld = NULL;
    if (!mesh)
        return;
    struct mesh_pool *pool = mesh_pool_lock();
    FOR_EACH (struct held_build, build, &pool->builds)
        if (build->mesh == mesh && mesh_pool_let_go(&pool->builds, build, &build->holders))
            unheld = build;
    mesh_pool_unlock();
    if (unheld)
        mesh_free(unheld->mesh);
    free(unheld);
}
