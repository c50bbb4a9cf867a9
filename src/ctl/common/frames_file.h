/* A file of frames, one on each line. */
#ifndef CTL_COMMON_FRAMES_FILE_H
#define CTL_COMMON_FRAMES_FILE_H

#include "ctl/common/ctl.h"

struct frames_file {
    const char *name;
    FILE *in;
    /* The frame that was read last. */
    char *line;
    size_t length, room;
    long number;
    bool begun, failed;
};

/* "-" is standard input. False after a message. */
bool frames_file_open(struct frames_file *file, const char *name);
/* False at the end, and after a message if the file is of another kind. */
bool frames_file_next(struct frames_file *file);
/* Reports that the last frame was refused. */
void frames_file_blame(struct frames_file *file, const char *message);
/* Whether all went well. */
bool frames_file_close(struct frames_file *file);

#endif
