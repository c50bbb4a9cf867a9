/* Threat, intensity and tension, after Daniel Brewer's model for Warframe. */
#ifndef DIRECTOR_PACING_METERS_H
#define DIRECTOR_PACING_METERS_H

#include "director/base/record.h"
#include "director/base/schema.h"

struct npc;
struct player;
struct world;

struct meter_rules {
    struct entry entry;
    double idle_weight, alert_weight, half_distance_m, range_m, unknown_threat;
    double intensity_gain, offensive_weight, presence_threat, fight_decay_s, decay_s, hold_s;
    double tension_threat, tension_rise_s, tension_release_s, tension_fade_s;
    double load_window_s;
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

extern const struct schema meter_schema;
extern const struct record meters_record;

void meters_update(struct world *world, struct player *player, double elapsed_s);

/* The share of defences lost to enemies since this moment, within the load's window. */
double meters_lost_since(const struct meters *meters, double moment_s);

/* One NPC's part of the threat to a player. */
double meters_threat_from(struct world *world, const struct player *player, const struct npc *npc);

#endif
