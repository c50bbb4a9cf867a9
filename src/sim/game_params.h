/* The simulated game's combat figures and player models. All of them are data. */
#ifndef SIM_GAME_PARAMS_H
#define SIM_GAME_PARAMS_H

#include "director/rules/content.h"

struct player_params {
    struct entry entry;
    double walk_mps, run_mps, vehicle_mps, range_m;
    double regen_delay_s, regen_share_per_s, ammo_share_per_s, respawn_s;
    double ammo_drop_share, unarmed_damage_share, unarmed_range_m;
    double item_notice_m, needs_item_below;
};

/* In the list of archetypes, 0 means "as scaled from the common enemy". */
struct body {
    struct entry entry;
    double health, damage_per_s, speed_mps, range_m;
    bool flies;
};

struct skill {
    struct entry entry;
    double damage_per_s, hit_share;
};

struct play_style {
    struct entry entry;
    double crime_every_s, raid_share, drive_share, fly_share, noticed_share, lurk_s, retreat_below;
    double visit_share, defend_share;
    bool ruthless;
};

struct value_curve {
    struct entry entry;
    struct list points;
};

struct game_params {
    struct entry entry;
    struct player_params player;
    struct body enemy;
    struct list archetypes, skills, styles, signals, values;
    double health_power, damage_power, shots_per_s, hit_chance, notice_m, lose_m;
    double feud_damage_factor, incident_every_s, day_s, wealth_per_day;
    struct list games; /* the names of those that were laid over the standard figures */
    struct arena arena;
};

extern const struct schema game_params_schema;

void game_params_free(struct game_params *params);

struct body game_params_body(const struct game_params *params, const struct archetype *archetype);

#endif
