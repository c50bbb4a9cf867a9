#include "journal/segment.h"

#include <stdlib.h>
#include <string.h>

#include "director/base/alloc.h"
#include "journal/patch.h"
#include "util/binary.h"

enum { COMPRESSION_LEVEL = 1 };
/* A larger frame is not kept to pack the next against. This is part of the format. */
enum { REFERENCE_BYTES_MAX = 256 << 10 };
/* A patch is used if the frame is this many times its size. Otherwise zstd is used. */
enum { PATCH_RATIO_MIN = 6 };
/* Spare room saves a reallocation each time that a frame is a little larger. */
enum { ROOM_GRAIN_MASK = 1023 };

static const char MAGIC[SEGMENT_AT_FORMAT] = {'D', 'I', 'R', 'E', 'C', 'T', 'O', 'R'};

static uint32_t checksum_of(const unsigned char *head, size_t packed_size)
{
    return binary_mix(binary_mix(1, head, RECORD_AT_CHECKSUM), head + RECORD_HEAD_SIZE,
                      packed_size);
}

static void keep_if_frame(struct bytes *last_frame, const struct journal_record *record)
{
    if (record->kind != JOURNAL_FRAME)
        return;
    last_frame->size = record->size <= REFERENCE_BYTES_MAX ? record->size : 0;
    last_frame->data = alloc_resize(last_frame->data, last_frame->size | ROOM_GRAIN_MASK);
    if (last_frame->size)
        memcpy(last_frame->data, record->body, last_frame->size);
}

void journal_write_header(unsigned char header[SEGMENT_HEADER_SIZE], uint32_t length)
{
    memcpy(header, MAGIC, sizeof MAGIC);
    binary_put(header + SEGMENT_AT_FORMAT, JOURNAL_FORMAT);
    binary_put(header + SEGMENT_AT_LENGTH, length);
}

uint32_t journal_format_of(const unsigned char header[SEGMENT_AT_LENGTH])
{
    return memcmp(header, MAGIC, sizeof MAGIC) == 0 ? binary_get(header + SEGMENT_AT_FORMAT) : 0;
}

static size_t compress(struct journal_packer *packer, const struct journal_record *record,
                       struct bytes reference, struct bytes room)
{
    if (!packer->context && !(packer->context = ZSTD_createCCtx()))
        abort();
    ZSTD_CCtx_setParameter(packer->context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    /* A state is also stored alone, where no record's checksum covers it. */
    ZSTD_CCtx_setParameter(packer->context, ZSTD_c_checksumFlag, record->kind == JOURNAL_STATE);
    ZSTD_CCtx_refPrefix(packer->context, reference.data, reference.size);
    size_t size = ZSTD_compress2(packer->context, room.data, room.size, record->body, record->size);
    if (ZSTD_isError(size))
        abort(); /* the buffer is large enough, so only memory can have run out */
    return size;
}

struct bytes journal_pack(struct journal_packer *packer, const struct journal_record *record,
                          struct bytes *last_frame)
{
    struct bytes reference = record->kind == JOURNAL_FRAME ? *last_frame : (struct bytes){0};
    size_t bound = ZSTD_compressBound(record->size);
    if (packer->room.size < RECORD_HEAD_SIZE + bound) {
        packer->room.size = RECORD_HEAD_SIZE + bound;
        packer->room.data = alloc_resize(packer->room.data, packer->room.size);
    }
    unsigned char *head = (unsigned char *)packer->room.data;
    char *packed = packer->room.data + RECORD_HEAD_SIZE;
    size_t packed_size = 0;
    if (record->size <= REFERENCE_BYTES_MAX)
        packed_size = patch_make(reference, record->body, record->size,
                                 (struct bytes){packed, record->size / PATCH_RATIO_MIN});
    head[0] = (unsigned char)(packed_size ? JOURNAL_PATCH : record->kind);
    if (!packed_size)
        packed_size = compress(packer, record, reference, (struct bytes){packed, bound});
    binary_put(head + RECORD_AT_PACKED_SIZE, (uint32_t)packed_size);
    binary_put(head + RECORD_AT_DIGEST, record->digest);
    binary_put(head + RECORD_AT_CHECKSUM, checksum_of(head, packed_size));
    keep_if_frame(last_frame, record);
    return (struct bytes){packer->room.data, RECORD_HEAD_SIZE + packed_size};
}

struct bytes journal_copy_packed_body(const struct journal_packer *packer)
{
    const unsigned char *head = (const unsigned char *)packer->room.data;
    size_t size = binary_get(head + RECORD_AT_PACKED_SIZE);
    return (struct bytes){memcpy(alloc_resize(NULL, size), head + RECORD_HEAD_SIZE, size), size};
}

void journal_packer_free(struct journal_packer *packer)
{
    ZSTD_freeCCtx(packer->context);
    free(packer->room.data);
    *packer = (struct journal_packer){0};
}

size_t journal_segment_size(const char *data, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)data;
    if (size < SEGMENT_HEADER_SIZE || binary_get(bytes + SEGMENT_AT_LENGTH) != SEGMENT_LENGTH_OPEN)
        return size;
    for (uint64_t at = SEGMENT_HEADER_SIZE; at + RECORD_HEAD_SIZE <= size;
         at += (uint64_t)RECORD_HEAD_SIZE + binary_get(bytes + at + RECORD_AT_PACKED_SIZE))
        if (journal_format_of(bytes + at))
            return (size_t)at;
    return size;
}

void journal_read_open(struct journal_reader *reader, const char *data, size_t size)
{
    *reader = (struct journal_reader){.data = (const unsigned char *)data,
                                      .offset = SEGMENT_HEADER_SIZE,
                                      .size = size,
                                      .context = ZSTD_createDCtx()};
    if (!reader->context)
        abort();
    if (size < SEGMENT_HEADER_SIZE || !journal_format_of(reader->data))
        reader->damage = "has a damaged header";
    else if (journal_format_of(reader->data) > JOURNAL_FORMAT)
        reader->damage = "is in the format of a later release";
    else
        reader->length = binary_get(reader->data + SEGMENT_AT_LENGTH);
    if (reader->length == SEGMENT_LENGTH_OPEN)
        reader->length = journal_segment_size(data, size);
}

static bool unpack_patch(struct journal_reader *reader, const char *patch, size_t patch_size)
{
    struct bytes *body = &reader->body;
    *body = (struct bytes){alloc_resize(body->data, REFERENCE_BYTES_MAX + 1), REFERENCE_BYTES_MAX};
    body->size = patch_apply(reader->last_frame, patch, patch_size, *body);
    body->data[body->size] = '\0';
    return body->size > 0;
}

static bool unpack(struct journal_reader *reader, const unsigned char *head, size_t packed_size)
{
    const unsigned char *packed = head + RECORD_HEAD_SIZE;
    if (binary_get(head + RECORD_AT_CHECKSUM) != checksum_of(head, packed_size))
        return false;
    if (head[0] == JOURNAL_PATCH)
        return unpack_patch(reader, (const char *)packed, packed_size);
    /* The values for "unknown" and "error" are above the bound too. */
    unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size);
    if (size > JOURNAL_BODY_BYTES_MAX)
        return false;
    reader->body = (struct bytes){alloc_resize(reader->body.data, size + 1), size};
    reader->body.data[size] = '\0';
    if (head[0] == JOURNAL_FRAME)
        ZSTD_DCtx_refPrefix(reader->context, reader->last_frame.data, reader->last_frame.size);
    return ZSTD_decompressDCtx(reader->context, reader->body.data, size, packed, packed_size) ==
           size;
}

bool journal_read(struct journal_reader *reader, struct journal_record *record)
{
    if (reader->damage || reader->offset == reader->length)
        return false;
    const unsigned char *head = reader->data + reader->offset;
    size_t left = reader->size - reader->offset;
    size_t packed_size = left < RECORD_HEAD_SIZE ? 0 : binary_get(head + RECORD_AT_PACKED_SIZE);
    if (left < RECORD_HEAD_SIZE + packed_size)
        reader->damage = "has a torn tail";
    else if (reader->offset + RECORD_HEAD_SIZE + packed_size > reader->length ||
             !unpack(reader, head, packed_size))
        reader->damage = "has a damaged record";
    if (reader->damage)
        return false;
    enum journal_kind kind = head[0] == JOURNAL_PATCH ? JOURNAL_FRAME : (enum journal_kind)head[0];
    *record = (struct journal_record){kind, binary_get(head + RECORD_AT_DIGEST), reader->body.data,
                                      reader->body.size};
    reader->offset += RECORD_HEAD_SIZE + packed_size;
    keep_if_frame(&reader->last_frame, record);
    return true;
}

void journal_read_close(struct journal_reader *reader)
{
    ZSTD_freeDCtx(reader->context);
    free(reader->last_frame.data);
    free(reader->body.data);
}
