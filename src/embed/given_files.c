/* In place of config/source_file.c: the only files are those that the host has handed over. */
#include <stdlib.h>

#include "config/source.h"
#include "embed/call.h"

static const director_file *find_file(const char *name)
{
    const struct call *call = call_current();
    for (size_t i = 0; i < call->file_count; i++)
        if (text_equal(call->files[i].name, name))
            return &call->files[i];
    return NULL;
}

bool source_file_exists(const char *path)
{
    return find_file(path) != NULL;
}

void source_file_watch(struct list *watched, const char *path)
{
    (void)watched;
    (void)path;
}

struct bytes source_read_bytes(const char *file, struct problems *problems)
{
    const director_file *found = find_file(file);
    if (!found || found->size > SOURCE_WITH_MESH_BYTES_MAX) {
        problems_add_at(problems, file, 0, "%s",
                        found ? "is too large: a config may be 4 MiB, and a mesh 64 MiB"
                              : "is neither a preset nor one of the files that were given");
        return (struct bytes){0};
    }
    struct bytes copy = {alloc_zeroed(found->size + 1), found->size};
    if (copy.size)
        memcpy(copy.data, found->data, copy.size);
    return copy;
}
