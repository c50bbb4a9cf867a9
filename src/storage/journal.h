/* A journal's segment as a file. */
#ifndef STORAGE_JOURNAL_H
#define STORAGE_JOURNAL_H

#include "journal/segment.h"

struct journal_writer {
    int file;
    uint32_t length;
    uint32_t identity; /* the checksum of its state record, and so of the epoch */
    struct bytes last_frame;
};

/*
 * Takes an empty file. If either function fails, it sets errno, and the writer can only be closed.
 */
bool journal_begin(struct journal_writer *writer, int file);
bool journal_append(struct journal_writer *writer, struct journal_packer *packer,
                    const struct journal_record *record);
void journal_close(struct journal_writer *writer);
/* Whether the file's header names a later format than this release knows. */
bool journal_is_later(int file);
/* Reads a segment's identity. False if it cannot; errno is 0 then if the file is too short. */
bool journal_read_identity(int file, uint32_t *identity);
/* For a segment whose records have been put back up to this length. False sets errno. */
bool journal_raise_length(int file, uint32_t length);

#endif
