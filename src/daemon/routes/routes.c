#include "daemon/routes/routes.h"

#include <event2/buffer.h>

#include "daemon/http/reply.h"
#include "daemon/routes/guard.h"
#include "daemon/routes/preparation.h"
#include "platform/clock.h"
#include "protocol/world_write.h"

const struct route routes[] = {
    {"/v1/worlds/ID/frames", true, false, ACCESS_GAME, route_frames},
    {"/v1/worlds/ID/open", true, false, ACCESS_GAME, route_open},
    {"/v1/worlds/ID/save", true, true, ACCESS_GAME, route_save},
    {"/v1/worlds/ID/close", true, true, ACCESS_GAME, route_close},
    {"/v1/worlds/ID/override", true, true, ACCESS_GAME, route_override},
    {"/v1/worlds/ID/map", true, true, ACCESS_GAME, route_map},
    {"/v1/worlds/ID/delete", true, false, ACCESS_ADMIN, route_delete},
    {"/v1/worlds", false, false, ACCESS_GAME, route_worlds},
    {"/v1/worlds/ID", false, true, ACCESS_GAME, route_world},
    {"/v1/worlds/ID/why", false, true, ACCESS_GAME, route_why},
    {"/v1/worlds/ID/mesh", false, true, ACCESS_GAME, route_mesh},
    {"/v1/worlds/ID/telemetry", false, true, ACCESS_GAME, route_telemetry},
    {"/v1/worlds/ID/history", false, true, ACCESS_GAME, route_history},
    {"/v1/story", false, false, ACCESS_GAME, route_story},
    {"/v1/story/preview", true, false, ACCESS_GAME, route_story_preview},
    {"/v1/story/save", true, false, ACCESS_ADMIN, route_story_save},
    {"/v1/status", false, false, ACCESS_ADMIN, route_status},
    {"/v1/config", false, false, ACCESS_ADMIN, route_config},
    {"/v1/config/origins", false, false, ACCESS_ADMIN, route_origins},
    {"/v1/reload", true, false, ACCESS_ADMIN, route_reload},
    {"/metrics", false, false, ACCESS_MONITOR, route_metrics},
    {"/healthz", false, false, ACCESS_ANYONE, route_health},
    {"/", false, false, ACCESS_ANYONE, route_page},
    {0},
};

/* Copies the part that matched ID into `id`, cut to one byte more than the longest valid id. */
static bool matches(const char *pattern, const char *path, char id[WORLD_ID_SIZE + 1])
{
    const char *slot = strstr(pattern, "ID");
    if (!slot)
        return text_equal(pattern, path);
    size_t before = (size_t)(slot - pattern);
    if (strncmp(pattern, path, before) != 0)
        return false;
    size_t length = strcspn(path + before, "/");
    if (!text_equal(slot + strlen("ID"), path + before + length))
        return false;
    length = length > WORLD_ID_SIZE ? WORLD_ID_SIZE : length;
    memcpy(id, path + before, length);
    id[length] = '\0';
    return true;
}

static bool takes_method(const struct route *route, struct call *call)
{
    enum evhttp_cmd_type method = evhttp_request_get_command(call->request);
    if (method &
        (route->posts ? EVHTTP_REQ_POST | EVHTTP_REQ_PUT : EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))
        return true;
    const char *allowed = route->posts ? "POST, PUT" : "GET, HEAD";
    evhttp_add_header(evhttp_request_get_output_headers(call->request), "Allow", allowed);
    return fault_set(&call->fault, STATUS_BAD_METHOD, "bad_method", NULL, "%s takes %s",
                     route->path, allowed);
}

static bool find_world(const struct route *route, struct call *call, const char *id)
{
    if (!world_id_is_valid(id))
        return fault_set(
            &call->fault, STATUS_BAD_REQUEST, "bad_world_id", NULL,
            "a world's id is 1 to 64 of A-Z a-z 0-9 . _ -, and does not begin with a dot");
    if (preparation_defers(call, route, id))
        return false;
    TEXT_SET(call->world_id, id);
    call->hosted = table_find(&call->daemon->worlds, id);
    if (call->loading)
        call->fault = call->loading->fault;
    if (call->hosted && route->posts)
        call->hosted->called_s = clock_now_s();
    return call->hosted || (!route->needs_world && !call->fault.status) ||
           fault_set(&call->fault, STATUS_NOT_FOUND, "unknown_world", NULL,
                     "no world \"%s\" is open; open it, or send it a frame", id);
}

static json_t *dispatch(struct call *call)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(call->request));
    for (const struct route *route = routes; path && route->path; route++) {
        char id[WORLD_ID_SIZE + 1];
        if (!matches(route->path, path, id))
            continue;
        bool names_world = strstr(route->path, "ID");
        if (!guard_permits(call, route->access, names_world ? id : NULL) ||
            !takes_method(route, call) || (names_world && !find_world(route, call, id)))
            return NULL;
        routes_take_body(call);
        return route->handle(call);
    }
    fault_set(&call->fault, STATUS_NOT_FOUND, "unknown_route", NULL,
              "there is no route %.200s; director-protocol(7) lists them", path ? path : "");
    return NULL;
}

static void answer(struct call *call, json_t *reply)
{
    if (call->is_deferred)
        return;
    int status = call->fault.status ? call->fault.status : STATUS_OK;
    call->daemon->metrics.replies[status]++;
    if (call->fault.status) {
        json_decref(reply);
        reply = write_fault(&call->fault);
        json_object_update_new(json_object_get(reply, "error"), call->error_details);
    }
    if (reply)
        http_send_json(call->request, status, reply);
    else if (!call->streams)
        http_send(call->request, status, call->content_type);
}

void routes_take_body(struct call *call)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(call->request);
    call->body = (const char *)evbuffer_pullup(body, -1);
    call->length = evbuffer_get_length(body);
}

static void route_call(struct call *call)
{
    struct evbuffer *body = evhttp_request_get_input_buffer(call->request);
    if (!guard_admits(call))
        answer(call, NULL);
    else if (!guard_answers_preflight(call))
        answer(call, dispatch(call));
    arena_rewind(&call->daemon->arena);
    /* The next request gets its memory while that is still in the cache. */
    if (!call->is_deferred)
        evbuffer_drain(body, evbuffer_get_length(body));
}

void routes_handle(struct evhttp_request *request, void *daemon)
{
    route_call(&(struct call){.daemon = daemon, .request = request});
}

void routes_defer(struct call *call)
{
    call->is_deferred = true;
    connections_defer(&call->daemon->connections, call->request);
}

void routes_resume(struct call *call, json_t *(*handle)(struct call *call))
{
    struct connections *connections = &call->daemon->connections;
    if (!connections_resume(connections, call->request))
        return;
    connections->is_routing = true;
    if (handle) {
        answer(call, handle(call));
    } else {
        evhttp_clear_headers(evhttp_request_get_output_headers(call->request));
        route_call(call);
    }
    connections->is_routing = false;
}

json_t *routes_refuse_for_stop(struct call *call)
{
    fault_set(&call->fault, STATUS_UNAVAILABLE, "cannot_load", NULL, "the daemon is stopping");
    return NULL;
}

void routes_handle_again(struct evhttp_request *request, bool is_stopping, void *daemon)
{
    routes_resume(&(struct call){.daemon = daemon, .request = request},
                  is_stopping ? routes_refuse_for_stop : NULL);
}
