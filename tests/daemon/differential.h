/* Holds the frame reader to jansson. */
#ifndef TESTS_DAEMON_DIFFERENTIAL_H
#define TESTS_DAEMON_DIFFERENTIAL_H

#include <stddef.h>

enum comparison { READERS_AGREE, READERS_DIFFER, READERS_NOT_COMPARED };

/* Texts that jansson refuses, or that are nested past the reader's limit, are not compared. */
enum comparison compare_readers(const char *text, size_t size);

#endif
