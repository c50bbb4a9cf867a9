/* What the offline tools share: where the state folder is, and which stretch of play is meant. */
#ifndef CTL_COMMON_TIME_RANGE_H
#define CTL_COMMON_TIME_RANGE_H

#include "ctl/common/ctl.h"
#include "director/base/schema.h"
#include "platform/folder.h"

#define TIME_RANGE_FLAGS \
    {"state", "FOLDER", "the daemon's state folder (default: ask the daemon, else its default)"}, \
        {"epoch", "EPOCH", "only the play of this epoch; last means the latest"}, \
        {"from", "TIME", "from this game time, in seconds or as 12:30"}, \
    { \
        "to", "TIME", "until this game time" \
    }

/* False after a usage message. Without the flags, the span is all time. */
bool time_range_read(const struct ctl *ctl, struct span *span_s);
/* False after a message, if there is no such folder here. */
bool ctl_state_folder(struct ctl *ctl, char folder[FOLDER_PATH_SIZE]);

#endif
