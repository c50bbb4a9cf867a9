/* The reply to a frame, as the structs of director.h. */
#ifndef EMBED_REPLY_STRUCTS_H
#define EMBED_REPLY_STRUCTS_H

#include "embed/director.h"
#include "lib/session.h"

/* It says what reply_to_frame does, with numbers rounded alike, and lives wholly in the arena. */
const director_reply *reply_structs_write(struct arena *arena, const struct session *session,
                                          const struct frame *frame, bool duplicate);

#endif
