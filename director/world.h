/*
 * One running game, as the director knows it. A world is a function of its rules, seed, frames
 * and overrides: it has no clock, I/O or global state.
 */
#ifndef DIRECTOR_WORLD_H
#define DIRECTOR_WORLD_H

#include "director/base/frame_warning.h"
#include "director/base/rng.h"
#include "director/model/outbox.h"
#include "director/model/override.h"
#include "director/model/player.h"
#include "director/rules/rules.h"
#include "director/space/influence.h"

enum news_kind {
    NEWS_CRIME,
    NEWS_INCIDENT,
    NEWS_KILL,
    NEWS_DEATH,
    NEWS_DAMAGE, /* for telemetry; `npc` is its source, if that is one */
};

/* Something that happened in this frame. */
struct news {
    enum news_kind kind;
    struct player *player; /* the criminal, the killer, the hurt or the dead; may be NULL */
    struct npc *npc;       /* the one killed, or a crime's witness; may be NULL */
    const struct event *event;
    struct location location;
};

struct spawner_state {
    const struct spawner_kind *kind;
    void *state;
};

struct world {
    /*
     * Timers run on clock_s, which never jumps and goes on across epochs. It starts high, so that
     * a moment of 0 reads as long ago. Only commands are dated in the game's own time_s.
     */
    double clock_s, time_s;
    bool has_time;
    bool begun; /* a complete frame has come in this epoch */
    double decide_s, decided_s;
    double difficulty;
    struct rng rng;
    int64_t last_event, npcs_made, groups_made, encounters_made;
    struct list players, npcs, groups, values, event_times, doors, influences; /* tables */
    struct list overrides;
    struct place_memory places;
    struct outbox outbox;
    struct list spawners; /* of struct spawner_state, each stored by its own record */

    /* Rebuilt from the above. */
    const struct rules *rules;
    struct nav_graph graph;
    struct list present;     /* players */
    struct list live_groups; /* those with a member present */
    struct list active;      /* NPCs that are alive or pending */
    struct list armed;       /* those of them that are not neutral */
    struct list verdicts;
    size_t *npc_places, npc_place_count; /* where in `npcs` each of the last frame's was found */

    /* Good until the next frame or override. */
    struct arena scratch;
    double step_s; /* how far this frame moved the clock */
    struct list news, notices, bids, spawn_points;
};

extern const struct record world_record;

/* The rules must outlive their use. */
struct world *world_new(const struct rules *rules);
void world_free(struct world *world);

/* Puts rules in force, and rebuilds all that derives from state. A NULL map means the rules'. */
void world_bind(struct world *world, const struct rules *rules, const struct map *map);
/* Begins an epoch: time and ids start afresh, and commands and overrides are dropped. */
void world_restart(struct world *world);

/* Sense, decide, act. Time must not step back within an epoch. */
void world_step(struct world *world, const struct frame *frame);

void world_notice(struct world *world, const char *topic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Whether this frame brought news of the player's death; for NULL, of anyone's. */
bool world_tells_of_death(const struct world *world, const struct player *player);
/* Of those present, in whatever area; NULL if there is none. */
struct player *world_nearest_player(const struct world *world, struct vec pos);
/* Rebuild `present` and the groups' members; and `active` and `armed`. */
void world_list_players(struct world *world);
void world_list_npcs(struct world *world);

#endif
