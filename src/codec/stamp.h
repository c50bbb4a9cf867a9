/* What a file looked like just before it was read, so that a later save can be noticed. */
#ifndef CODEC_STAMP_H
#define CODEC_STAMP_H

#include <stdint.h>

#include "director/base/list.h"

enum file_state { FILE_WRITTEN, FILE_MISSING_OR_EMPTY, FILE_PIPE };

struct look {
    enum file_state state;
    uint64_t digest; /* changes with any save, and when a link on the path is turned elsewhere */
};

struct file_stamp {
    struct look look;
    char path[];
};

struct look file_look(const char *path);
/* The list owns its stamps. A NULL list notes nothing. */
void stamps_add(struct list *stamps, const char *path);

#endif
