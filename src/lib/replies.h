/* The bodies that a game's routes answer with. A tree that is returned is a new reference. */
#ifndef LIB_REPLIES_H
#define LIB_REPLIES_H

#include "json/json_dump.h"
#include "lib/session.h"

/* `world` and `epoch`, with which every reply and push begins. */
json_t *reply_head(const struct session *session);
/* A world's entry in the list of worlds. `detailed` adds its groups, NPCs and overrides. */
json_t *reply_world(const struct session *session, bool detailed);
json_t *reply_why(const struct session *session);

/* The reply to a frame holds the live commands whose ids are above this. */
int64_t reply_last_handled(const struct session *session, const struct frame *frame,
                           bool duplicate);
/* This one is written so often that it goes straight to text. */
void reply_to_frame(struct dump *out, const struct session *session, const struct frame *frame,
                    bool duplicate);

#endif
