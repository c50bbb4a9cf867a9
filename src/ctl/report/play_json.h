/* A play as the report's page and `report --json` are given it. */
#ifndef CTL_REPORT_PLAY_JSON_H
#define CTL_REPORT_PLAY_JSON_H

#include "ctl/report/plays.h"
#include "telemetry/fidelity.h"

/* What the score and fidelity are worked out from. Start with zeroes. */
struct scores {
    struct tally tally;
    int fights[FIGHT_OUTCOMES], missing;
};

json_t *scores_write(const struct scores *scores);
/* Also adds the play to `of_all`. */
json_t *play_write(const struct play *play, struct scores *of_all);

#endif
