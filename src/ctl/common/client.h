/* Talking to the daemon. */
#ifndef CTL_COMMON_CLIENT_H
#define CTL_COMMON_CLIENT_H

#include "ctl/common/ctl.h"

struct answer {
    long status;
    json_t *json; /* the caller's; NULL, after a message, if no director answered */
};

/* A POST if there is a body, and otherwise a GET. */
struct answer client_send(struct ctl *ctl, const char *path, const char *body, size_t length);
/* These return NULL, after a message, unless the answer is a 200. The POST takes its body. */
json_t *client_get(struct ctl *ctl, const char *path);
json_t *client_post(struct ctl *ctl, const char *path, json_t *body);
/* Like client_send for a GET, client_get, and client_send for a POST, but with no message. */
struct answer client_try(struct ctl *ctl, const char *path);
json_t *client_peek(struct ctl *ctl, const char *path);
struct answer client_try_post(struct ctl *ctl, const char *path, const json_t *body);
/* Prints the error of an answer, and returns the exit status to use. */
int client_complain(const struct ctl *ctl, const json_t *answer);
void client_close(struct ctl *ctl);

/* A handle of the caller's own that would GET the path, and a callback that fills a struct bytes.
 */
CURL *client_handle(struct ctl *ctl, const char *path);
size_t client_collect(const char *data, size_t size, size_t count, void *context);

/* Writes /v1/worlds/ID and then `tail`. A NULL world means the only one. False after a message. */
bool client_world_path(struct ctl *ctl, const char *world, const char *tail, char path[PATH_SIZE]);
/* GETs that path for the command's first argument. */
json_t *client_get_world(struct ctl *ctl, const char *tail);

#endif
