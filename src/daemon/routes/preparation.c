#include "daemon/routes/preparation.h"

#include <event2/buffer.h>
#include <stdlib.h>

#include "lib/save.h"
#include "storage/mesh_files.h"
#include "storage/recover.h"

/* A map with no mesh is read on the loop if it is no larger than this. */
enum { SMALL_BODY_BYTES = 64 << 10 };

struct preparation {
    struct job job;
    struct daemon *daemon; /* the work may use only its store */
    char id[WORLD_ID_SIZE];
    struct units units;

    bool wakes_world;
    json_t *saved_map;     /* of the save that the request opens, or NULL */
    struct evbuffer *body; /* of a request to the map route, or NULL */

    struct map_mesh of_world, of_request;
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
        preparation->of_request = prepare_mesh(preparation, map->message.map, &map->fault);
}

static void work(struct job *job)
{
    struct preparation *preparation = (struct preparation *)job;
    struct fault unheard = {0}; /* such a world goes on without its mesh, and warns of that */
    if (preparation->wakes_world) {
        json_t *map = recover_map(&preparation->daemon->storage.store, preparation->id);
        preparation->of_world = prepare_mesh(preparation, map, &unheard);
        json_decref(map);
    }
    if (preparation->saved_map)
        preparation->of_request = prepare_mesh(preparation, preparation->saved_map, &unheard);
    if (preparation->body)
        prepare_map(preparation);
}

static void preparation_free(struct preparation *preparation)
{
    json_decref(preparation->saved_map);
    if (preparation->body)
        evbuffer_free(preparation->body);
    map_mesh_release(&preparation->of_world);
    map_mesh_release(&preparation->of_request);
    map_message_free(&preparation->map.message);
    arena_free(&preparation->arena);
    free(preparation);
}

/* A later request may begin a new line, which the rest then join. */
static void finish(struct job *job, bool is_stopping)
{
    struct preparation *preparation = (struct preparation *)job;
    struct daemon *daemon = preparation->daemon;
    struct waiting_line *line =
        list_remove(&daemon->lines, table_find(&daemon->lines, preparation->id));
    FOR_EACH (struct evhttp_request, request, &line->requests) {
        struct call call = {.daemon = daemon, .request = request};
        if (request_index == 0) {
            call.is_prepared = true;
            call.map = preparation->body ? &preparation->map : NULL;
        }
        routes_resume(&call, is_stopping ? routes_refuse_for_stop : NULL);
    }
    list_release(&line->requests);
    free(line);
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
    bool wakes_world =
        !table_find(&daemon->worlds, id) && mesh_files_are_claimed_by(&daemon->storage.store, id);
    bool reads_map = route->handle == route_map && (wakes_world || map_needs_preparing(call));
    json_t *saved_map = route->handle == route_open ? saved_map_of(call) : NULL;
    if (!wakes_world && !reads_map && !saved_map)
        return false;
    struct preparation *preparation = alloc_zeroed(sizeof *preparation);
    *preparation = (struct preparation){.job = {.work = work, .finish = finish},
                                        .daemon = daemon,
                                        .units = daemon->config->rules.units,
                                        .wakes_world = wakes_world,
                                        .saved_map = saved_map,
                                        .body = reads_map ? evbuffer_new() : NULL};
    TEXT_SET(preparation->id, id);
    if (reads_map)
        evbuffer_add_buffer(preparation->body, evhttp_request_get_input_buffer(call->request));
    jobs_add(&daemon->jobs, &preparation->job);
    return true;
}

bool preparation_defers(struct call *call, const struct route *route, const char *id)
{
    struct list *lines = &call->daemon->lines;
    if (call->is_prepared || (!table_find(lines, id) && !begin_job(call, route, id)))
        return false;
    list_push(&TABLE_ENSURE(lines, struct waiting_line, id, id)->requests, call->request);
    routes_defer(call);
    return true;
}
