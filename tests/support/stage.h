/*
 * A scripted game, played through the real frame reader and engine. Its NPCs do only what the test
 * makes them do. Every command is audited against the protocol's promises as it arrives.
 *
 * Positions are the director's: metres, with z up.
 */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "engine/game.h"
#include "tests/support/check.h"

enum { STAGE_PLAYERS_MAX = 24 };

enum spawning { SPAWNS_APPEAR, SPAWNS_FAIL, SPAWNS_ARE_LOST };

struct actor {
    const char *id;
    struct vec pos, facing, velocity;
    double health, shield, ammo;
    bool absent;
    const char *extra; /* further keys, as a JSON object with ' for " */
    int notoriety;
};

struct extra {
    const char *id, *archetype, *state, *target;
    const char *spawner, *player, *encounter; /* from its spawn; "" for the game's own */
    struct vec pos;
    const char *extra;
    bool pending, dead; /* pending: commanded, and not in the game */
    double expires_s, born_s;
};

struct cued {
    struct command command;
    double time_s;
};

struct stage {
    struct config *config;
    struct game *game;
    double time_s, fps;
    enum spawning spawning;
    const char *frame_extra;
    struct actor players[STAGE_PLAYERS_MAX];
    int player_count;
    struct list npcs;     /* of struct extra */
    struct list commands; /* of struct cued: all so far */
    json_t *events, *reply;
    int64_t handled;
    void (*each_frame)(struct stage *stage);
    void *context;
};

/* `over` is laid over the city, as JSON keys with ' for ". The stage starts with player p0. */
struct stage *stage_city(const char *over);
/* The same, with only one of the city's spawners: "notoriety", "flashpoint", "ambient" or "". */
struct stage *stage_only(const char *spawner, const char *over);
/* A whole config. The stage is freed when the program ends. */
struct stage *stage_new(const char *config);
struct config *config_of(const char *text);

struct actor *stage_add_player(struct stage *stage, double x, double y);
struct extra *stage_add_npc(struct stage *stage, const char *archetype, double x, double y);
struct extra *stage_npc(const struct stage *stage, const char *id);
void stage_event(struct stage *stage, const char *json);
void stage_crime(struct stage *stage, const char *name);
void stage_kill(struct stage *stage, struct extra *npc);
/* Kills up to `most` living NPCs of this archetype, or of any if it is NULL. Returns how many. */
int stage_kill_some(struct stage *stage, const char *archetype, int most);
void stage_vanish(struct stage *stage, const struct extra *npc);

void stage_frame(struct stage *stage);
void stage_run(struct stage *stage, double seconds);
/* Fails the test if the condition does not hold within this much game time. */
#define RUN_UNTIL(stage, seconds, condition) \
    for (double until_s = (stage)->time_s + (seconds); !(condition); stage_run(stage, 0)) \
        if ((stage)->time_s > until_s) \
    FAIL("not within %g s: %s\n%s", (double)(seconds), #condition, stage_why(stage))

void stage_open(struct stage *stage, const char *body);
/* Returns the fault's message, or NULL if the override is taken. */
const char *stage_override(struct stage *stage, const char *body);
void stage_reload(struct stage *stage, const char *config);

/* A pattern such as "type=spawn spawner=ambient player=p0"; "player=" asks for none. */
int stage_count(const struct stage *stage, const char *pattern);
int stage_count_since(const struct stage *stage, double since_s, const char *pattern);
bool command_matches(const struct command *command, const char *pattern);
const struct cued *stage_last(const struct stage *stage, const char *pattern);
int stage_alive(const struct stage *stage, const char *archetype);
/* Of p0, from the last reply. */
double stage_meter(const struct stage *stage, const char *name);
bool stage_in_phase(const struct stage *stage, const char *phase);
/* The latest verdict with this reason, from this spawner; or NULL. */
json_t *stage_verdict(const struct stage *stage, const char *spawner, const char *reason);
const char *stage_why(const struct stage *stage);

/* An `each_frame` under which those sent at a player close in at once, and die 3 s later. */
void stage_win_fights(struct stage *stage);

/* audit.c: fails the test if the command breaks a limit or a rule of placement. */
void stage_audit(const struct stage *stage, const struct command *command);

#endif
