/*
 * libdirector: the encounter director inside a game's own process. See libdirector(3).
 *
 * Members mean what the fields of the same names mean in director-protocol(7). Texts are UTF-8 and
 * end with a NUL. In what a host fills, zero and NULL mean "not given". Later releases add members
 * only at the end of a struct, and a host that was built before them needs no change.
 */
#ifndef DIRECTOR_H
#define DIRECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread at a time may use a world. Any number of worlds and threads may share a config. */
typedef struct director_config director_config;
typedef struct director_world director_world;

typedef enum director_status {
    DIRECTOR_OK,
    DIRECTOR_REFUSED,   /* the input is wrong, and nothing has changed */
    DIRECTOR_NO_MEMORY, /* nothing has changed */
    DIRECTOR_LOST       /* the world failed in the middle of a change; free it, and load a save */
} director_status;

/* Filled only when a call fails. Every function also takes NULL for it. It will never grow. */
typedef struct director_error {
    char code[32];  /* such as "bad_frame" */
    char path[256]; /* the field or the config key at fault, or "" */
    char message[2048];
} director_error;

/* Works as realloc does, but frees `memory` and returns NULL when `size` is 0. */
typedef void *director_allocator(void *context, void *memory, size_t size);

const char *director_version(void);

/* ---- Configs ---- */

typedef struct director_file {
    const char *name;
    const void *data;
    size_t size;
} director_file;

typedef struct director_config_options {
    size_t size;                /* of this struct */
    const char *name;           /* one of `files`, or else a preset; NULL for the default preset */
    const char *text;           /* the config itself; `name` is then only for messages */
    const director_file *files; /* all that `name`, `extends` and `map.mesh.file` can refer to */
    size_t file_count;
    director_allocator *allocator;
    void *allocator_context;
} director_config_options;

director_status director_config_new(const director_config_options *options,
                                    director_config **config, director_error *error);
/* One to a line, or "". */
const char *director_config_warnings(const director_config *config);
/* Worlds that use the config keep it for as long as they need it. */
void director_config_free(director_config *config);

/* ---- Worlds ---- */

enum { DIRECTOR_JOURNAL = 1, DIRECTOR_TELEMETRY = 2 };

typedef struct director_world_options {
    size_t size;      /* of this struct */
    const char *name; /* the world's id in replies and telemetry; NULL for "embedded" */
    director_allocator *allocator;
    void *allocator_context;
    uint64_t recordings; /* DIRECTOR_JOURNAL, DIRECTOR_TELEMETRY, both or neither */
} director_world_options;

typedef struct director_open_options {
    size_t size; /* of this struct */
    const char *seed, *save;
    bool reset;
    double difficulty;
} director_open_options;

director_status director_world_new(director_config *config, const director_world_options *options,
                                   director_world **world, director_error *error);
void director_world_free(director_world *world);

/* Begins an epoch. A world that is not open is opened with the defaults by its next input. */
director_status director_world_open(director_world *world, const director_open_options *options,
                                    director_error *error);
/* Ends the epoch, which completes its recordings. The world keeps its state. */
director_status director_world_close(director_world *world, director_error *error);
director_status director_world_set_config(director_world *world, director_config *config,
                                          director_error *error);
/* These take the bodies of the routes `map` and `override`. */
director_status director_world_set_map(director_world *world, const char *json,
                                       director_error *error);
director_status director_world_override(director_world *world, const char *json,
                                        director_error *error);

/* The text is good until the next call of one of these three. The last two give JSON. */
director_status director_world_save(director_world *world, const char **save,
                                    director_error *error);
director_status director_world_why(director_world *world, const char **json, director_error *error);
director_status director_world_describe(director_world *world, const char **json,
                                        director_error *error);

/*
 * The bytes of DIRECTOR_JOURNAL or DIRECTOR_TELEMETRY since they were last taken, to be appended to
 * a file. They are good until the same recording is taken again. Never NULL.
 */
const void *director_world_take(director_world *world, int recording, size_t *size);

/* ---- Frames ---- */

/* In the game's own units and axes. It will never grow. */
typedef struct director_vec {
    double x, y, z;
} director_vec;

typedef struct director_value {
    const char *name;
    const char *text; /* NULL for a number */
    double number;
} director_value;

typedef struct director_resource {
    const char *name;
    double level, max;
    bool omits_level, has_spent;
    double spent;
} director_resource;

enum { DIRECTOR_ALIVE = 1, DIRECTOR_DOWNED, DIRECTOR_DEAD, DIRECTOR_SPECTATING };

typedef struct director_player {
    const char *id, *area;
    director_vec pos, facing;
    int32_t state;
    const director_resource *resources;
    size_t resource_count;
    const char *const *tags;
    size_t tag_count;
    const director_value *values;
    size_t value_count;
} director_player;

enum { DIRECTOR_IDLE, DIRECTOR_ALERT, DIRECTOR_COMBAT };

typedef struct director_npc {
    const char *id, *archetype, *target, *area;
    director_vec pos;
    int32_t state;
    bool visible, scripted, has_health;
    double health, max_health;
} director_npc;

typedef struct director_item {
    const char *id, *name, *area;
    bool visible;
    director_vec pos;
} director_item;

enum { DIRECTOR_VISIBLE = 1, DIRECTOR_HIDDEN };

typedef struct director_spawn_point {
    director_vec pos;
    int32_t view, capacity;
    const char *area;
    const char *const *tags;
    size_t tag_count;
} director_spawn_point;

enum {
    DIRECTOR_EVENT_CRIME = 1,
    DIRECTOR_EVENT_KILLED,
    DIRECTOR_EVENT_DAMAGE,
    DIRECTOR_EVENT_PLAYER_DIED,
    DIRECTOR_EVENT_SPAWN_FAILED,
    DIRECTOR_EVENT_COMMAND_FAILED,
    DIRECTOR_EVENT_GONE,
    DIRECTOR_EVENT_INCIDENT,
    DIRECTOR_EVENT_SIGNAL,
    DIRECTOR_EVENT_DOOR,
    DIRECTOR_EVENT_PICKED_UP,
    DIRECTOR_EVENT_ENCOUNTER_ENDED,
    DIRECTOR_EVENT_NEUTRALIZED,
    DIRECTOR_EVENT_TIME_SKIPPED
};

typedef struct director_event {
    int32_t type;
    bool unwitnessed, self_defense, open, has_pos;
    const char *player, *npc, *item, *name, *source, *reason, *area, *outcome;
    int64_t id, command;
    double amount, seconds;
    director_vec pos;
} director_event;

/* Begin with director_empty_frame(), which fills the sizes. */
typedef struct director_frame {
    size_t size, player_size, resource_size, value_size, npc_size, item_size, spawn_point_size,
        event_size;
    double time;
    int64_t seq, ack;
    bool partial;
    const director_player *players;
    size_t player_count;
    const director_npc *npcs;
    size_t npc_count;
    const director_item *items;
    size_t item_count;
    const director_spawn_point *spawn_points;
    size_t spawn_point_count;
    const director_event *events;
    size_t event_count;
    const director_value *values;
    size_t value_count;
} director_frame;

static inline director_frame director_empty_frame(void)
{
    director_frame frame;
    memset(&frame, 0, sizeof frame);
    frame.size = sizeof frame;
    frame.player_size = sizeof *frame.players;
    frame.resource_size = sizeof *frame.players->resources;
    frame.value_size = sizeof *frame.values;
    frame.npc_size = sizeof *frame.npcs;
    frame.item_size = sizeof *frame.items;
    frame.spawn_point_size = sizeof *frame.spawn_points;
    frame.event_size = sizeof *frame.events;
    return frame;
}

/* ---- Replies: the library fills these. A text that does not apply is "", and never NULL. ---- */

/* Later releases may add types. Skip one that you do not know, but count it in `ack`. */
enum {
    DIRECTOR_COMMAND_SPAWN = 1,
    DIRECTOR_COMMAND_DESPAWN,
    DIRECTOR_COMMAND_TRANSFORM,
    DIRECTOR_COMMAND_ORDER,
    DIRECTOR_COMMAND_CUE,
    DIRECTOR_COMMAND_PLACE_ITEM,
    DIRECTOR_COMMAND_REMOVE_ITEM
};

typedef struct director_command {
    int64_t id;
    int32_t type;
    bool has_pos, has_value;
    director_vec pos;
    double radius, value, duration_s, expires;
    double strength; /* 1 unless a spawn is scaled */
    const char *npc, *item, *name, *archetype, *area, *delivery, *delivery_kind, *player, *target;
    const char *spawner, *encounter, *style, *label, *outcome, *faction;
} director_command;

typedef struct director_track {
    const char *name;
    double level;
} director_track;

typedef struct director_meters {
    const char *id, *phase;
    double threat, intensity, target_intensity, tension, notoriety;
    const director_track *const *tracks;
    size_t track_count;
} director_meters;

typedef struct director_reply {
    const char *epoch;
    double time;
    bool duplicate;
    const director_meters *const *players;
    size_t player_count;
    const director_command *const *commands;
    size_t command_count;
    const char *const *warnings;
    size_t warning_count;
} director_reply;

/* The library keeps nothing of a frame. A reply is good until the world has accepted another. */
director_status director_world_frame(director_world *world, const director_frame *frame,
                                     const director_reply **reply, director_error *error);
director_status director_world_frame_json(director_world *world, const char *json,
                                          const char **reply, director_error *error);

#ifdef __cplusplus
}
#endif

#endif
