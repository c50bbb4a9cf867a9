/* The keys that size the budget. */
#ifndef DIRECTOR_RULES_PACING_H
#define DIRECTOR_RULES_PACING_H

#include "director/base/schema.h"

struct pacing {
    struct entry entry;
    double threat, join_distance_m, grace_s, large_threat, spacing_s, starve_s, room_wait_s,
        stuck_s;
    double caution, recover_s, outrun_s, spare_s, skirmish_below, climax_from;
    double feud_distance_m, busy_share, ally_share;
    struct span top_ups, top_up_gap_s;
    double mercy_below, death_mercy, death_mercy_s, rout_load, rout_lead_s, rout_defenses;
};

extern const struct schema pacing_schema;

#endif
