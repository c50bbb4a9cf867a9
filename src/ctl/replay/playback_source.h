/* Where a replay's inputs come from. Each appends an account of each play to `plays`. */
#ifndef CTL_REPLAY_PLAYBACK_SOURCE_H
#define CTL_REPLAY_PLAYBACK_SOURCE_H

#include "ctl/replay/playback.h"

/*
 * `segments` are the journal's files, of struct folder_file, the oldest first. `epoch` may be NULL
 * or "last". False, after a message, if a segment is damaged, or if this release recorded one and
 * now decides otherwise.
 */
bool playback_journal(struct playback *playback, const char *world, const struct list *segments,
                      const char *epoch, json_t *plays);
/* `seed` may be NULL. False, after a message, if a frame was refused. */
bool playback_frames(struct playback *playback, const char *file, const struct config *config,
                     const char *seed, json_t *plays);

#endif
