/* The routes that designers and their tools call. */
#include <event2/buffer.h>

#include "config/origins.h"
#include "daemon/host/alerts.h"
#include "daemon/host/streams.h"
#include "daemon/host/worlds.h"
#include "daemon/routes/routes.h"
#include "json/json_out.h"
#include "lib/replies.h"
#include "platform/clock.h"

static json_t *summarize(const struct hosted_world *hosted)
{
    json_t *summary = worlds_describe(hosted, false);
    if (hosted->framed_s > 0)
        json_put_number(summary, "since_frame_s", clock_now_s() - hosted->framed_s);
    return summary;
}

static json_t *list_worlds(const struct call *call)
{
    json_t *worlds = json_array();
    FOR_EACH (const struct hosted_world, hosted, &call->daemon->worlds)
        if (grant_covers_world(call->grant, hosted->id))
            json_array_append_new(worlds, summarize(hosted));
    return json_pack("{so}", "worlds", worlds);
}

/* A caller would take a part of the list for the whole, and act on the wrong worlds. */
json_t *route_worlds(struct call *call)
{
    if (!lines_have(&call->daemon->lines, RESUMPTION_LINE))
        return list_worlds(call);
    lines_join(&call->daemon->lines, RESUMPTION_LINE, call->request);
    routes_defer(call);
    return NULL;
}

json_t *route_world(struct call *call)
{
    return worlds_describe(call->hosted, true);
}

json_t *route_why(struct call *call)
{
    return reply_why(call->hosted->session);
}

json_t *route_mesh(struct call *call)
{
    const struct map_mesh *held = session_mesh(call->hosted->session);
    if (!held->mesh) {
        fault_set(&call->fault, STATUS_NOT_FOUND, "no_mesh", NULL,
                  "the world's map has no navigation mesh");
        return NULL;
    }
    char tag[NAME_SIZE];
    TEXT_FORMAT(tag, "\"%s\"", held->shape->digest);
    evhttp_add_header(evhttp_request_get_output_headers(call->request), "ETag", tag);
    evbuffer_add(evhttp_request_get_output_buffer(call->request), held->shape->encoded.data,
                 held->shape->encoded.size);
    call->content_type = "application/octet-stream";
    return NULL;
}

json_t *route_status(struct call *call)
{
    const struct daemon *daemon = call->daemon;
    json_t *spawners = json_array();
    FOR_EACH (const struct spawner_setup, setup, &daemon->config->rules.spawners)
        if (setup->settings)
            json_array_append_new(spawners, json_text(setup->entry.name));
    json_t *config = json_object();
    json_put_text(config, "name", daemon->config->name);
    json_put(config, "spawners", spawners);
    json_put(config, "errors", problems_write(&daemon->problems, true));
    json_put(config, "warnings", problems_write(&daemon->problems, false));

    json_t *status = json_object();
    json_put_text(status, "version", PACKAGE_VERSION);
    json_put_text(status, "url", daemon->url);
    json_put_number(status, "uptime_s", difftime(time(NULL), daemon->started));
    json_put_text(status, "state_dir", daemon->storage.store.folder);
    json_put(status, "problems", alerts_write(daemon));
    json_put_number(status, "worlds_resuming", (double)resumption_left(&daemon->resumption));
    json_put(status, "config", config);
    json_object_update_new(status, list_worlds(call));
    return status;
}

json_t *route_config(struct call *call)
{
    return json_incref(call->daemon->config->effective);
}

json_t *route_origins(struct call *call)
{
    return config_origins(call->daemon->config);
}

void routes_refuse_config(struct call *call, const struct problems *problems, const char *upshot)
{
    FOR_EACH (const struct problem, problem, &problems->list) {
        char line[MESSAGE_SIZE];
        problem_describe(problem, line, sizeof line);
        if (problem->is_error)
            fault_set(&call->fault, STATUS_UNPROCESSABLE, "bad_config", problem->path, "%s: %s%s",
                      upshot, line, problems->errors > 1 ? " (and more, in errors)" : "");
    }
    call->error_details = json_pack("{so}", "errors", problems_write(problems, true));
}

static json_t *tell_of_reload(struct call *call)
{
    const struct problems *problems = &call->daemon->problems;
    if (call->changes)
        return json_pack("{sOso}", "changed", call->changes, "warnings",
                         problems_write(problems, false));
    routes_refuse_config(call, problems, "the config from before stays in force");
    return NULL;
}

static void on_reloaded(struct daemon *daemon, json_t *changes, bool is_stopping, void *request)
{
    routes_resume(&(struct call){.daemon = daemon, .request = request, .changes = changes},
                  is_stopping ? routes_refuse_for_stop : tell_of_reload);
}

void routes_answer_after_reload(struct daemon *daemon, struct evhttp_request *request)
{
    daemon_reload(daemon, on_reloaded, request);
}

json_t *route_reload(struct call *call)
{
    routes_defer(call);
    routes_answer_after_reload(call->daemon, call->request);
    return NULL;
}

json_t *route_metrics(struct call *call)
{
    metrics_write(call->daemon, evhttp_request_get_output_buffer(call->request));
    call->content_type = "text/plain; version=0.0.4; charset=utf-8";
    return NULL;
}

json_t *route_health(struct call *call)
{
    (void)call;
    return json_pack("{ss}", "status", "ok");
}

json_t *route_telemetry(struct call *call)
{
    int most = call->daemon->config->telemetry.max_streams;
    call->content_type = STREAM_CONTENT_TYPE;
    if (call->daemon->telemetry.streams.count >= (size_t)most)
        fault_set(&call->fault, STATUS_TOO_MANY, "too_many_streams", NULL,
                  "%d event streams are open already (telemetry.max_streams)", most);
    call->streams =
        !call->fault.status && evhttp_request_get_command(call->request) != EVHTTP_REQ_HEAD;
    if (call->streams)
        streams_begin(call->hosted, call->request);
    return NULL;
}
