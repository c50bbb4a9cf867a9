/*
 * A frame, written as the edits that make it from the frame before. Most frames differ from the
 * last only in the ends of their numbers, and finding those is several times cheaper than zstd.
 *
 * A patch is a row of edits, each of which is:
 *
 *   kept     how many bytes are copied from the old text
 *   added    how many bytes are new, times two, plus one if `resume` follows
 *   resume   where the old text goes on; without it, the new bytes replace as many old ones
 *   the new bytes
 *
 * Numbers take 7 bits of each byte, the lowest first, and the top bit says that more follow.
 */
#ifndef JOURNAL_PATCH_H
#define JOURNAL_PATCH_H

#include "json/pack.h"

/* Writes into `room`, and returns the patch's size, or 0 if it does not fit. */
size_t patch_make(struct bytes old, const char *text, size_t size, struct bytes room);
/* The same for the text that a patch makes. Also 0 if the patch is not sound. */
size_t patch_apply(struct bytes old, const char *patch, size_t size, struct bytes room);

#endif
