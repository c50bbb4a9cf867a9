#include "engine/replay.h"

#include <stdlib.h>

#include "codec/map_read.h"
#include "codec/world_write.h"
#include "engine/save.h"

uint32_t replay_digest(const struct game *game, int64_t issued_before)
{
    const struct world *world = game->world;
    uint64_t digest = world->rng.state + (uint64_t)world->outbox.issued * 0x9e3779b97f4a7c15U;
    if (world->outbox.issued > issued_before) {
        json_t *commands = write_commands(world, issued_before, SIZE_MAX);
        char *text = json_dumps(commands, JSON_OUT_FLAGS);
        digest ^= text_hash(text);
        free(text);
        json_decref(commands);
    }
    return (uint32_t)(digest ^ digest >> 32);
}

static bool is_likely_config(const struct replay *replay)
{
    if (!replay->likely)
        return false;
    struct bytes text = pack_exact_text(replay->likely->effective);
    bool equal = text_equal(text.data, replay->record.body);
    free(text.data);
    return equal;
}

static bool apply_config(struct replay *replay)
{
    struct config *parsed = NULL;
    if (!is_likely_config(replay)) {
        struct problems problems = {0};
        parsed = config_parse("journal", replay->record.body, replay->record.size, &problems);
        problems_free(&problems);
        if (!parsed)
            return false;
    }
    replay->config = parsed ? parsed : replay->likely;
    if (replay->game)
        game_use_config(replay->game, replay->config);
    config_free(replay->parsed);
    replay->parsed = parsed;
    return true;
}

static bool apply_map(struct game *game, const struct journal_record *input, struct arena *arena,
                      struct fault *fault)
{
    const char *epoch;
    json_t *map = map_read(input->body, input->size, arena, &epoch, fault);
    bool set = map && game_set_map(game, map, fault);
    json_decref(map);
    return set;
}

bool replay_input(struct game *game, const struct journal_record *input, struct arena *arena,
                  struct frame_message *message, struct fault *fault)
{
    struct request request;
    bool duplicate;
    switch (input->kind) {
    case JOURNAL_FRAME:
        if (!frame_read(game->config, input->body, input->size, arena, message, fault))
            return false;
        message->epoch = NULL; /* frames from a file bear that of the play which sent them */
        return game_frame(game, message, &duplicate, fault);
    case JOURNAL_OVERRIDE:
        return request_read(REQUEST_OVERRIDE, input->body, input->size, arena, &request, fault) &&
               game_override(game, &request.override, fault);
    case JOURNAL_MAP:
        return apply_map(game, input, arena, fault);
    default:
        return false;
    }
}

static bool apply_end(struct replay *replay)
{
    int standing = text_index(standing_words, replay->record.body);
    if (standing >= 0)
        replay->stamp.standing = (enum world_standing)standing;
    return standing >= 0;
}

static bool apply(struct replay *replay)
{
    if (replay->record.kind == JOURNAL_CONFIG)
        return apply_config(replay);
    if (replay->record.kind == JOURNAL_END)
        return apply_end(replay);
    return replay_input(replay->game, &replay->record, &replay->arena, &replay->message,
                        &(struct fault){0});
}

static bool read_next(struct replay *replay)
{
    if (replay->failure)
        return false;
    bool read = journal_read(&replay->reader, &replay->record);
    replay->failure = replay->reader.damage;
    return read;
}

bool replay_next(struct replay *replay)
{
    arena_rewind(&replay->arena);
    if (!read_next(replay))
        return false;
    int64_t issued = replay->game->world->outbox.issued;
    if (!apply(replay)) {
        replay->failure = "holds an input that this release refuses";
        return false;
    }
    if (replay_digest(replay->game, issued) != replay->record.digest)
        replay->diverged = true;
    return true;
}

static void read_state(struct replay *replay, const char *id)
{
    json_t *json = json_loadb(replay->record.body, replay->record.size, 0, NULL);
    replay->game = checkpoint_read(id, replay->config, json, &(struct fault){0});
    replay->stamp = snapshot_stamp(json);
    json_decref(json);
}

void replay_open(struct replay *replay, const char *id, struct bytes segment,
                 const struct config *likely)
{
    *replay = (struct replay){.likely = likely};
    journal_read_open(&replay->reader, segment.data, segment.size);
    bool refused =
        read_next(replay) && replay->record.kind == JOURNAL_CONFIG && !apply_config(replay);
    /* The inputs cannot be replayed then, but the state can be read under any config. */
    if (refused)
        replay->config = likely;
    if (replay->config && read_next(replay) && replay->record.kind == JOURNAL_STATE)
        read_state(replay, id);
    if (refused)
        replay->failure = "holds a config that this release refuses";
    if (!replay->game && !replay->failure)
        replay->failure = "begins with no state that this release can read";
}

struct game *replay_take_game(struct replay *replay, const struct config *config)
{
    struct game *game = replay->game;
    replay->game = NULL;
    if (game->config != config)
        game_use_config(game, config);
    return game;
}

void replay_close(struct replay *replay)
{
    game_free(replay->game);
    config_free(replay->parsed);
    arena_free(&replay->arena);
    journal_read_close(&replay->reader);
}
