/* A world that a host holds: a session, with its memory and its recordings. */
#ifndef EMBED_WORLD_HANDLE_H
#define EMBED_WORLD_HANDLE_H

#include "embed/config_handle.h"
#include "embed/recording.h"

struct director_world {
    struct heap heap;
    struct heap answer_heap; /* all that the last call which only read has allocated */
    struct mesh_pool pool;
    director_config *config;
    struct session *session;
    struct recording recording;
    struct arena input, reply;
    struct dump frame_text, reply_text;
    bool is_open, is_lost;
};

/* Runs work that changes the world, which is lost if the work is stopped. */
director_status world_handle_change(director_world *world, call_work *work, void *arguments,
                                    director_error *error);
/* Runs work that only reads the world, and may leave its answer allocated. */
director_status world_handle_read(director_world *world, call_work *work, void *arguments,
                                  director_error *error);
/* For work that is about to apply an input. */
void world_handle_ensure_open(director_world *world);

#endif
