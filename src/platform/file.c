#include "platform/file.h"

#include <errno.h>
#include <stdlib.h>

#include "director/base/alloc.h"

struct bytes file_read(const char *path, size_t most)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return (struct bytes){0};
    struct bytes bytes = {0};
    size_t room = 0;
    while (bytes.size == room && bytes.size <= most) {
        room = room ? room * 2 : 16384;
        bytes.data = alloc_resize(bytes.data, room + 1);
        bytes.size += fread(bytes.data + bytes.size, 1, room - bytes.size, file);
        bytes.data[bytes.size] = '\0';
    }
    int error = bytes.size > most ? EFBIG : 0;
    if (ferror(file))
        error = errno;
    fclose(file);
    if (!error)
        return bytes;
    free(bytes.data);
    errno = error;
    return (struct bytes){0};
}

bool file_exists(const char *path)
{
    return file_facts(path).kind != KIND_MISSING;
}
