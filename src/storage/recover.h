/* Bringing a world back from the state folder, as far as its files allow. */
#ifndef STORAGE_RECOVER_H
#define STORAGE_RECOVER_H

#include "journal/snapshot.h"
#include "storage/retelling.h"

enum recovery_outcome {
    RECOVERY_EXACT,       /* as it was after its last answer */
    RECOVERY_EARLIER,     /* sound, but its game may have had other answers: needs a new epoch */
    RECOVERY_DAMAGED,     /* nothing could be read, and its folder is set aside */
    RECOVERY_UNAVAILABLE, /* its files cannot be read just now, and stay as they are */
    RECOVERY_LATER,       /* a later release wrote them, and they stay as they are */
    RECOVERY_NONE,        /* there is no such world */
};

struct recovery {
    enum recovery_outcome outcome;
    struct session *session;         /* the caller's; NULL unless it is exact or earlier */
    struct telemetry_left telemetry; /* the caller's too; empty without a session */
    enum world_standing standing;
    int64_t next_segment;
    bool has_all_inputs;         /* nothing was lost, though decisions may have differed */
    char cause[MESSAGE_SIZE];    /* why the outcome is neither exact nor none */
    char aside[STORE_PATH_SIZE]; /* what was last set aside; "" if nothing */
};

void recover_world(const struct store *store, const char *lineage, const char *id,
                   const struct config *config, struct recovery *recovery);

/* Frees the session and what goes with it. */
void recovery_discard(struct recovery *recovery);

/* Whether a later release needs the world's files as they are, so that this one refuses it. */
bool recover_is_refused(const struct store *store, const char *id);

/* One pruning of many files, which asks that of each world only once. Its maker frees the list. */
struct sweep {
    const struct store *store;
    struct list *answers; /* NULL if this daemon has loaded every world, so that none is refused */
};

bool recover_is_refused_in_sweep(const struct sweep *sweep, const char *id);

/* The header of a world's checkpoint; zeroed if it has none that can be read. */
struct snapshot_header recover_header(const struct store *store, const char *id);
/* The world's own map in its checkpoint, or NULL. */
json_t *recover_map(const struct store *store, const char *id);
/* Whether the world is closed or idle, with a sound checkpoint that covers its whole journal. */
bool recover_is_at_rest(const struct store *store, const char *id);

#endif
