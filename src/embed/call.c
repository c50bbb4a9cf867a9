#include "embed/call.h"

#include "platform/c_locale.h"

/*
 * The library's only variable, and NULL between calls. In glibc's default model, a thread's first
 * use of it would allocate, and end the process if that failed.
 */
#ifdef __GLIBC__
__attribute__((tls_model("initial-exec")))
#endif
static _Thread_local struct call *current_call;

struct call *call_current(void)
{
    return current_call;
}

_Noreturn void call_stop(director_status status)
{
    current_call->stopped_with = status;
    longjmp(current_call->escape, 1);
}

struct task {
    call_work *work;
    void *arguments;
    struct fault fault;
};

static void run_until_stopped(void *context)
{
    struct task *task = context;
    if (!setjmp(current_call->escape))
        task->work(task->arguments, &task->fault);
}

director_status call_run(struct call *call, call_work *work, void *arguments, director_error *error)
{
    struct task task = {.work = work, .arguments = arguments};
    const struct fault *fault = &task.fault;
    struct call *outer = current_call; /* a host's allocator may free another handle */
    current_call = call;
    if (!c_locale_run(run_until_stopped, &task))
        call->stopped_with = DIRECTOR_NO_MEMORY;
    current_call = outer;
    if (call->stopped_with == DIRECTOR_NO_MEMORY)
        return error_no_memory(error);
    if (call->stopped_with)
        return error_set(error, DIRECTOR_REFUSED, "internal", "",
                         "the library has met a fault in its own code");
    return fault->status
               ? error_set(error, DIRECTOR_REFUSED, fault->code, fault->path, fault->message)
               : DIRECTOR_OK;
}

director_status error_set(director_error *error, director_status status, const char *code,
                          const char *path, const char *message)
{
    if (error) {
        TEXT_SET(error->code, code);
        TEXT_SET(error->path, path);
        TEXT_SET(error->message, message);
    }
    return status;
}

director_status error_no_memory(director_error *error)
{
    return error_set(error, DIRECTOR_NO_MEMORY, "no_memory", "", "memory has run out");
}

director_status error_bad_argument(director_error *error, const char *name, const char *demand)
{
    char message[MESSAGE_SIZE];
    TEXT_FORMAT(message, "%s must %s", name, demand);
    return error_set(error, DIRECTOR_REFUSED, "bad_argument", name, message);
}
