/* Deleting a stored world. It is not loaded first, so one that cannot be loaded can be deleted. */
#include <errno.h>

#include "daemon/host/deletion.h"
#include "daemon/routes/routes.h"
#include "protocol/request_read.h"

static json_t *tell_of_deletion(struct call *call)
{
    int error = *(const int *)call->task;
    if (!error)
        return json_object();
    if (error == ENOENT)
        fault_set(&call->fault, STATUS_NOT_FOUND, "unknown_world", NULL,
                  "no world \"%s\" is stored", call->world_id);
    else
        fault_set(&call->fault, STATUS_NO_STORAGE, "cannot_delete", NULL,
                  "world \"%s\" cannot be deleted: %s", call->world_id, strerror(error));
    return NULL;
}

static void on_deleted(struct daemon *daemon, const char *id, int error, bool is_stopping,
                       void *request)
{
    struct call call = {.daemon = daemon, .request = request, .task = &error};
    TEXT_SET(call.world_id, id);
    routes_resume(&call, is_stopping ? routes_refuse_for_stop : tell_of_deletion);
}

static bool read_request(struct call *call)
{
    struct request request;
    return request_read(REQUEST_PLAIN, call->body, call->length, &call->daemon->arena, &request,
                        &call->fault) &&
           (!request.epoch ||
            fault_set(&call->fault, STATUS_BAD_REQUEST, "bad_request", "epoch",
                      "delete takes no epoch, since it does not load the world to compare it"));
}

json_t *route_delete(struct call *call)
{
    if (!read_request(call))
        return NULL;
    if (call->hosted) {
        fault_set(&call->fault, STATUS_CONFLICT, "world_in_use", NULL,
                  "world \"%s\" is in use; close it first", call->world_id);
        return NULL;
    }
    routes_defer(call);
    deletion_begin(call->daemon, call->world_id, on_deleted, call->request);
    return NULL;
}
