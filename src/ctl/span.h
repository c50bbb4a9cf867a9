/* What the offline tools share: where the state folder is, and which stretch of play is meant. */
#ifndef CTL_SPAN_H
#define CTL_SPAN_H

#include "ctl/ctl.h"
#include "director/base/schema.h"
#include "engine/folder.h"

#define SPAN_FLAGS \
    {"state", "FOLDER", "the daemon's state folder (default: ask the daemon, else its default)"}, \
        {"epoch", "EPOCH", "only the play of this epoch; last means the latest"}, \
        {"from", "TIME", "from this game time, in seconds or as 12:30"}, \
    { \
        "to", "TIME", "until this game time" \
    }

/* False after a usage message. Without the flags, the span is all time. */
bool span_read(const struct ctl *ctl, struct span *span_s);
/* False after a message, if there is no such folder here. */
bool span_state_folder(struct ctl *ctl, char folder[FOLDER_PATH_SIZE]);

#endif
