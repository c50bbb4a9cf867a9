/* What has been learned of a player. pacing/learning.h has the model. */
#ifndef DIRECTOR_MODEL_LEARNING_STATE_H
#define DIRECTOR_MODEL_LEARNING_STATE_H

#include "director/base/list.h"
#include "director/base/record.h"
#include "director/base/text.h"

/* A correction to the config, as a logarithm. A variance of 0 means that nothing is known yet. */
struct estimate {
    double log_factor, variance;
};

enum rate_kind {
    RATE_HARM,      /* the share of defences that one enemy takes in a second of fighting */
    RATE_TOUGHNESS, /* the seconds that the player needs to kill it */
    RATE_KINDS
};

struct rate {
    struct estimate known;     /* before the fight that is on */
    double expected, observed; /* in that fight: by `known`, and in fact */
    struct estimate now;       /* from both; rebuilt for each decision */
};

/* What one archetype is to one player. */
struct cost {
    char archetype[NAME_SIZE];
    struct estimate estimate; /* multiplies its threat, to give its price in the budget */
    struct rate rates[RATE_KINDS];
    double usual; /* the log of the rates that its threat alone suggests */
    double speed_mps,
        strikes_at_m; /* how fast it closes in, and from how far it hurts; 0 until seen */
    bool has_struck;  /* until it has, strikes_at_m is only a bound */
    double met;       /* the threat of this kind that has come into the present fight */
    double exposed_s; /* the time that it has had the player in range in that fight */
    double worn_s;    /* the expected time for the damage done to it since the last decision */
};

/* The fight that is on, as evidence. */
struct fight_sample {
    double began_s;            /* 0 while there is none */
    double fought_s, worked_s; /* when anyone last fought the player, and an enemy was last hurt */
    double lost_before;        /* meters.lost at the last decision */
    double peak_size, peak_load;
    double beaten_size, helped_size; /* killed by the players, and by traps, allies or others */
    double log_scale_before;
    double work_s,
        unbooked_s; /* time spent fighting: all of it, and since an enemy was last hurt */
    double fired, offenses_before; /* shares of offensive resources */
};

struct learning {
    struct estimate scale, growth;
    struct list costs;
    int fights;
    double bias; /* the recent mean of how much harder fights were than expected, as a logarithm */
    double exposed_s, hits; /* lately: seconds in range of each enemy, and the hits taken */
    double lost, scatter;   /* lately: the defences lost, and the summed variance of that */
    double surplus;         /* the loss beyond what was expected, in the last moments */
    double reach_m;         /* how far away the player hurts enemies; 0 until seen */
    double fired_per_s, drain_per_s; /* offensive spending in a fight, and the same less pickups */
    double overshoot; /* corrects forecasts, as a logarithm, while fights keep peaking too high or
                         low */
    double
        margin; /* the share of defences that is left alone, since this player has died below it */
    bool credited; /* the game names this player in kills */
    struct fight_sample sample;

    struct estimate common[RATE_KINDS]; /* for an enemy of threat 1; rebuilt for each decision */
};

extern const struct record learning_record;

#endif
