/*
 * A world as the protocol sees it: its epoch, its order of frames, and its warnings. This is the
 * one path by which anything is applied to the core, whoever the caller is.
 *
 * A function that takes a fault changes nothing when it returns false.
 */
#ifndef ENGINE_GAME_H
#define ENGINE_GAME_H

#include "codec/frame_read.h"
#include "codec/request_read.h"
#include "engine/warnings.h"

enum { GAME_ID_SIZE = 65 };

struct game {
    char id[GAME_ID_SIZE];
    char epoch[WORD_SIZE];
    char callback[CALLBACK_SIZE];
    int64_t last_seq, frames;
    struct warnings warnings;

    char secret[SECRET_SIZE];    /* for pushes; no part of any snapshot */
    const struct config *config; /* the caller's; it must outlive its use */
    struct world *world;
    struct own_map *map; /* NULL while the config's is used */
};

extern const struct record game_record;

bool game_id_is_valid(const char *id);

/* The epoch is the caller's to make up: a word that this world has never had. */
struct game *game_new(const char *id, const struct config *config, const char *epoch);
void game_free(struct game *game);

/* `epoch` is what a request carried; NULL always passes. */
bool game_check_epoch(const struct game *game, const char *epoch, struct fault *fault);

bool game_open(struct game *game, const struct request *request, const char *new_epoch,
               struct fault *fault);
/*
 * Begins a new epoch in a world that may have given out more than it knows of. Unlike an `open`, it
 * keeps the callback, the overrides and the time, and counts command and NPC ids on from past a
 * gap.
 */
void game_resume_in_epoch(struct game *game, const char *new_epoch);
/* Whether game_frame would take it. */
bool game_check_frame(const struct game *game, const struct frame_message *message,
                      struct fault *fault);
/* `*duplicate` tells that the frame repeats the last, and was not applied again. */
bool game_frame(struct game *game, const struct frame_message *message, bool *duplicate,
                struct fault *fault);
bool game_override(struct game *game, const struct override *override, struct fault *fault);
/* An empty object goes back to the config's map. */
bool game_set_map(struct game *game, json_t *map, struct fault *fault);
/* Swaps in another config between frames. */
void game_use_config(struct game *game, const struct config *config);

/* Replaces the world and its map, and takes both. */
void game_adopt(struct game *game, struct world *world, struct own_map *map);

#endif
