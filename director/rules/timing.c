#include "director/rules/timing.h"

#define OWNER struct retry_rules
static const struct key retry_keys[] = {
    NUMBER("first_s", first_s, 0, DAY_S, 1,
           "A spawner's wait after a failure. It doubles with each further failure."),
    NUMBER("max_s", max_s, 0, DAY_S, 20, "The longest that a spawner waits after failures."),
    NUMBER("report_s", report_s, 0, 60, 1,
           "How long past its expiry a spawn keeps its share, to be reported."),
    NUMBER("remember_s", remember_s, 0, DAY_S, 300,
           "How long an NPC that is missing is still known as the director's, should it turn up."),
    {0},
};
const struct schema retry_schema = {.size = sizeof(OWNER), .keys = retry_keys};
#undef OWNER

#define OWNER struct timing
static const struct key timing_keys[] = {
    NUMBER("decide_every_s", decide_every_s, 0.05, 10, 0.5,
           "The game time between decisions. Meters are updated on every frame."),
    NUMBER("max_step_s", max_step_s, 0.1, 3600, 5,
           "A longer gap between frames moves timers on by this much."),
    NUMBER("command_life_s", command_life_s, 0.1, 3600, 5,
           "How long a spawn, despawn, transform or order lives."),
    NUMBER("cue_life_s", cue_life_s, 0.1, 3600, 10, "How long a cue lives."),
    NUMBER("override_s", override_s, 1, DAY_S, 300,
           "How long an override lasts if it gives no duration_s."),
    {0},
};
const struct schema timing_schema = {.size = sizeof(OWNER), .keys = timing_keys};
#undef OWNER
