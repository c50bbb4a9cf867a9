/* A player's meters. pacing/meters.c moves them. */
#ifndef DIRECTOR_MODEL_METER_STATE_H
#define DIRECTOR_MODEL_METER_STATE_H

#include "director/base/list.h"
#include "director/base/record.h"

struct loss {
    double at_s, share;
};

struct meters {
    double threat, intensity, tension;
    double load;        /* the share of defences lost to enemies within load_window_s */
    double lost;        /* the same, summed for all time */
    double spent_s;     /* when anything was last spent against a threat */
    struct list losses; /* what makes up the load */
    bool under_attack;
};

/* What a player spent in one frame, as shares of the summed maxima. */
struct spending {
    double defensive, offensive;
    bool blamed; /* a damage event named an NPC */
};

extern const struct record meters_record;

#endif
