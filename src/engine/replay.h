/*
 * Playing a journal's segment back, record by record, through the functions that first applied it.
 *
 *     replay_open(&replay, id, segment, NULL);
 *     while (replay_next(&replay))
 *         look at replay.game, replay.record and replay.message;
 *     replay.failure tells whether the end was reached
 *     replay_close(&replay);
 */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "engine/journal.h"
#include "engine/snapshot.h"

struct replay {
    struct game *game;  /* NULL if not even the first state could be read */
    struct stamp stamp; /* the first state's, with the standing that an end record gave */
    /* What was applied last; the message only if that was a frame. Good until the next call. */
    struct journal_record record;
    struct frame_message message;
    /* A decision has differed from the recorded one. Replaying can go on all the same. */
    bool diverged;
    const char *failure; /* why it cannot go on, to follow "the journal"; NULL if it can */

    struct journal_reader reader;
    const struct config *config, *likely;
    struct config *parsed;
    struct arena arena;
};

/*
 * Reads as far as the first state. The segment's bytes must outlive the replay. `likely` may be
 * NULL; it is used in place of a recorded config that equals it.
 */
void replay_open(struct replay *replay, const char *id, struct bytes segment,
                 const struct config *likely);
bool replay_next(struct replay *replay);
/* Hands the game over to the caller, under `config`. */
struct game *replay_take_game(struct replay *replay, const struct config *config);
void replay_close(struct replay *replay);

/* Applies a frame, an override or a map to any game. A frame's message lives in the arena. */
bool replay_input(struct game *game, const struct journal_record *input, struct arena *arena,
                  struct frame_message *message, struct fault *fault);

/* Sums up what an input led to, given the last command id from before it. */
uint32_t replay_digest(const struct game *game, int64_t issued_before);

#endif
