/* How a replay knows that it decides as the recorded play did. */
#ifndef JOURNAL_DIGEST_H
#define JOURNAL_DIGEST_H

#include "lib/session.h"

/* A checksum of the decisions that an input led to, given the last command id before it. */
uint32_t journal_digest(const struct session *session, int64_t issued_before);

#endif
