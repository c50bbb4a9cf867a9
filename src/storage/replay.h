/*
 * Playing a journal's segment back, record by record, through the functions that first applied it.
 *
 *     replay_open(&replay, id, segment, folder, NULL);
 *     while (replay_next(&replay))
 *         look at replay.session, replay.record and replay.message;
 *     replay.failure tells whether the end was reached
 *     replay_close(&replay);
 */
#ifndef STORAGE_REPLAY_H
#define STORAGE_REPLAY_H

#include "journal/snapshot.h"
#include "storage/journal.h"

struct replay {
    struct session *session; /* NULL if not even the first state could be read */
    struct snapshot_header
        header;        /* the first state's, with the standing that an end record gave */
    json_t *telemetry; /* the collector's state in the first state; may be NULL */
    /* What was applied last; the message only if that was a frame. Good until the next call. */
    struct journal_record record;
    struct frame_message message;
    /*
     * How this release first differed from the record, as words to follow "the journal"; NULL if it
     * has not. Replaying goes on all the same, and passes over an input that this release refuses.
     */
    const char *divergence;
    bool refused;        /* the last record was such an input */
    const char *failure; /* why it cannot go on, as words after "the journal", or NULL */
    bool lacks_mesh;     /* the file of a mesh that it names is missing or damaged */
    bool is_later;       /* the first state is in the format of a later release */

    struct journal_reader reader;
    int64_t npcs_agreed; /* how many the director had made before the divergence */
    const struct config *config, *likely;
    struct config *parsed;
    const char *folder;
    const struct mesh_shape *shape; /* the last that a record named */
    struct arena arena;
};

/*
 * Reads as far as the first state. The segment's bytes must outlive the replay, and so must the
 * path of its folder, in which its meshes are looked for. That and `likely` may be
 * NULL; `likely` is used in place of a recorded config that equals it, or that this release
 * refuses.
 */
void replay_open(struct replay *replay, const char *id, struct bytes segment, const char *folder,
                 const struct config *likely);
bool replay_next(struct replay *replay);
/* Hands the session over to the caller, under `config`. */
struct session *replay_take_session(struct replay *replay, const struct config *config);
void replay_close(struct replay *replay);

/* Applies a frame, an override or a map to any session. A frame's message lives in the arena. */
bool replay_input(struct session *session, const struct journal_record *input, struct arena *arena,
                  struct frame_message *message, struct fault *fault);

#endif
