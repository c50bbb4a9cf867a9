/* A world's journal and telemetry, as bytes that wait for the host to take them. */
#ifndef EMBED_RECORDING_H
#define EMBED_RECORDING_H

#include "journal/segment.h"
#include "json/json_dump.h"
#include "telemetry/collector.h"

/* The host reads one side while the other fills. It only ever holds whole records. */
struct tape {
    bool is_on;
    struct dump filling, taken;
};

/* Zero it, and turn its tapes on. */
struct recording {
    struct collector collector;
    struct tape journal, telemetry;
    struct journal_packer packer;
    struct bytes last_frame;
    int64_t issued; /* the last command id that a record has covered */
    char mesh_told[MESH_DIGEST_SIZE];
};

/* Ends the play before, if there is one. */
void recording_begin(struct recording *recording, const struct session *session, bool is_reset);
void recording_end(struct recording *recording);

/* Each follows an input that has been applied. `json` may be NULL while the journal is off. */
void recording_note_frame(struct recording *recording, const char *json);
void recording_note_override(struct recording *recording, const char *json,
                             const struct override *override);
void recording_note_map(struct recording *recording, const char *json);
void recording_note_config(struct recording *recording, const struct config *before);

/* These two need no call. The second frees what is not in the world's heap. */
struct bytes tape_take(struct tape *tape);
void recording_release(struct recording *recording);

#endif
