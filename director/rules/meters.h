/* The keys by which threat, intensity and tension are measured. */
#ifndef DIRECTOR_RULES_METERS_H
#define DIRECTOR_RULES_METERS_H

#include "director/base/schema.h"

struct meter_rules {
    struct entry entry;
    double idle_weight, alert_weight, half_distance_m, range_m, unknown_threat;
    double intensity_gain, offensive_weight, presence_threat, fight_decay_s, decay_s, hold_s;
    double tension_threat, tension_rise_s, tension_release_s, tension_fade_s;
    double load_window_s;
};

extern const struct schema meter_schema;

#endif
