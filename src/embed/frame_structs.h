/* A frame that the host gives as structs. */
#ifndef EMBED_FRAME_STRUCTS_H
#define EMBED_FRAME_STRUCTS_H

#include "embed/director.h"
#include "json/json_dump.h"
#include "protocol/frame_read.h"

/* The name of a list that cannot be walked, or NULL. The others need a frame that has none. */
const char *frame_structs_find_broken_list(const director_frame *given);

/*
 * Fills a zeroed frame just as frame_read would from the frame's JSON, with pointers into the
 * host's texts and the arena. False if frame_read might have anything to warn of, mend or refuse.
 */
bool frame_structs_read(const struct config *config, const director_frame *given,
                        struct arena *arena, struct frame *frame);

/* Replaces the dump's text with the frame's JSON, in which numbers keep every bit, and returns it.
 */
const char *frame_structs_write(const director_frame *given, struct dump *out);

#endif
