/* The routes that a game calls. */
#include <event2/buffer.h>
#include <stdlib.h>

#include "daemon/host/worlds.h"
#include "daemon/routes/preparation.h"
#include "json/json_out.h"
#include "lib/replies.h"
#include "lib/save.h"
#include "platform/clock.h"
#include "telemetry/marks.h"

static bool read_request(struct call *call, enum request_kind kind, struct request *request)
{
    return request_read(kind, call->body, call->length, &call->daemon->arena, request,
                        &call->fault) &&
           (!call->hosted ||
            session_check_epoch(call->hosted->session, request->epoch, &call->fault));
}

static json_t *with_warnings(json_t *reply, const struct request *request)
{
    json_t *warnings = json_array();
    FOR_EACH (const char, warning, &request->warnings)
        json_array_append_new(warnings, json_text(warning));
    if (request->warnings.count)
        json_object_set(reply, "warnings", warnings);
    json_decref(warnings);
    return reply;
}

static void record(const struct call *call, enum journal_kind kind)
{
    recorder_note(&call->hosted->recorder, kind, call->body, call->length);
}

static struct hosted_world *prepare_world(struct call *call)
{
    return worlds_prepare(call->daemon, call->world_id,
                          call->loading ? &call->loading->recovery : NULL, &call->fault);
}

json_t *route_open(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_OPEN, &request) ||
        (request.callback && !push_allows(call->daemon->config, request.callback, &call->fault)))
        return NULL;
    char epoch[WORD_SIZE];
    worlds_new_epoch(epoch);
    struct hosted_world *hosted = call->hosted ? call->hosted : prepare_world(call);
    if (hosted && session_open(hosted->session, &request, epoch, &call->fault)) {
        worlds_opened(call->daemon, hosted, request.reset && !request.save);
        if (session_mesh_warning(hosted->session))
            list_push_in(&call->daemon->arena, &request.warnings,
                         (void *)session_mesh_warning(hosted->session));
        return with_warnings(reply_head(hosted->session), &request);
    }
    if (hosted && !call->hosted)
        worlds_discard(hosted);
    return NULL;
}

static bool open_for_frame(struct call *call, const struct frame_message *message)
{
    struct hosted_world *hosted = prepare_world(call);
    if (hosted && session_check_frame(hosted->session, message, &call->fault)) {
        worlds_opened(call->daemon, hosted, false);
        call->hosted = hosted;
    } else if (hosted) {
        worlds_discard(hosted);
    }
    return call->hosted != NULL;
}

static void answer_frame(struct call *call, const struct frame *frame, bool duplicate)
{
    struct dump reply = {0};
    reply_to_frame(&reply, call->hosted->session, frame, duplicate);
    dump_raw(&reply, "\n");
    evbuffer_add(evhttp_request_get_output_buffer(call->request), reply.text, reply.length);
    free(reply.text);
    call->content_type = "application/json";
}

json_t *route_frames(struct call *call)
{
    struct daemon *daemon = call->daemon;
    double began_s = clock_now_s();
    struct frame_message message;
    if (!frame_read(daemon->config, call->body, call->length, &daemon->arena, &message,
                    &call->fault) ||
        (!call->hosted && !open_for_frame(call, &message)))
        return NULL;
    bool duplicate;
    struct session *session = call->hosted->session;
    int64_t issued_before = session->world->actors.outbox.issued;
    if (!session_frame(session, &message, &duplicate, &call->fault))
        return NULL;
    if (!duplicate) {
        feed_frame(&call->hosted->feed);
        record(call, JOURNAL_FRAME);
        metrics_count_frame(&daemon->metrics, clock_now_s() - began_s,
                            session->world->actors.outbox.issued - issued_before);
    }
    call->hosted->framed_s = began_s;
    push_queue_send(call->hosted->queue);
    answer_frame(call, &message.frame, duplicate);
    return NULL;
}

json_t *route_save(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_PLAIN, &request))
        return NULL;
    char *save = save_write(call->hosted->session);
    json_t *reply = json_pack("{ss}", "save", save);
    free(save);
    return with_warnings(reply, &request);
}

json_t *route_close(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_PLAIN, &request))
        return NULL;
    if (worlds_retire(call->daemon, call->hosted, STANDING_CLOSED))
        return with_warnings(json_object(), &request);
    fault_set(&call->fault, STATUS_NO_STORAGE, "cannot_save", NULL,
              "the world stays open, because it cannot be saved: %s",
              strerror(call->daemon->storage.write_error));
    return NULL;
}

json_t *route_override(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_OVERRIDE, &request) ||
        !session_override(call->hosted->session, &request.override, &call->fault))
        return NULL;
    record(call, JOURNAL_OVERRIDE);
    marks_override(feed_sink(&call->hosted->feed), &request.override);
    return with_warnings(json_object(), &request);
}

static json_t *apply_map(struct call *call, const struct map_message *message, const char *body,
                         size_t length)
{
    struct session *session = call->hosted->session;
    if (!session_check_epoch(session, message->epoch, &call->fault) ||
        !session_set_map(session, message->map, &call->fault))
        return NULL;
    recorder_note_map(&call->hosted->recorder, body, length);
    feed_map(&call->hosted->feed);
    return json_pack("{so*}", "mesh", session->map ? map_mesh_describe(&session->map->mesh) : NULL);
}

json_t *route_map(struct call *call)
{
    const struct prepared_map *prepared = call->map;
    if (prepared) {
        call->fault = prepared->fault;
        return call->fault.status
                   ? NULL
                   : apply_map(call, &prepared->message, prepared->body.data, prepared->body.size);
    }
    struct map_message message;
    json_t *reply = NULL;
    if (map_read(call->body, call->length, &call->daemon->arena, &message, &call->fault))
        reply = apply_map(call, &message, call->body, call->length);
    map_message_free(&message);
    return reply;
}
