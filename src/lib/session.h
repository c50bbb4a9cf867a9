/*
 * A session is a world with its protocol state: its epoch, its order of frames, and its warnings.
 * This is the one path by which anything is applied to the core, whoever the caller is.
 *
 * A function that takes a fault changes nothing when it returns false.
 */
#ifndef LIB_SESSION_H
#define LIB_SESSION_H

#include "config/own_map.h"
#include "lib/warnings.h"
#include "protocol/frame_read.h"
#include "protocol/request_read.h"

enum { WORLD_ID_SIZE = 65 };

struct session {
    char id[WORLD_ID_SIZE];
    char epoch[WORD_SIZE];
    char callback[CALLBACK_SIZE];
    int64_t last_seq, frames;
    struct warnings warnings;
    char mesh[MESH_DIGEST_SIZE]; /* of its own map; a release with no meshes thus leaves it be */

    char secret[SECRET_SIZE];    /* for pushes; no part of any snapshot */
    const struct config *config; /* the caller's; it must outlive its use */
    struct world *world;
    const struct own_map *map; /* NULL while the config's is used */
};

extern const struct record session_record;

bool world_id_is_valid(const char *id);

/* The caller chooses the epoch, which must be a word that this world has never had. */
struct session *session_new(const char *id, const struct config *config, const char *epoch);
void session_free(struct session *session);

/* `epoch` is what a request carried; NULL always passes. */
bool session_check_epoch(const struct session *session, const char *epoch, struct fault *fault);

bool session_open(struct session *session, const struct request *request, const char *new_epoch,
                  struct fault *fault);
/*
 * Begins a new epoch in a world that may have issued ids that its state does not record. Unlike an
 * `open`, it keeps the callback, the overrides and the time, and counts command and NPC ids on from
 * past a gap.
 */
void session_resume_in_epoch(struct session *session, const char *new_epoch);
/* Whether session_frame would accept the frame. */
bool session_check_frame(const struct session *session, const struct frame_message *message,
                         struct fault *fault);
/* `*duplicate` tells that the frame repeats the last, and was not applied again. */
bool session_frame(struct session *session, const struct frame_message *message, bool *duplicate,
                   struct fault *fault);
bool session_override(struct session *session, const struct override *override,
                      struct fault *fault);
/* An empty object goes back to the config's map. */
bool session_set_map(struct session *session, json_t *map, struct fault *fault);
/* Makes the first error among a map's problems the fault. */
void session_refuse_map(const struct problems *problems, struct fault *fault);
/* What holds the mesh in force, be that of the world's own map or the config's. */
const struct map_mesh *session_mesh(const struct session *session);
/* Why the world lacks the mesh that its map names, or NULL. */
const char *session_mesh_warning(const struct session *session);
/* Swaps in another config between frames. */
void session_use_config(struct session *session, const struct config *config);

/* Replaces the world and its map, and takes both. */
void session_adopt(struct session *session, struct world *world, const struct own_map *map);

#endif
