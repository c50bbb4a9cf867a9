/*
 * A simulated game. Players roam, commit crimes, fight, die and respawn; NPCs obey commands, close
 * in and shoot. It knows of a director only by frames out and commands in. The ground is flat and
 * open, unless it is given a level: see walls.h.
 */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "director/base/rng.h"
#include "director/model/npc.h"
#include "director/model/outbox.h"
#include "sim/arrivals.h"
#include "sim/chronicle.h"
#include "sim/encounters.h"
#include "sim/game_params.h"
#include "sim/items.h"
#include "sim/landmarks.h"
#include "sim/walls.h"

enum { PARTY_MAX = 4 };

struct sim_setup {
    const struct config *config;
    const struct game_params *params;
    const struct sim_level *level; /* NULL for open ground */
    enum telling tells;
    const struct skill *skills[PARTY_MAX]; /* one for each player */
    int players;
    const struct play_style *style;
    uint64_t seed;
    double difficulty;
    bool varied; /* the combat figures are drawn at random about the given ones */
    bool tour;   /* commits a crime early on, and then makes for the first site */
};

enum travel { TRAVEL_ON_FOOT, TRAVEL_RUNNING, TRAVEL_DRIVING, TRAVEL_FLYING };

struct sim_player {
    char id[WORD_SIZE];
    const struct skill *skill;
    struct vec pos, facing;
    struct walker walker;
    double levels[RESOURCES_MAX];
    bool dead, retreating;
    double respawn_s, hit_s, crime_s, lurked_s;
    int notoriety; /* the highest of its levels */
    int track_levels[TRACKS_MAX];
    struct scorer scorer;
    struct gauge gauge;
    struct player_facts facts; /* of this step */
};

struct sim_npc {
    char id[ID_SIZE];
    const struct archetype *archetype;
    const struct faction *faction;
    uint32_t tracks; /* a bit for each track of notoriety that names its faction */
    enum stance stance;
    struct body body;
    struct vec pos, goal;
    double health, strength, shot_s;
    enum alertness alertness;
    enum order_name order;
    double order_ends_s; /* 0 for never */
    struct sim_player *target;
    struct sim_player *leader; /* whom it follows */
    char rival[ID_SIZE];       /* the NPC that it fights, which comes before its target */
    bool sent, has_goal, riding, falling, rooted;
    bool awaited;         /* it was spawned to go for a player, and has not yet reached one */
    double floor_m;       /* the height that it falls to */
    double known_until_s; /* the party has seen it, and keeps it in mind until then */
    struct origin origin;
    struct sim_run *run; /* that it was spawned for; may be NULL */
    size_t last_fight;   /* the last that it took part in, counted from 1 */
    struct walker walker;
};

/* The party travels together, behind its first living player. */
struct trip {
    struct vec goal;
    enum travel travel;
    const struct landmark *site;
    int road_area; /* while following the map's roads: the area ahead, counted from 1 */
    double ends_s;
    char errand[NAME_SIZE]; /* the encounter that it goes to */
    double stay_s;          /* how long it has yet to wait there */
};

/* Factors on the figures; all 1 unless the setup is varied. */
struct variation {
    double health, damage, speed, range, regeneration;
};

struct sim {
    struct sim_setup setup;
    const struct rules *rules;
    struct landmarks landmarks;
    struct rng rng;
    struct variation variation;
    double time_s, incident_s;
    struct sim_player players[PARTY_MAX];
    struct list npcs, items, runs;
    struct trip trip;
    struct list cleared; /* landmarks */
    struct chronicle chronicle;
    struct supply_tally supplies;
    struct arrival_tally arrivals;
    struct router *router; /* NULL with no level */
    int64_t frames, handled;
    struct list events; /* since the last frame */
    bool frame_taken;
    struct arena lasting, passing;
};

struct sim *sim_new(const struct sim_setup *setup);
void sim_free(struct sim *sim);

/* Plays on for this long, in steps of its own. */
void sim_advance(struct sim *sim, double elapsed_s);
/* The frame for this moment. It lives until the next call of any of these. */
void sim_frame(struct sim *sim, struct frame *frame);
/* Makes a command take effect, unless it has expired or was handled already. True if it is new. */
bool sim_obey(struct sim *sim, const struct command *command);
/* The same for a command from elsewhere, which has no place in the order of ids. */
void sim_carry_out(struct sim *sim, const struct command *command);

/* NULL if there is none. */
struct sim_npc *sim_npc_named(const struct sim *sim, const char *id);

/* The rest is for the game's own files. */
struct event *sim_event(struct sim *sim, enum event_type type, const struct sim_player *player);
struct sim_player *sim_player_named(struct sim *sim, const char *id);
struct body sim_body(const struct sim *sim, const struct archetype *archetype);
double sim_wait_s(struct sim *sim, double mean_s);

void sim_player_start(struct sim *sim, struct sim_player *player, struct vec pos);
void sim_player_step(struct sim *sim, struct sim_player *player, double step_s);
/* As sim_walk. On a level, a player faces the way that the route takes. */
bool sim_player_walk(struct sim *sim, struct sim_player *player, struct vec goal, double step_m,
                     double keep_m);
void sim_player_hurt(struct sim *sim, struct sim_player *player, double damage);
double sim_player_defenses(const struct sim *sim, const struct sim_player *player);

void sim_trip_plan(struct sim *sim, const struct sim_player *leader);
/* Goes to the position of an encounter's cue, and waits there. */
void sim_trip_divert(struct sim *sim, const struct command *cue, enum travel travel, double stay_s);
void sim_trip_step(struct sim *sim, struct sim_player *player, double step_s);
/* A pilot who turns to fight on the way down goes on coming down. */
void sim_trip_land(const struct sim *sim, struct sim_player *player, double step_s);

void sim_npc_step(struct sim *sim, struct sim_npc *npc, double step_s);
/* Counts the NPC among the spawns that reached a player, if it is awaited. */
void sim_npc_arrive(struct sim *sim, struct sim_npc *npc);
/* Whether the player has a level that turns this NPC on them, if it is of the law. */
bool sim_npc_wants(const struct sim_npc *npc, const struct sim_player *player);
bool sim_npc_is_enemy(const struct sim_npc *npc, const struct sim_player *player);
/* Turns the NPC, and those beside it, on the player. */
void sim_npc_provoke(struct sim *sim, struct sim_npc *npc, struct sim_player *player);

/* Fights the NPC's rival, if it has or finds one. False if it has none. */
bool sim_feud_step(struct sim *sim, struct sim_npc *npc, double step_s);
/* Removes those whom other NPCs have killed. */
void sim_feud_bury(struct sim *sim);

#endif
