/* The worst moments of some plays, each with what made it. */
#ifndef CTL_REPORT_MOMENTS_H
#define CTL_REPORT_MOMENTS_H

#include "ctl/report/plays.h"

/* Appends every moment of a play that has been read, as JSON. `index` is its place in the report.
 */
void moments_add(struct list *moments, const struct play *play, size_t index);
/* Empties the list into an array, the worst first. */
json_t *moments_rank(struct list *moments);

#endif
