/* A file that a command writes. It takes its name only when it is whole. */
#ifndef CTL_COMMON_OUTFILE_H
#define CTL_COMMON_OUTFILE_H

#include "ctl/common/ctl.h"
#include "platform/folder.h"

struct outfile {
    FILE *stream;
    const char *name;
    char draft[FOLDER_PATH_SIZE]; /* empty where there is none, as for a pipe */
};

/* NULL or "-" is standard output. False after a message. */
bool outfile_open(struct outfile *file, const char *name);
/* Unless `keep` is true and all was written, what had the name before stays. */
bool outfile_close(struct outfile *file, bool keep);
/* To a FILE, as a json_dump_callback_t. */
int outfile_append(const char *data, size_t size, void *stream);
void outfile_put_line(FILE *stream, const json_t *json);

#endif
