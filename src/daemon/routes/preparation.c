#include "daemon/routes/preparation.h"

#include <event2/buffer.h>
#include <stdlib.h>

#include "lib/save.h"
#include "storage/mesh_files.h"

/* A map with no mesh is read on the loop if it is no larger than this. */
enum { SMALL_BODY_BYTES = 64 << 10 };

struct preparation {
    struct job job;
    struct daemon *daemon; /* the work may use only its store */
    struct evhttp_request *request;
    char id[WORLD_ID_SIZE];
    struct units units;

    bool loads_world;
    json_t *saved_map;     /* of the save that the request opens, or NULL */
    struct evbuffer *body; /* of a request to the map route, or NULL */

    struct loading loading;
    struct map_mesh mesh;
    struct prepared_map map;
    struct arena arena;
};

/* Builds a map's mesh, and keeps it in the state folder. If that fails, the recorder will say. */
static struct map_mesh prepare_mesh(const struct preparation *preparation, const json_t *map,
                                    struct fault *fault)
{
    const struct store *store = &preparation->daemon->storage.store;
    const json_t *mesh = json_object_get(map, "mesh");
    if (!mesh)
        return (struct map_mesh){0};
    struct problems problems = {0};
    const struct mesh_shape *stored =
        mesh_files_find_for(store, preparation->id, mesh_digest_in(map));
    struct map_mesh held = map_mesh_of_world(mesh, &preparation->units, &problems);
    mesh_shape_release(stored);
    if (held.mesh)
        mesh_files_keep(store, held.shape);
    session_refuse_map(&problems, fault);
    problems_free(&problems);
    return held;
}

static void prepare_map(struct preparation *preparation)
{
    struct prepared_map *map = &preparation->map;
    map->body.size = evbuffer_get_length(preparation->body);
    map->body.data = (char *)evbuffer_pullup(preparation->body, -1);
    if (map_read(map->body.data, map->body.size, &preparation->arena, &map->message, &map->fault))
        preparation->mesh = prepare_mesh(preparation, map->message.map, &map->fault);
}

static void work(struct job *job)
{
    struct preparation *preparation = (struct preparation *)job;
    struct fault unheard = {0}; /* such a world goes on without its mesh, and warns of that */
    if (preparation->loads_world)
        loading_read(&preparation->loading);
    if (preparation->saved_map)
        preparation->mesh = prepare_mesh(preparation, preparation->saved_map, &unheard);
    if (preparation->body)
        prepare_map(preparation);
}

static void preparation_free(struct preparation *preparation)
{
    json_decref(preparation->saved_map);
    if (preparation->body)
        evbuffer_free(preparation->body);
    map_mesh_release(&preparation->mesh);
    map_message_free(&preparation->map.message);
    arena_free(&preparation->arena);
    free(preparation);
}

static void finish(struct job *job, bool is_stopping)
{
    struct preparation *preparation = (struct preparation *)job;
    struct daemon *daemon = preparation->daemon;
    struct call call = {.daemon = daemon,
                        .request = preparation->request,
                        .is_prepared = true,
                        .loading = preparation->loads_world ? &preparation->loading : NULL,
                        .map = preparation->body ? &preparation->map : NULL};
    if (call.loading && !is_stopping)
        loading_admit(call.loading);
    routes_resume(&call, is_stopping ? routes_refuse_for_stop : NULL);
    if (call.loading)
        loading_end(call.loading);
    lines_close(&daemon->lines, preparation->id, is_stopping);
    preparation_free(preparation);
}

static bool map_needs_preparing(struct call *call)
{
    if (evbuffer_get_length(evhttp_request_get_input_buffer(call->request)) > SMALL_BODY_BYTES)
        return true;
    struct map_message message;
    routes_take_body(call);
    bool has_mesh =
        map_read(call->body, call->length, &call->daemon->arena, &message, &(struct fault){0}) &&
        json_object_get(message.map, "mesh");
    map_message_free(&message);
    return has_mesh;
}

/* NULL unless the request opens a save that has a mesh. */
static json_t *saved_map_of(struct call *call)
{
    struct request request;
    routes_take_body(call);
    bool read = request_read(REQUEST_OPEN, call->body, call->length, &call->daemon->arena, &request,
                             &(struct fault){0});
    json_t *map = read && request.save ? save_map(request.save) : NULL;
    if (json_object_get(map, "mesh"))
        return map;
    json_decref(map);
    return NULL;
}

static bool begin_job(struct call *call, const struct route *route, const char *id)
{
    struct daemon *daemon = call->daemon;
    bool loads_world = route->handle != route_delete && !table_find(&daemon->worlds, id) &&
                       store_may_have(&daemon->storage.store, id);
    bool reads_map = route->handle == route_map && map_needs_preparing(call);
    json_t *saved_map = route->handle == route_open ? saved_map_of(call) : NULL;
    if (!loads_world && !reads_map && !saved_map)
        return false;
    struct preparation *preparation = alloc_zeroed(sizeof *preparation);
    *preparation = (struct preparation){.job = {.work = work, .finish = finish},
                                        .daemon = daemon,
                                        .request = call->request,
                                        .units = daemon->config->rules.units,
                                        .loads_world = loads_world,
                                        .saved_map = saved_map,
                                        .body = reads_map ? evbuffer_new() : NULL};
    TEXT_SET(preparation->id, id);
    if (reads_map)
        evbuffer_add_buffer(preparation->body, evhttp_request_get_input_buffer(call->request));
    lines_open(&daemon->lines, id);
    if (loads_world)
        loading_begin(&preparation->loading, daemon, id, true, &preparation->job);
    else
        jobs_add(&daemon->jobs, &preparation->job);
    return true;
}

bool preparation_defers(struct call *call, const struct route *route, const char *id)
{
    struct lines *lines = &call->daemon->lines;
    if (call->is_prepared)
        return false;
    if (!table_find(&call->daemon->worlds, id))
        resumption_hurry(call->daemon, id);
    if (lines_have(lines, id))
        lines_join(lines, id, call->request);
    else if (!begin_job(call, route, id))
        return false;
    routes_defer(call);
    return true;
}
