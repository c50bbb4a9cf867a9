/*
 * Keeps the blocks that jansson and libevent free after one request, for the next. With hundreds of
 * worlds in the heap, malloc would find each of a request's 150 blocks in memory that has gone
 * cold.
 */
#ifndef DAEMON_RECYCLER_H
#define DAEMON_RECYCLER_H

#include <stddef.h>

/* Serves the calling thread. The blocks remain malloc's, so free takes any of them. */
void recycler_start(void);
/* Keeps enough for a backlog from this many, which is when malloc can least be afforded. */
void recycler_expect(size_t worlds);

#endif
