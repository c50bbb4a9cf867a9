#include "director/rules/learning.h"

#include "director/rules/rules.h"

static void check_learning(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    (void)rules;
    const struct learning_rules *learning = section;
    if (learning->min_scale > learning->max_scale &&
        findings_trust(findings, &learning->entry, "max_scale"))
        findings_error(findings, &learning->entry, "min_scale", "%g is above max_scale, %g",
                       learning->min_scale, learning->max_scale);
}

#define OWNER struct learning_rules
static const struct key learning_keys[] = {
    FLAG("enabled", enabled, true,
         "False sizes every fight by pacing.threat and the authored threats."),
    KEY("target_load", target_load, KEY_NUMBER,
        "In place of a story: the load that every fight should bring.", .min = 0.05, .max = 2),
    NUMBER("growth", growth, 1, 4, 2,
           "The first guess at the power of its size by which a fight's load grows."),
    NUMBER("min_scale", min_scale, 0.001, 1000, 0.1,
           "The least that learning multiplies pacing.threat by."),
    NUMBER("max_scale", max_scale, 0.001, 1000, 10,
           "The most that learning multiplies pacing.threat by."),
    NUMBER("max_cost_factor", max_cost_factor, 1, 100, 4,
           "An archetype's cost stays within this factor of its threat."),
    NUMBER("max_step", max_step, 1, 100, 3, "One fight changes the budget by at most this factor."),
    NUMBER("doubt", doubt, 0.001, 10, 0.6,
           "How far off pacing.threat may be for a new player, as a logarithm."),
    NUMBER("cost_doubt", cost_doubt, 0.001, 10, 0.4,
           "How far off an archetype's threat may be, as a logarithm."),
    NUMBER("drift", drift, 0, 10, 0.04,
           "How much a player may change from one fight to the next, as a logarithm."),
    NUMBER("noise", noise, 0.01, 10, 0.3,
           "How much the load differs by luck between two equal fights, as a logarithm."),
    {0},
};
const struct schema learning_schema = {
    .size = sizeof(OWNER), .keys = learning_keys, .check = check_learning};
#undef OWNER
