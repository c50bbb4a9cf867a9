/*
 * A scripted game, played through the real frame reader and engine. Its NPCs do only what the test
 * makes them do. Every command is audited against the protocol's promises as it arrives.
 *
 * Positions are the director's: metres, with z up.
 */
#ifndef TESTS_SUPPORT_SCENARIO_H
#define TESTS_SUPPORT_SCENARIO_H

#include "lib/session.h"
#include "tests/support/level.h"

enum { SCENARIO_PLAYERS_MAX = 24 };

enum spawning { SPAWNS_APPEAR, SPAWNS_FAIL, SPAWNS_ARE_LOST };

struct test_player {
    const char *id;
    struct vec pos, facing, velocity;
    double health, shield, ammo;
    bool absent;
    const char *extra; /* further keys, as a JSON object with ' for " */
    int notoriety, track_levels[TRACKS_MAX];
};

struct test_npc {
    const char *id, *archetype, *state, *target;
    const char *spawner, *player, *encounter; /* from its spawn; "" for the game's own */
    struct vec pos;
    const char *extra;
    bool pending, dead; /* pending: commanded, and not in the game */
    double expires_s, born_s;
};

struct test_item {
    const char *id, *name;
    const char *player; /* from its command; "" for the game's own */
    struct vec pos;
    const char *extra;
    bool pending, removed;
};

struct timed_command {
    struct command command;
    double time_s;
};

struct scenario {
    struct config *config;
    struct session *session;
    double time_s, fps;
    enum spawning spawning;
    const char *frame_extra, *newcomers_extra;
    const struct tiled_level *level; /* if set, spawns off its floor fail, and its walls hide */
    bool hides_points;               /* the frame offers hidden points that are in the view cone */
    struct test_player players[SCENARIO_PLAYERS_MAX];
    int player_count;
    struct list npcs;     /* of struct extra */
    struct list items;    /* of struct test_item; they follow `spawning` too */
    struct list commands; /* of struct cued: all so far */
    json_t *events, *reply;
    int64_t handled;
    void (*each_frame)(struct scenario *scenario);
    void *context;
};

/* `over` is laid over the city, as JSON keys with ' for ". The scenario starts with player p0. */
struct scenario *scenario_city(const char *over);
/* The same, with only one of the city's spawners: "notoriety", "flashpoint", "ambient" or "". */
struct scenario *scenario_only(const char *spawner, const char *over);
/* A whole config. The scenario is freed when the program ends. */
struct scenario *scenario_new(const char *config);
struct config *config_of(const char *text);

struct test_player *scenario_add_player(struct scenario *scenario, double x, double y);
struct test_npc *scenario_add_npc(struct scenario *scenario, const char *archetype, double x,
                                  double y);
struct test_npc *scenario_npc(const struct scenario *scenario, const char *id);
void scenario_event(struct scenario *scenario, const char *json);
void scenario_crime(struct scenario *scenario, const char *name);
void scenario_kill(struct scenario *scenario, struct test_npc *npc);
/* Kills up to `most` living NPCs of this archetype, or of any if it is NULL. Returns how many. */
int scenario_kill_some(struct scenario *scenario, const char *archetype, int most);
void scenario_vanish(struct scenario *scenario, const struct test_npc *npc);

void scenario_frame(struct scenario *scenario);
void scenario_run(struct scenario *scenario, double seconds);
/* Fails the test if the condition does not hold within this much game time. */
#define RUN_UNTIL(scenario, seconds, condition) \
    for (double until_s = (scenario)->time_s + (seconds); !(condition); scenario_run(scenario, 0)) \
        if ((scenario)->time_s > until_s) \
    FAIL("not within %g s: %s\n%s", (double)(seconds), #condition, scenario_why(scenario))

void scenario_open(struct scenario *scenario, const char *body);
/* Returns the fault's message, or NULL if the override is taken. */
const char *scenario_override(struct scenario *scenario, const char *body);
void scenario_reload(struct scenario *scenario, const char *config);

/* A pattern such as "type=spawn spawner=ambient player=p0"; "player=" asks for none. */
int scenario_count(const struct scenario *scenario, const char *pattern);
int scenario_count_since(const struct scenario *scenario, double since_s, const char *pattern);
bool command_matches(const struct command *command, const char *pattern);
const struct timed_command *scenario_last(const struct scenario *scenario, const char *pattern);
int scenario_alive(const struct scenario *scenario, const char *archetype);
/* Of p0, from the last reply. */
double scenario_meter(const struct scenario *scenario, const char *name);
bool scenario_in_phase(const struct scenario *scenario, const char *phase);
/* The latest verdict with this reason, from this spawner; or NULL. */
json_t *scenario_verdict(const struct scenario *scenario, const char *spawner, const char *reason);
const char *scenario_why(const struct scenario *scenario);

/* An `each_frame` under which those sent at a player close in at once, and die 3 s later. */
void scenario_win_fights(struct scenario *scenario);

/* scenario_items.c */
struct test_item *scenario_add_item(struct scenario *scenario, const char *name, double x,
                                    double y);
struct test_item *scenario_item(const struct scenario *scenario, const char *id);
/* The item leaves the world, and no event says so. */
void scenario_lose_item(struct scenario *scenario, const struct test_item *item);
/* The same, but the player gains what it restores. Returns the points that were of use. */
double scenario_take_item(struct scenario *scenario, struct test_player *player,
                          const struct test_item *item);
void scenario_write_items(const struct scenario *scenario, json_t *frame);
void scenario_obey_item(struct scenario *scenario, const struct command *command);
void scenario_settle_items(struct scenario *scenario);

/* audit.c: fails the test if the command breaks a limit or a rule of placement. */
void scenario_audit(const struct scenario *scenario, const struct command *command);

#endif
