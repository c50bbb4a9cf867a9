/* The simulated game's combat figures and player models. All of them are data. */
#ifndef SIM_GAME_PARAMS_H
#define SIM_GAME_PARAMS_H

#include "config/problems.h"
#include "director/rules/content.h"

struct player_params {
    struct entry entry;
    double walk_mps, run_mps, vehicle_mps, range_m;
    double regen_delay_s, regen_share_per_s, ammo_share_per_s, respawn_s;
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
    bool ruthless;
};

struct game_params {
    struct entry entry;
    struct player_params player;
    struct body enemy;
    struct list archetypes, skills, styles, signals;
    double health_power, damage_power, shots_per_s, hit_chance, notice_m, lose_m;
    double incident_every_s, day_s;
    struct arena arena;
};

extern const struct schema game_params_schema;

/* The built-in figures, under those of `file` if it is not NULL. NULL after an error. */
struct game_params *game_params_load(const char *file, struct problems *problems);
void game_params_free(struct game_params *params);

struct body game_params_body(const struct game_params *params, const struct archetype *archetype);

#endif
