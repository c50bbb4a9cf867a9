/* What a file looked like just before it was read, so that a later save can be noticed. */
#ifndef PLATFORM_FILE_VERSION_H
#define PLATFORM_FILE_VERSION_H

#include <stdint.h>

#include "director/base/list.h"

enum file_state { FILE_WRITTEN, FILE_MISSING_OR_EMPTY, FILE_PIPE };

struct file_version {
    enum file_state state;
    uint64_t digest; /* see file_facts */
};

struct watched_file {
    struct file_version version;
    char path[];
};

struct file_version file_version(const char *path);
/* The list owns its entries.  */
void watched_files_add(struct list *watched, const char *path);

#endif
