/* The routes of the story editor. Previews and saves run beside the loop, one at a time. */
#include <errno.h>
#include <stdlib.h>

#include "config/source.h"
#include "config/story_edit.h"
#include "daemon/routes/routes.h"
#include "director/rules/height.h"
#include "json/json_out.h"
#include "platform/file.h"
#include "protocol/story_json.h"
#include "sim/preview.h"

enum { STORY_TASKS_MAX = 8 };

/* Fixed heights are shown as a level line of this length. */
static const double LEVEL_STORY_S = 600;

struct story_task {
    struct job job;
    struct daemon *daemon; /* the work may use only the name of its config file */
    struct evhttp_request *request;
    json_t *story, *effective;
    json_t *preview;
    struct problems problems;
    int write_error;
};

static const char *why_not_saveable(const struct call *call)
{
    const struct daemon *daemon = call->daemon;
    if (call->grant->role != ROLE_ADMIN)
        return "saving takes an admin's token";
    if (((const struct source *)daemon->config->sources.items[0])->is_preset)
        return "the daemon runs on a preset, which has no file; make one with `directorctl init`, "
               "and start the daemon with -w -c FILE";
    return daemon->watches_config ? NULL : "the daemon was started without -w";
}

static json_t *write_story_in_force(const struct rules *rules)
{
    if (height_story(rules))
        return story_json_write(height_story(rules));
    double height = height_authored(rules, NULL, 0);
    struct config_value ends[] = {{.span = {0, height}}, {.span = {LEVEL_STORY_S, height}}};
    return story_json_write(&(struct story){
        .follows = "time", .peaks = {.items = (void *[]){&ends[0], &ends[1]}, .count = 2}});
}

json_t *route_story(struct call *call)
{
    const struct config *config = call->daemon->config;
    json_t *reply = json_object();
    json_put(reply, "story", write_story_in_force(&config->rules));
    json_put_text(reply, "key", height_key(&config->rules));
    json_put_number(reply, "revision",
                    (double)call->daemon->started + call->daemon->configs_loaded);
    json_put_given(reply, "file", call->grant->role == ROLE_ADMIN ? config->name : NULL);
    json_put_given(reply, "cannot_save", why_not_saveable(call));
    return reply;
}

static void work_on_preview(struct job *job)
{
    struct story_task *task = (struct story_task *)job;
    task->preview = preview_story(task->effective, task->story, &task->problems);
}

static void work_on_save(struct job *job)
{
    struct story_task *task = (struct story_task *)job;
    const char *name = task->daemon->config_file;
    struct bytes file = source_read_bytes(name, &task->problems);
    struct bytes edited =
        file.data ? story_edit(name, file, task->story, &task->problems) : (struct bytes){0};
    if (edited.data && !file_rewrite(name, file, edited))
        task->write_error = errno;
    free(edited.data);
    free(file.data);
}

static json_t *tell_of_task(struct call *call)
{
    const struct story_task *task = call->task;
    if (task->write_error)
        fault_set(&call->fault, STATUS_NO_STORAGE, "cannot_save", NULL, "cannot write %s: %s",
                  call->daemon->config_file, strerror(task->write_error));
    if (task->problems.errors)
        routes_refuse_config(call, &task->problems,
                             task->job.work == work_on_save ? "the file stays as it was"
                                                            : "the story cannot be played");
    return json_incref(task->preview);
}

static void finish_task(struct job *job, bool is_stopping)
{
    struct story_task *task = (struct story_task *)job;
    struct daemon *daemon = task->daemon;
    if (!is_stopping && job->work == work_on_save && !task->problems.errors && !task->write_error)
        routes_answer_after_reload(daemon, task->request);
    else
        routes_resume(&(struct call){.daemon = daemon, .request = task->request, .task = task},
                      is_stopping ? routes_refuse_for_stop : tell_of_task);
    json_decref(task->story);
    json_decref(task->effective);
    json_decref(task->preview);
    problems_free(&task->problems);
    free(list_take(&daemon->story_tasks, 0));
    if (daemon->story_tasks.count && is_stopping)
        finish_task(daemon->story_tasks.items[0], true);
    else if (daemon->story_tasks.count)
        jobs_add(&daemon->jobs, daemon->story_tasks.items[0]);
}

static json_t *begin_task(struct call *call, void (*work)(struct job *job))
{
    struct daemon *daemon = call->daemon;
    struct request request;
    if (!request_read(REQUEST_STORY, call->body, call->length, &daemon->arena, &request,
                      &call->fault))
        return NULL;
    if (work == work_on_preview && daemon->story_tasks.count >= STORY_TASKS_MAX) {
        fault_set(&call->fault, STATUS_TOO_MANY, "too_many_previews", NULL,
                  "%d stories are waiting to be previewed or saved already", STORY_TASKS_MAX);
        return NULL;
    }
    struct story_task *task = list_add(&daemon->story_tasks, sizeof *task);
    *task = (struct story_task){.job = {.work = work, .finish = finish_task},
                                .daemon = daemon,
                                .request = call->request,
                                .story = story_json_write(request.story),
                                .effective = json_incref(daemon->config->effective)};
    routes_defer(call);
    if (daemon->story_tasks.count == 1)
        jobs_add(&daemon->jobs, &task->job);
    return NULL;
}

json_t *route_story_preview(struct call *call)
{
    return begin_task(call, work_on_preview);
}

json_t *route_story_save(struct call *call)
{
    const char *why_not = why_not_saveable(call);
    if (!why_not)
        return begin_task(call, work_on_save);
    fault_set(&call->fault, STATUS_CONFLICT, "read_only", NULL, "%s", why_not);
    return NULL;
}
