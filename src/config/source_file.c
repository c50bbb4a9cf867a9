/* The only part of config/ that reaches the file system. */
#include <errno.h>

#include "config/source.h"
#include "platform/file.h"
#include "platform/file_version.h"

bool source_file_exists(const char *path)
{
    enum file_kind kind = file_facts(path).kind;
    return kind == KIND_FILE || kind == KIND_STREAM;
}

void source_file_watch(struct list *watched, const char *path)
{
    if (watched)
        watched_files_add(watched, path);
}

struct bytes source_read_bytes(const char *file, struct problems *problems)
{
    struct bytes bytes = file_read(file, SOURCE_WITH_MESH_BYTES_MAX);
    if (!bytes.data)
        problems_add_at(problems, file, 0, "cannot be read: %s%s", strerror(errno),
                        errno == EFBIG ? " (a config may be 4 MiB, and a mesh 64 MiB)" : "");
    return bytes;
}
