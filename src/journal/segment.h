/*
 * The file format of a journal's segment: a header, and then records.
 *
 *   header   "DIRECTOR", format, committed length
 *   record   kind (1 byte), packed size, digest, checksum, packed body
 *
 * Numbers are as in binary.h. A body is packed with zstd, and a frame against the frame
 * before it. Since format 2, a frame may be a patch of that frame instead, with the kind 'p'.
 *
 * The length is raised after each record and before its request is answered, which tells a write
 * that a kill cut short (past the length: nobody knows of it) from a tail that was lost (short of
 * it).
 *
 * The library's host only appends, so there the length is SEGMENT_LENGTH_OPEN. Such a segment runs
 * to the next header or the end of the file, and holds its meshes itself.
 */
#ifndef JOURNAL_SEGMENT_H
#define JOURNAL_SEGMENT_H

#include <stdbool.h>
#include <stdint.h>
#include <zstd.h>

#include "json/pack.h"

enum { JOURNAL_FORMAT = 2, JOURNAL_BODY_BYTES_MAX = 256 << 20 };
enum { SEGMENT_AT_FORMAT = 8, SEGMENT_AT_LENGTH = 12, SEGMENT_HEADER_SIZE = 16 };
enum { RECORD_AT_PACKED_SIZE = 1, RECORD_AT_DIGEST = 5, RECORD_AT_CHECKSUM = 9 };
enum { RECORD_HEAD_SIZE = 13 };
#define SEGMENT_LENGTH_OPEN UINT32_MAX

/* A segment begins with a config and a state, so that it can be replayed on its own. */
enum journal_kind {
    JOURNAL_CONFIG = 'c', /* the effective config */
    JOURNAL_STATE = 's',  /* a snapshot, which holds the seed */
    JOURNAL_FRAME = 'f',  /* these three are a request's body; see recorder_note_map */
    JOURNAL_OVERRIDE = 'o',
    JOURNAL_MAP = 'm',
    JOURNAL_MESH = 'n',  /* the encoding of the mesh that the next record names */
    JOURNAL_END = 'e',   /* why the world left memory: an enum world_standing */
    JOURNAL_PATCH = 'p', /* only in the file: it is written and read as JOURNAL_FRAME */
};

struct journal_record {
    enum journal_kind kind;
    uint32_t digest; /* of the decisions that it led to; see digest.h */
    const char *body;
    size_t size;
};

/* Working memory, which any number of writers on one thread may share. Zero it. */
struct journal_packer {
    ZSTD_CCtx *context;
    struct bytes room;
};

void journal_packer_free(struct journal_packer *packer);

void journal_write_header(unsigned char header[SEGMENT_HEADER_SIZE], uint32_t length);
/* The format that a header names, or 0 if it is no header. */
uint32_t journal_format_of(const unsigned char header[SEGMENT_AT_LENGTH]);
/*
 * The whole record, in the packer's room. `last_frame` is the segment's: it starts zeroed, is kept
 * up to date here, and is the caller's to free.
 */
struct bytes journal_pack(struct journal_packer *packer, const struct journal_record *record,
                          struct bytes *last_frame);
/* Of the record that was packed last. That of a state is a checkpoint, which unpack_json reads. */
struct bytes journal_copy_packed_body(const struct journal_packer *packer);

struct journal_reader {
    const unsigned char *data;
    size_t offset, size, length;
    const char *damage; /* why reading ended early; NULL if it has not */
    ZSTD_DCtx *context;
    struct bytes last_frame, body;
};

/* How many of the bytes belong to the first segment in them. */
size_t journal_segment_size(const char *data, size_t size);
/* The bytes must outlive the reader. */
void journal_read_open(struct journal_reader *reader, const char *data, size_t size);
/* False at the end, or at damage. The body ends with a NUL, and is good until the next call. */
bool journal_read(struct journal_reader *reader, struct journal_record *record);
void journal_read_close(struct journal_reader *reader);

#endif
