/* The tables that `simulate` prints. */
#ifndef CTL_SIMULATE_TRIAL_SHOW_H
#define CTL_SIMULATE_TRIAL_SHOW_H

#include "ctl/common/ctl.h"

void trial_show(const struct ctl *ctl, const json_t *report);

#endif
