#include "director/rules/meters.h"

#define OWNER struct meter_rules
static const struct key meter_keys[] = {
    NUMBER("idle_weight", idle_weight, 0, 1, 0.35,
           "What an idle enemy counts for, where a fighting one is 1."),
    NUMBER("alert_weight", alert_weight, 0, 1, 0.7, "What an alert enemy counts for."),
    NUMBER("half_distance_m", half_distance_m, 0.1, FAR_M, 30,
           "The distance at which an enemy counts about half."),
    NUMBER("range_m", range_m, 1, FAR_M, 150, "The distance at which an enemy counts for nothing."),
    NUMBER("unknown_threat", unknown_threat, 0, 100000, 1,
           "The threat of a fighting NPC of unknown archetype."),
    NUMBER("intensity_gain", intensity_gain, 0, 100, 2.4, "How fast spending raises intensity."),
    NUMBER("offensive_weight", offensive_weight, 0, 10, 0.3,
           "What offensive spending counts for beside defensive."),
    NUMBER("presence_threat", presence_threat, 0.001, 1000, 0.3,
           "The threat at which spending counts half, while nobody attacks."),
    NUMBER("fight_decay_s", fight_decay_s, 0.1, DAY_S, 25,
           "Intensity's time constant during a fight."),
    NUMBER("decay_s", decay_s, 0.1, DAY_S, 8, "Intensity's time constant once the fight is over."),
    NUMBER("hold_s", hold_s, 0, DAY_S, 2, "How long after spending the fight still counts as on."),
    NUMBER("tension_threat", tension_threat, 0.001, 1000, 1.5,
           "The threat at which tension tends to about 0.63."),
    NUMBER("tension_rise_s", tension_rise_s, 0.1, DAY_S, 8,
           "Tension's time constant while it rises."),
    NUMBER("tension_release_s", tension_release_s, 0.1, DAY_S, 20,
           "Tension's time constant while a fight releases it."),
    NUMBER("tension_fade_s", tension_fade_s, 0.1, DAY_S, 20,
           "Tension's time constant when the threat goes."),
    NUMBER("load_window_s", load_window_s, 1, 120, 15,
           "Load is the share of defences lost in this time."),
    {0},
};
const struct schema meter_schema = {.size = sizeof(OWNER), .keys = meter_keys};
#undef OWNER
