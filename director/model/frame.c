#include "director/model/frame.h"

const char *const life_words[] = {"alive", "downed", "dead", "spectating", NULL};
const char *const alertness_words[] = {"idle", "alert", "combat", NULL};
const char *const event_words[] = {
    "crime",       "killed",       "damage", "player_died", "spawn_failed", "command_failed",
    "gone",        "incident",     "signal", "door",        "picked_up",    "encounter_ended",
    "neutralized", "time_skipped", NULL,
};
