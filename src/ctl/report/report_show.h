/* What `report` says in the terminal. */
#ifndef CTL_REPORT_REPORT_SHOW_H
#define CTL_REPORT_REPORT_SHOW_H

#include <jansson.h>

/* `plays` needs only their figures, and none of their records. */
void report_show(const json_t *plays, const json_t *moments, const char *file);

#endif
