#include "storage/journal.h"

#include <errno.h>
#include <stdlib.h>

#include "platform/file.h"
#include "util/binary.h"

bool journal_begin(struct journal_writer *writer, int file)
{
    *writer = (struct journal_writer){.file = file, .length = SEGMENT_HEADER_SIZE};
    unsigned char header[SEGMENT_HEADER_SIZE];
    journal_write_header(header, SEGMENT_HEADER_SIZE);
    return bytes_write_at(file, header, sizeof header, 0);
}

static bool write_length(int file, uint32_t length)
{
    unsigned char bytes[4];
    binary_put(bytes, length);
    return bytes_write_at(file, bytes, sizeof bytes, SEGMENT_AT_LENGTH);
}

bool journal_is_later(int file)
{
    unsigned char header[SEGMENT_AT_LENGTH];
    return file_read_at(file, header, sizeof header, 0) == sizeof header &&
           journal_format_of(header) > JOURNAL_FORMAT;
}

bool journal_read_identity(int file, uint32_t *identity)
{
    unsigned char head[RECORD_HEAD_SIZE];
    errno = 0;
    if (file_read_at(file, head, sizeof head, SEGMENT_HEADER_SIZE) != sizeof head)
        return false;
    size_t second =
        (size_t)binary_get(head + RECORD_AT_PACKED_SIZE) + SEGMENT_HEADER_SIZE + RECORD_HEAD_SIZE;
    if (file_read_at(file, head, sizeof head, second) != sizeof head)
        return false;
    *identity = binary_get(head + RECORD_AT_CHECKSUM);
    return true;
}

bool journal_raise_length(int file, uint32_t length)
{
    unsigned char bytes[4] = {0};
    return file_read_at(file, bytes, sizeof bytes, SEGMENT_AT_LENGTH) >= 0 &&
           (binary_get(bytes) >= length || write_length(file, length));
}

bool journal_append(struct journal_writer *writer, struct journal_packer *packer,
                    const struct journal_record *record)
{
    size_t size = journal_pack(packer, record, &writer->last_frame).size;
    if (record->size > JOURNAL_BODY_BYTES_MAX || size > UINT32_MAX - writer->length) {
        errno = EFBIG;
        return false;
    }
    if (!bytes_write_at(writer->file, packer->room.data, size, writer->length) ||
        !write_length(writer->file, writer->length + (uint32_t)size))
        return false;
    writer->length += (uint32_t)size;
    if (record->kind == JOURNAL_STATE)
        writer->identity = binary_get((unsigned char *)packer->room.data + RECORD_AT_CHECKSUM);
    return true;
}

void journal_close(struct journal_writer *writer)
{
    if (writer->length)
        file_close(writer->file, true);
    free(writer->last_frame.data);
    *writer = (struct journal_writer){0};
}
