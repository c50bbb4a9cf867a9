/* The account of a replay, for a terminal. */
#ifndef CTL_REPLAY_PLAYBACK_SHOW_H
#define CTL_REPLAY_PLAYBACK_SHOW_H

#include "ctl/common/ctl.h"

void playback_show(const struct ctl *ctl, const json_t *replay);

#endif
