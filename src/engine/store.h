/* The state folder: a checkpoint for each world, at worlds/ID/checkpoint. */
#ifndef ENGINE_STORE_H
#define ENGINE_STORE_H

#include "engine/game.h"

/* How a world stood when its checkpoint was written. */
enum standing_at_checkpoint {
    CHECKPOINT_RUNNING, /* it went on afterwards, so commands may have been issued since */
    CHECKPOINT_STOPPED, /* the daemon stopped there */
    CHECKPOINT_CLOSED,
};

struct store {
    char *folder;
    int lock;
};

/* Makes the folder if it is missing, and locks it. On failure, `error` names the cause. */
bool store_open(struct store *store, const char *folder, char *error, size_t error_size);
void store_close(struct store *store);

/* False sets errno, and leaves the last checkpoint as it was. `sync` waits for the disk. */
bool store_write(const struct store *store, const struct game *game,
                 enum standing_at_checkpoint standing, bool sync);
/* NULL if there is none. One that is damaged is set aside, and sets the fault. */
struct game *store_read(const struct store *store, const char *id, const struct config *config,
                        enum standing_at_checkpoint *standing, struct fault *fault);
/* Appends the id of each stored world; the caller frees the list and the ids. */
void store_list(const struct store *store, struct list *ids);

#endif
