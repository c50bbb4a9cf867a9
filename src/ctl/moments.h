/* The worst moments of some plays, each with what made it. */
#ifndef CTL_MOMENTS_H
#define CTL_MOMENTS_H

#include "ctl/plays.h"

/* The worst first. With a place, only the fights there. */
json_t *moments_write(const struct list *plays, const char *place);

#endif
