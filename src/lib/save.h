/* A world as it is stored: in a game's own save file, or as the daemon's checkpoint. */
#ifndef LIB_SAVE_H
#define LIB_SAVE_H

#include "json/json_dump.h"
#include "lib/migrate.h"
#include "lib/session.h"

/* An opaque ASCII string, without what an `open` drops. The caller frees it. */
char *save_write(const struct session *session);
/* Replaces the session's world. The caller begins a new epoch. */
bool save_load(struct session *session, const char *save, struct fault *fault);
/* The world's own map in a save, or NULL. */
json_t *save_map(const char *save);

/* Everything that is needed to resume in the same epoch. */
json_t *checkpoint_write(const struct session *session);
/* The same as text, in an object that the caller adds to and closes. */
struct dump checkpoint_begin(const struct session *session);
struct session *checkpoint_read(const char *id, const struct config *config, const json_t *json,
                                struct fault *fault);
/* Whether a later release wrote it: it has a later format, or state that this one would lose. */
bool checkpoint_is_later(const json_t *json);

#endif
