/* What the fuzzers share. A broken promise aborts, which libFuzzer reports with the input. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "lib/session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

/* The built-in config. */
const struct config *fuzz_config(void);
/* Whether the text is a config that would read a file of this machine. */
bool fuzz_names_a_path(const char *text, size_t size);
/* Takes the next line off the input; false when it is used up. */
bool fuzz_next_line(const uint8_t **data, size_t *size, const char **line, size_t *length);

/* Applies the frame if it is taken, and writes the reply. */
void fuzz_apply_frame(struct session *session, const char *body, size_t length);
/* Plays a few frames in a new epoch, writes what inspection would, and loads the game's own save.
 */
void fuzz_play_on(struct session *session);

#endif
