/* The account of a replay, for a terminal. */
#ifndef CTL_RERUN_SHOW_H
#define CTL_RERUN_SHOW_H

#include "ctl/ctl.h"

void rerun_show(const struct ctl *ctl, const json_t *replay);

#endif
