/*
 * Matching a journal's NPCs to this release's decisions, once those differ from the recorded ones.
 *
 * The frames report what the recording release spawned, and a journal does not say why it did. What
 * this release spawns meanwhile never reaches the game, and may get the same ids. So a reported NPC
 * takes the place of a similar one that this release has ordered nearby. With no such place it is
 * still the director's, and is despawned when the players leave it behind.
 */
#ifndef STORAGE_RECONCILE_H
#define STORAGE_RECONCILE_H

#include "lib/session.h"

/* `agreed` is how many NPCs the director had made before the first decision that differed. */
void reconcile_before_frame(struct world *world, const struct frame *frame, int64_t agreed);
void reconcile_after_frame(struct world *world, int64_t agreed);
/* Call this before the game resumes, since the game has received none of this release's orders. */
void reconcile_finish(struct world *world);

#endif
