/* A play's older telemetry, which is read from the disk beside the loop. */
#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <stdlib.h>

#include "daemon/routes/routes.h"
#include "json/json_dump.h"
#include "json/json_out.h"
#include "storage/telemetry_history.h"

struct history_task {
    struct job job;
    struct daemon *daemon; /* the work may use only its state folder and telemetry writer */
    struct evhttp_request *request;
    char world[WORLD_ID_SIZE], play[WORD_SIZE];
    struct history_place place;
    struct dump reply;
};

/* The cursor is OFFSET-FILE. Its file is only ever compared with names, and never opened. */
static bool read_cursor(struct call *call, struct history_place *place)
{
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(call->request));
    struct evkeyvalq values;
    bool is_sound = evhttp_parse_query_str(query ? query : "", &values) == 0;
    const char *cursor = is_sound ? evhttp_find_header(&values, "before") : NULL;
    if (cursor) {
        char *end;
        place->offset = (size_t)strtoull(cursor, &end, 10);
        is_sound = end > cursor && end[0] == '-' && end[1];
        TEXT_SET(place->file, is_sound ? end + 1 : "");
    }
    evhttp_clear_headers(&values);
    return is_sound || fault_set(&call->fault, STATUS_BAD_REQUEST, "bad_request", "before",
                                 "before must be what the last reply gave");
}

static void work(struct job *job)
{
    struct history_task *task = (struct history_task *)job;
    telemetry_writer_flush(task->daemon->telemetry.writer);
    json_t *records = telemetry_history_read(task->daemon->storage.store.folder, task->world,
                                             task->play, &task->place);
    char cursor[PATH_SIZE];
    TEXT_FORMAT(cursor, "%ju-%s", (uintmax_t)task->place.offset, task->place.file);
    json_t *reply = json_object();
    json_put_text(reply, "play", task->play);
    json_put_given(reply, "before", records ? cursor : NULL);
    json_put(reply, "records", records ? records : json_array());
    dump_json_new(&task->reply, reply);
    dump_raw(&task->reply, "\n");
}

static json_t *send_page(struct call *call)
{
    const struct history_task *task = call->task;
    evbuffer_add(evhttp_request_get_output_buffer(call->request), task->reply.text,
                 task->reply.length);
    call->content_type = "application/json";
    return NULL;
}

static void finish(struct job *job, bool is_stopping)
{
    struct history_task *task = (struct history_task *)job;
    routes_resume(&(struct call){.daemon = task->daemon, .request = task->request, .task = task},
                  is_stopping ? routes_refuse_for_stop : send_page);
    free(task->reply.text);
    free(task);
}

json_t *route_history(struct call *call)
{
    struct history_place place = {0};
    if (!read_cursor(call, &place))
        return NULL;
    struct history_task *task = alloc_zeroed(sizeof *task);
    *task = (struct history_task){.job = {.work = work, .finish = finish},
                                  .daemon = call->daemon,
                                  .request = call->request,
                                  .place = place};
    TEXT_SET(task->world, call->world_id);
    TEXT_SET(task->play, call->hosted->feed.collector.sink.play);
    routes_defer(call);
    jobs_add(&call->daemon->jobs, &task->job);
    return NULL;
}
