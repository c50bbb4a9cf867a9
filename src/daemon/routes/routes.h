/* The HTTP API: one table of routes. */
#ifndef DAEMON_ROUTES_ROUTES_H
#define DAEMON_ROUTES_ROUTES_H

#include "daemon/host/daemon.h"

/* Whose token a route takes, besides an admin's. */
enum access { ACCESS_ADMIN, ACCESS_GAME, ACCESS_MONITOR, ACCESS_ANYONE };

/* One request, on its way through a route. */
struct call {
    struct daemon *daemon;
    struct evhttp_request *request;
    const struct grant *grant; /* NULL on a route that is open to anyone */
    char world_id[WORLD_ID_SIZE];
    struct hosted_world *hosted; /* NULL if the route names no world, or none that is open */
    const char *body;
    size_t length;
    struct fault fault;
    json_t *error_details;    /* keys to add to the error object; may be NULL */
    const char *content_type; /* set by a route that writes the request's output buffer itself */
    bool streams;             /* the route has begun the reply, and will end it */
    json_t *changes;          /* of the reload that it waited for */
    const void *task;         /* what a route did beside the loop while it waited */
    bool is_deferred;         /* it will be answered later */
    bool is_prepared;         /* it has waited for its world or mesh; see preparation.h */
    struct loading *loading;  /* of its world, if it has waited for that */
    const struct prepared_map *map; /* its body, if that was read meanwhile */
};

struct route {
    const char *path; /* ID stands for a world's id */
    bool posts;       /* POST, or PUT as some engines send; otherwise GET */
    bool needs_world; /* one that is open */
    enum access access;
    /* Returns the reply's body, or NULL with the call's fault or content type set. */
    json_t *(*handle)(struct call *call);
};

/* Ends with a zeroed route. */
extern const struct route routes[];

void routes_handle(struct evhttp_request *request, void *daemon);
/* Fills the call's `body` and `length`. */
void routes_take_body(struct call *call);

/* Leaves the request unanswered, for routes_resume. */
void routes_defer(struct call *call);
/* Answers a deferred request with this handler, or if that is NULL, routes it again. */
void routes_resume(struct call *call, json_t *(*handle)(struct call *call));
json_t *routes_refuse_for_stop(struct call *call);
/* For `lines.route_again`. */
void routes_handle_again(struct evhttp_request *request, bool is_stopping, void *daemon);

/* route_game.c */
json_t *route_open(struct call *call);
json_t *route_frames(struct call *call);
json_t *route_save(struct call *call);
json_t *route_close(struct call *call);
json_t *route_override(struct call *call);
json_t *route_map(struct call *call);

/* route_inspect.c */
json_t *route_worlds(struct call *call);
json_t *route_world(struct call *call);
json_t *route_why(struct call *call);
json_t *route_mesh(struct call *call);
json_t *route_status(struct call *call);
json_t *route_config(struct call *call);
json_t *route_origins(struct call *call);
json_t *route_reload(struct call *call);
json_t *route_metrics(struct call *call);
json_t *route_health(struct call *call);
json_t *route_telemetry(struct call *call);
/* Reloads the config, and then answers a deferred request as the reload route does. */
void routes_answer_after_reload(struct daemon *daemon, struct evhttp_request *request);
/* Refuses the call for a config's errors. `upshot` begins the message. */
void routes_refuse_config(struct call *call, const struct problems *problems, const char *upshot);

/* route_delete.c */
json_t *route_delete(struct call *call);

/* route_history.c */
json_t *route_history(struct call *call);

/* route_story.c */
json_t *route_story(struct call *call);
json_t *route_story_preview(struct call *call);
json_t *route_story_save(struct call *call);

/* route_page.c */
json_t *route_page(struct call *call);

#endif
