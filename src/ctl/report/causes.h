/* What made a moment, in sentences that each name the config key to look at. */
#ifndef CTL_REPORT_CAUSES_H
#define CTL_REPORT_CAUSES_H

#include "ctl/report/plays.h"

struct inquiry {
    const struct play *play;
    const struct track *track;
    const char *player;
    struct span span_s;
    json_t *encounters, *causes; /* lists to fill: ids, and objects of `text` and `key` */
    bool as_asked;               /* set if the moment was at the height that the story gave it */
};

/* `episode` may be NULL. */
void causes_of_pressure(struct inquiry *inquiry, const struct episode *episode);
void causes_of_quiet(struct inquiry *inquiry, const json_t *window);

#endif
