/* Wanted against got: each fight of a player's group, judged as fidelity judges it. */
#ifndef TELEMETRY_HEIGHTS_H
#define TELEMETRY_HEIGHTS_H

#include "telemetry/fidelity.h"
#include "telemetry/sink.h"

/* One for each player. Zero it. */
struct heights {
    struct fight_judge judge;
    char group[WORD_SIZE];            /* when the last fight began */
    double began_time_s, last_time_s; /* of that fight, in game time */
};

extern const struct record heights_record;

/* Sends a `fight` record when a fight has ended, or when one is found to be missing. */
void heights_step(struct heights *heights, struct sink *sink, const struct player *player,
                  double step_s, const struct group_facts *facts);
/* For a player who left the frames as they died. */
void heights_note_death(struct heights *heights);
/* Ends the fight that is on, if any, because the level or the player's part in it does. */
void heights_cut(struct heights *heights, struct sink *sink, const char *player);
/* How the story accounts for a low load in the window that has just closed. */
enum trickle_cause heights_close_window(struct heights *heights);

#endif
