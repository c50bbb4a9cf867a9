#include "platform/file.h"

#include <errno.h>
#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/text.h"
#include "platform/folder.h"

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

static bool fill(int file, struct bytes content)
{
    return bytes_write_at(file, content.data, content.size, 0) &&
           file_truncate(file, content.size) && file_sync(file);
}

bool file_rewrite(const char *path, struct bytes before, struct bytes after)
{
    char spare_path[FOLDER_PATH_SIZE];
    TEXT_FORMAT(spare_path, "%s.before", path);
    int file = file_open(path, OPEN_TO_UPDATE);
    if (file < 0)
        return false;
    int spare = file_open(spare_path, OPEN_EMPTIED);
    bool is_kept = spare >= 0 && file_close(spare, fill(spare, before));
    bool is_written = is_kept && fill(file, after);
    int error = errno;
    if (is_written || !is_kept || fill(file, before))
        file_remove(spare_path);
    errno = error;
    return file_close(file, is_written);
}

bool file_exists(const char *path)
{
    return file_facts(path).kind != KIND_MISSING;
}
