/* A game that a test acts out by hand, a second at a time, against the real daemon. */
#ifndef TESTS_TELEMETRY_SCRIPTED_PLAY_H
#define TESTS_TELEMETRY_SCRIPTED_PLAY_H

#include "tests/daemon/daemon_fixture.h"

/* A site at x = 600 with three thugs, and nothing else that spawns. */
const char *play_config(const char *telemetry_keys);

struct scripted_play {
    struct running_daemon *daemon;
    const char *world, *player;
    double time_s, step_s, x, health, ammo;
    const char *npc_state; /* of all that have been spawned */
    const char *extra_npc; /* JSON of one more, or NULL */
    const char *events;    /* JSON of those for the next frame, or NULL */
    json_t *npcs;
    int ack;
    FILE *log; /* if set, gets each frame */
};

struct scripted_play play_begin(struct running_daemon *daemon, const char *world);
/* Sends one frame, obeys its spawns, and moves time on. */
json_t *play_step(struct scripted_play *play);
void play_wait(struct scripted_play *play, int seconds);
/* Sends `open` with this body, and starts the game's clock again, with full health and no NPCs. */
void play_load_level(struct scripted_play *play, const char *body);
/* Goes to the site, and waits until its garrison has been reported. */
void play_reach_site(struct scripted_play *play);
/* The NPCs fight, and each second costs this much. */
void play_fight(struct scripted_play *play, int seconds, double health, double ammo);
void play_kill(struct scripted_play *play, size_t count);

/* What `export` gives as JSON Lines, as a list. The arguments follow the state folder. */
#define EXPORTED(daemon, ...) \
    lines_of(RUN_CTL("--json", "export", "--state", (daemon)->state_dir, __VA_ARGS__).out)
json_t *lines_of(const char *text);

#endif
