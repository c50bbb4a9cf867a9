/* The worst moments of some plays, each with what made it. */
#ifndef CTL_REPORT_MOMENTS_H
#define CTL_REPORT_MOMENTS_H

#include "ctl/report/plays.h"

/* The worst first. With a place, only the fights there. */
json_t *moments_write(const struct list *plays, const char *place);

#endif
