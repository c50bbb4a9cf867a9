/*
 * The shared libraries in this process. Loading one maps most of its symbol tables and much of its
 * code, though little of that may be used again.
 */
#ifndef DAEMON_LIBRARIES_H
#define DAEMON_LIBRARIES_H

#include <stddef.h>

size_t libraries_count(void);
/*
 * Unmaps the read-only pages of all but the first `kept` that were loaded. The kernel maps again
 * those that are used. Does nothing but on Linux.
 */
void libraries_shed_pages(size_t kept);

#endif
