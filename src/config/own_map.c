#include "config/own_map.h"

#include <stdlib.h>

#include "config/aliases.h"
#include "config/bind.h"
#include "json/json_out.h"
#include "json/pack.h"
#include "meshes/pool_lock.h"
#include "util/sha256.h"

struct held_map {
    struct own_map own;
    struct units units; /* all that it takes from the rules */
    struct arena arena;
    char hash[SHA256_HEX_SIZE]; /* of its JSON */
    size_t holders;             /* 0 unless it is in the pool */
};

static void held_map_free(struct held_map *held)
{
    if (!held)
        return;
    json_decref(held->own.json);
    map_mesh_release(&held->own.mesh);
    arena_free(&held->arena);
    free(held);
}

static void add_own_mesh(struct own_map *own, const json_t *json, const struct rules *rules,
                         struct problems *problems)
{
    own->mesh = map_mesh_of_world(json_object_get(json, "mesh"), &rules->units, problems);
    own->map.mesh = own->mesh.mesh;
    if (own->mesh.shape)
        json_put_text(json_object_get(own->json, "mesh"), "digest", own->mesh.shape->digest);
}

/* NULL if it has errors. One of its mesh is left to the caller, so that a world can outlive it. */
static struct held_map *bind_map(json_t *json, const struct rules *rules, struct problems *problems)
{
    struct held_map *held = alloc_zeroed(sizeof *held);
    struct own_map *own = &held->own;
    struct binder binder = {.arena = &held->arena, .problems = problems};
    held->units = rules->units;
    aliases_resolve_json(&map_schema, json, "map", problems);
    json_t *keys = json_copy(json);
    map_drop_polygons(keys);
    own->json = bind_section(&binder, &map_schema, keys, &own->map, "map");
    json_decref(keys);
    json_t *root = json_pack("{sO*}", "map", own->json);
    bind_check_names(&binder, root);
    json_decref(root);
    bind_finish(&binder, rules);
    if (problems->errors) {
        held_map_free(held);
        return NULL;
    }
    if (own->map.mesh_rules)
        add_own_mesh(own, json, rules, problems);
    if (own->map.mesh)
        bind_advise(&binder, rules);
    return held;
}

static void hash_json(const json_t *json, char hash[SHA256_HEX_SIZE])
{
    struct bytes text = pack_exact_text(json);
    sha256_hex(text.data, text.size, hash);
    free(text.data);
}

/* Holds the pool's map of this hash and these units. If it has none, `spare` becomes that map. */
static struct held_map *hold(const char *hash, const struct units *units, struct held_map *spare)
{
    struct mesh_pool *pool = mesh_pool_lock();
    struct held_map *found = NULL;
    FOR_EACH (struct held_map, held, &pool->maps)
        if (text_equal(held->hash, hash) && units_equal(&held->units, units))
            found = held;
    if (!found && spare) {
        list_push(&pool->maps, spare);
        found = spare;
    }
    if (found)
        found->holders++;
    mesh_pool_unlock();
    return found;
}

/* Takes the map. */
static const struct own_map *share(struct held_map *fresh)
{
    hash_json(fresh->own.json, fresh->hash);
    struct held_map *shared = hold(fresh->hash, &fresh->units, fresh);
    if (shared != fresh)
        held_map_free(fresh);
    return &shared->own;
}

const struct own_map *own_map_read(json_t *json, const struct rules *rules,
                                   struct problems *problems)
{
    struct held_map *held = bind_map(json, rules, problems);
    if (held && !problems->errors)
        return share(held);
    held_map_free(held);
    return NULL;
}

const struct own_map *own_map_restore(json_t *json, const struct rules *rules)
{
    char hash[SHA256_HEX_SIZE];
    hash_json(json, hash);
    struct held_map *held = hold(hash, &rules->units, NULL);
    if (held)
        return &held->own;
    struct problems problems = {0};
    held = bind_map(json, rules, &problems);
    problems_free(&problems);
    if (!held)
        return NULL;
    struct own_map *own = &held->own;
    if (!own->map.mesh_rules || own->map.mesh)
        return share(held);
    /* This one is not shared, since the next world may find the mesh. */
    TEXT_FORMAT(own->mesh_warning,
                "the world's navigation mesh %s, so spawns ignore it; POST the map again",
                own->mesh.shape ? "does not fit the config's `space`" : "is not on this daemon");
    return own;
}

bool own_map_suits(const struct own_map *map, const struct rules *rules)
{
    return !map->mesh_warning[0] &&
           units_equal(&((const struct held_map *)map)->units, &rules->units);
}

void own_map_release(const struct own_map *map)
{
    struct held_map *held = (struct held_map *)map;
    if (!held)
        return;
    struct mesh_pool *pool = mesh_pool_lock();
    bool was_last = !held->holders || mesh_pool_let_go(&pool->maps, held, &held->holders);
    mesh_pool_unlock();
    if (was_last)
        held_map_free(held);
}
