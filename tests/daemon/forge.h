/* Editing stored files, so that they are as another release would have left them. */
#ifndef TESTS_DAEMON_FORGE_H
#define TESTS_DAEMON_FORGE_H

#include "tests/daemon/daemon_fixture.h"

/* What is zero stays as it was. */
struct forgery {
    int differs_from_frame; /* the first whose decisions are not this release's, counting from 1 */
    const char *config;     /* in place of the one that the segment begins with */
    const char *override;   /* in place of each */
    const char *state_keys; /* JSON to lay over the first state; a null deletes its key */
};

void forge_journal(const char *path, struct forgery forgery);
void forge_checkpoint(const char *path, const char *state_keys);
/* The path of a world's newest segment. */
const char *newest_segment(const struct running_daemon *daemon, const char *world);

#endif
