#include "platform/file_version.h"

#include <string.h>

#include "platform/file.h"

struct file_version file_version(const char *path)
{
    struct file_facts facts = file_facts(path);
    if (facts.kind == KIND_STREAM)
        return (struct file_version){.state = FILE_PIPE};
    if (facts.kind != KIND_FILE)
        return (struct file_version){.state = FILE_MISSING_OR_EMPTY};
    return (struct file_version){facts.bytes > 0 ? FILE_WRITTEN : FILE_MISSING_OR_EMPTY,
                                 facts.digest};
}

void watched_files_add(struct list *watched, const char *path)
{
    size_t size = strlen(path) + 1;
    struct watched_file *file = list_add(watched, sizeof *file + size);
    file->version = file_version(path);
    memcpy(file->path, path, size);
}
