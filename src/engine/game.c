#include "engine/game.h"

#include <stdlib.h>

#include "director/scripting.h"
#include "engine/save.h"

/* More than a world can have given out between its last good state and a crash. */
static const int64_t NPC_IDS_SKIPPED = 100000000;
/* A smaller gap, since a game may keep these in 32 bits. The epoch tells them apart in any case. */
static const int64_t COMMAND_IDS_SKIPPED = 1000000;

#define OWNER struct game
static const struct field game_fields[] = {
    FIELD("epoch", epoch, FIELD_TEXT),
    FIELD("callback", callback, FIELD_TEXT),
    FIELD("last_seq", last_seq, FIELD_SERIAL),
    FIELD("frames", frames, FIELD_SERIAL),
    FIELD_OF("warnings", warnings, FIELD_RECORD, warnings_record),
    {0},
};
const struct record game_record = {sizeof(OWNER), game_fields};
#undef OWNER

bool game_id_is_valid(const char *id)
{
    size_t length = strspn(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-");
    return length > 0 && length < GAME_ID_SIZE && !id[length] && id[0] != '.';
}

struct game *game_new(const char *id, const struct config *config, const char *epoch)
{
    struct game *game = alloc_zeroed(sizeof *game);
    TEXT_SET(game->id, id);
    TEXT_SET(game->epoch, epoch);
    game->config = config;
    game->world = world_new(&config->rules);
    return game;
}

void game_free(struct game *game)
{
    if (!game)
        return;
    world_free(game->world);
    own_map_free(game->map);
    record_free(&game_record, game);
}

bool game_check_epoch(const struct game *game, const char *epoch, struct fault *fault)
{
    return !epoch || text_equal(epoch, game->epoch) ||
           fault_set(fault, STATUS_CONFLICT, "wrong_epoch", "epoch",
                     "epoch \"%s\" is not the world's; open it again", epoch);
}

static void bind(struct game *game)
{
    world_bind(game->world, &game->config->rules, game->map ? &game->map->map : NULL);
}

void game_adopt(struct game *game, struct world *world, struct own_map *map)
{
    /* NPCs of the old world may still be in the game, so their ids stay used. */
    if (world->actors.npcs_made < game->world->actors.npcs_made)
        world->actors.npcs_made = game->world->actors.npcs_made;
    world_free(game->world);
    own_map_free(game->map);
    game->world = world;
    game->map = map;
    bind(game);
}

static void begin_epoch(struct game *game, const char *epoch)
{
    world_restart(game->world);
    TEXT_SET(game->epoch, epoch);
    game->last_seq = game->frames = 0;
    record_clear(&warnings_record, &game->warnings);
}

bool game_open(struct game *game, const struct request *request, const char *new_epoch,
               struct fault *fault)
{
    if (!game_check_epoch(game, request->epoch, fault))
        return false;
    if (request->save && !save_load(game, request->save, fault))
        return false;
    if (!request->save && request->reset)
        game_adopt(game, world_new(&game->config->rules), NULL);

    begin_epoch(game, new_epoch);
    if (request->seed)
        game->world->tick.rng.state = text_hash(request->seed);
    if (request->difficulty > 0 || !request->save)
        game->world->actors.difficulty = request->difficulty;
    TEXT_SET(game->callback, request->callback);
    TEXT_SET(game->secret, request->secret);
    return true;
}

void game_resume_in_epoch(struct game *game, const char *new_epoch)
{
    struct world *world = game->world;
    struct list overrides = world->actors.overrides;
    int64_t issued = world->actors.outbox.issued;
    double time_s = world->tick.time_s;
    world->actors.overrides = (struct list){0};
    begin_epoch(game, new_epoch);
    world->actors.overrides = overrides;
    world->tick.time_s = time_s;
    world->actors.outbox.issued = issued + COMMAND_IDS_SKIPPED;
    world->actors.npcs_made += NPC_IDS_SKIPPED;
}

static bool check_order(const struct game *game, const struct frame *frame, struct fault *fault)
{
    const struct world *world = game->world;
    if (frame->seq > 0 && frame->seq < game->last_seq)
        return fault_set(fault, STATUS_CONFLICT, "stale_frame", "seq",
                         "seq %lld is below the last, %lld; after a restart, open the world again",
                         (long long)frame->seq, (long long)game->last_seq);
    if (world->tick.has_time && frame->time_s < world->tick.time_s)
        return fault_set(fault, STATUS_CONFLICT, "time_went_backwards", "time",
                         "time %.15g is before the last frame's, %.15g; after a restart or a level "
                         "load, POST /v1/worlds/%s/open first",
                         frame->time_s, world->tick.time_s, game->id);
    return true;
}

/* Each frame is within the limits, but partial ones add up. */
static bool check_growth(const struct game *game, const struct frame *frame, struct fault *fault)
{
    const struct world *world = game->world;
    const struct server *server = &game->config->server;
    if (!frame->partial)
        return true;
    size_t players = world->actors.present.count;
    size_t npcs = world->actors.active.count;
    FOR_EACH (const struct player_report, report, &frame->players) {
        const struct player *known = table_find(&world->actors.players, report->id);
        players += !known || !known->present;
    }
    FOR_EACH (const struct npc_report, report, &frame->npcs)
        npcs += !table_find(&world->actors.npcs, report->id);
    if (players > world->actors.present.count && players > (size_t)server->max_players)
        return fault_set(fault, STATUS_TOO_LARGE, "too_large", "players",
                         "a world may hold %d players (server.max_players)", server->max_players);
    if (npcs > world->actors.active.count && npcs > (size_t)server->max_npcs)
        return fault_set(fault, STATUS_TOO_LARGE, "too_large", "npcs",
                         "a world may hold %d NPCs (server.max_npcs)", server->max_npcs);
    return true;
}

static bool repeats_last(const struct game *game, const struct frame *frame)
{
    return frame->seq > 0 && frame->seq == game->last_seq;
}

bool game_check_frame(const struct game *game, const struct frame_message *message,
                      struct fault *fault)
{
    const struct frame *frame = &message->frame;
    return game_check_epoch(game, message->epoch, fault) &&
           (repeats_last(game, frame) ||
            (check_order(game, frame, fault) && check_growth(game, frame, fault)));
}

bool game_frame(struct game *game, const struct frame_message *message, bool *duplicate,
                struct fault *fault)
{
    const struct frame *frame = &message->frame;
    *duplicate = repeats_last(game, frame);
    if (!game_check_frame(game, message, fault))
        return false;
    if (*duplicate)
        return true;

    world_step(game->world, frame);
    if (frame->seq > 0)
        game->last_seq = frame->seq;
    game->frames++;
    warnings_note(&game->warnings, &message->notices, frame->time_s, game->frames);
    warnings_note(&game->warnings, &game->world->tick.warnings, frame->time_s, game->frames);
    return true;
}

bool game_override(struct game *game, const struct override *override, struct fault *fault)
{
    struct refusal refusal = overrides_add(game->world, override);
    return !refusal.reason ||
           fault_set(fault, STATUS_BAD_REQUEST, refusal.reason, refusal.key, "%s", refusal.message);
}

bool game_set_map(struct game *game, json_t *map, struct fault *fault)
{
    struct problems problems = {0};
    struct own_map *own = NULL;
    if (json_object_size(map))
        own = own_map_read(map, &game->config->rules, &problems);
    FOR_EACH (const struct problem, problem, &problems.list)
        if (problem->is_error)
            fault_set(fault, STATUS_BAD_REQUEST, "bad_map", problem->path, "%s: %s", problem->path,
                      problem->text);
    problems_free(&problems);
    if (fault->status)
        return false;
    struct own_map *old = game->map;
    game->map = own;
    bind(game);
    own_map_free(old);
    return true;
}

void game_use_config(struct game *game, const struct config *config)
{
    game->config = config;
    bind(game);
    /* The map is in game units, which the new config may measure otherwise. */
    if (game->map)
        game_set_map(game, game->map->json, &(struct fault){0});
    record_clear(&warnings_record, &game->warnings);
}
