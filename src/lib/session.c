#include "lib/session.h"

#include <stdlib.h>

#include "director/base/frame_warning.h"
#include "director/scripting.h"
#include "lib/save.h"

/* More ids than a world can have issued between its last good state and a crash. */
static const int64_t NPC_IDS_SKIPPED = 100000000;
/* A smaller gap, since a game may keep these in 32 bits. The epoch tells them apart in any case. */
static const int64_t COMMAND_IDS_SKIPPED = 1000000;

#define OWNER struct session
static const struct field session_fields[] = {
    FIELD("epoch", epoch, FIELD_TEXT),
    FIELD("callback", callback, FIELD_TEXT),
    FIELD("last_seq", last_seq, FIELD_SERIAL),
    FIELD("frames", frames, FIELD_SERIAL),
    FIELD_OF("warnings", warnings, FIELD_RECORD, warnings_record),
    FIELD("mesh", mesh, FIELD_TEXT),
    {0},
};
const struct record session_record = {sizeof(OWNER), session_fields};
#undef OWNER

bool world_id_is_valid(const char *id)
{
    size_t length = strspn(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-");
    return length > 0 && length < WORLD_ID_SIZE && !id[length] && id[0] != '.';
}

struct session *session_new(const char *id, const struct config *config, const char *epoch)
{
    struct session *session = alloc_zeroed(sizeof *session);
    TEXT_SET(session->id, id);
    TEXT_SET(session->epoch, epoch);
    session->config = config;
    session->world = world_new(&config->rules);
    return session;
}

void session_free(struct session *session)
{
    if (!session)
        return;
    world_free(session->world);
    own_map_release(session->map);
    record_free(&session_record, session);
}

bool session_check_epoch(const struct session *session, const char *epoch, struct fault *fault)
{
    return !epoch || text_equal(epoch, session->epoch) ||
           fault_set(fault, STATUS_CONFLICT, "wrong_epoch", "epoch",
                     "epoch \"%s\" is not the world's; open it again", epoch);
}

static void bind(struct session *session)
{
    const struct mesh_shape *shape = session->map ? session->map->mesh.shape : NULL;
    TEXT_SET(session->mesh, shape ? shape->digest : "");
    world_bind(session->world, &session->config->rules, session->map ? &session->map->map : NULL);
}

void session_adopt(struct session *session, struct world *world, const struct own_map *map)
{
    /* NPCs and items of the old world may still be in the game, so their ids stay used. */
    if (world->actors.npcs_made < session->world->actors.npcs_made)
        world->actors.npcs_made = session->world->actors.npcs_made;
    if (world->actors.items_made < session->world->actors.items_made)
        world->actors.items_made = session->world->actors.items_made;
    world_free(session->world);
    own_map_release(session->map);
    session->world = world;
    session->map = map;
    bind(session);
}

static void begin_epoch(struct session *session, const char *epoch)
{
    world_restart(session->world);
    TEXT_SET(session->epoch, epoch);
    session->last_seq = session->frames = 0;
    record_clear(&warnings_record, &session->warnings);
}

/* A story spans level loads, so one that is being tried outlasts them, unlike other overrides. */
struct story_on_trial {
    struct override override;
    struct tried_story tried;
};

static void set_trial_aside(const struct world *world, struct story_on_trial *trial)
{
    const struct override *override = overrides_find(&world->actors, OVERRIDE_SET_STORY);
    if (!override || !world->tried.story.peaks.count)
        return;
    trial->override = *override;
    tried_story_set(&trial->tried, &world->tried.story);
    trial->tried.story.follows = trial->tried.follows;
    trial->override.story = &trial->tried.story;
}

static void resume_trial(struct world *world, struct story_on_trial *trial)
{
    if (trial->override.story)
        overrides_keep(&world->actors, &trial->override);
    world_try_story(world, trial->override.story);
    tried_story_set(&trial->tried, NULL);
}

bool session_open(struct session *session, const struct request *request, const char *new_epoch,
                  struct fault *fault)
{
    if (!session_check_epoch(session, request->epoch, fault))
        return false;
    struct story_on_trial trial = {0};
    if (!request->reset)
        set_trial_aside(session->world, &trial);
    if (request->save && !save_load(session, request->save, fault)) {
        tried_story_set(&trial.tried, NULL);
        return false;
    }
    if (!request->save && request->reset)
        session_adopt(session, world_new(&session->config->rules), NULL);

    begin_epoch(session, new_epoch);
    resume_trial(session->world, &trial);
    if (request->seed)
        session->world->tick.rng.state = text_hash(request->seed);
    if (request->difficulty > 0 || !request->save)
        session->world->actors.difficulty = request->difficulty;
    TEXT_SET(session->callback, request->callback);
    TEXT_SET(session->secret, request->secret);
    return true;
}

void session_resume_in_epoch(struct session *session, const char *new_epoch)
{
    struct world *world = session->world;
    struct list overrides = world->actors.overrides;
    int64_t issued = world->actors.outbox.issued;
    double time_s = world->tick.time_s;
    world->actors.overrides = (struct list){0};
    begin_epoch(session, new_epoch);
    world->actors.overrides = overrides;
    world->tick.time_s = time_s;
    world->actors.outbox.issued = issued + COMMAND_IDS_SKIPPED;
    world->actors.npcs_made += NPC_IDS_SKIPPED;
    if (world->rules->items.count || world->actors.items_made)
        world->actors.items_made += NPC_IDS_SKIPPED;
}

static bool check_order(const struct session *session, const struct frame *frame,
                        struct fault *fault)
{
    const struct world *world = session->world;
    if (frame->seq > 0 && frame->seq < session->last_seq)
        return fault_set(fault, STATUS_CONFLICT, "stale_frame", "seq",
                         "seq %lld is below the last, %lld; after a restart, open the world again",
                         (long long)frame->seq, (long long)session->last_seq);
    if (world->tick.has_time && frame->time_s < world->tick.time_s)
        return fault_set(fault, STATUS_CONFLICT, "time_went_backwards", "time",
                         "time %.15g is before the last frame's, %.15g; after a restart or a level "
                         "load, POST /v1/worlds/%s/open first",
                         frame->time_s, world->tick.time_s, session->id);
    return true;
}

static bool check_item_growth(const struct session *session, const struct frame *frame,
                              struct fault *fault)
{
    const struct list *known = &session->world->actors.items;
    int most = session->config->server.max_items;
    size_t before = 0;
    FOR_EACH (const struct item, item, known)
        before += item_is_live(item);
    size_t after = before;
    FOR_EACH (const struct item_report, report, &frame->items)
        after += !table_find(known, report->id);
    return after == before || after <= (size_t)most ||
           fault_set(fault, STATUS_TOO_LARGE, "too_large", "items",
                     "a world may hold %d items (server.max_items)", most);
}

/* Each frame is within the limits, but partial ones add up. */
static bool check_growth(const struct session *session, const struct frame *frame,
                         struct fault *fault)
{
    const struct world *world = session->world;
    const struct server *server = &session->config->server;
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
    return check_item_growth(session, frame, fault);
}

static bool repeats_last(const struct session *session, const struct frame *frame)
{
    return frame->seq > 0 && frame->seq == session->last_seq;
}

bool session_check_frame(const struct session *session, const struct frame_message *message,
                         struct fault *fault)
{
    const struct frame *frame = &message->frame;
    return session_check_epoch(session, message->epoch, fault) &&
           (repeats_last(session, frame) ||
            (check_order(session, frame, fault) && check_growth(session, frame, fault)));
}

const struct map_mesh *session_mesh(const struct session *session)
{
    return session->map ? &session->map->mesh : &session->config->mesh;
}

const char *session_mesh_warning(const struct session *session)
{
    return session->map && session->map->mesh_warning[0] ? session->map->mesh_warning : NULL;
}

static void note_warning(struct session *session, struct frame_warning notice, int64_t frame)
{
    if (notice.text)
        warnings_note(&session->warnings, &(struct list){.items = (void *[]){&notice}, .count = 1},
                      session->world->tick.time_s, frame);
}

bool session_frame(struct session *session, const struct frame_message *message, bool *duplicate,
                   struct fault *fault)
{
    const struct frame *frame = &message->frame;
    *duplicate = repeats_last(session, frame);
    if (!session_check_frame(session, message, fault))
        return false;
    if (*duplicate)
        return true;

    world_step(session->world, frame);
    if (frame->seq > 0)
        session->last_seq = frame->seq;
    session->frames++;
    warnings_note(&session->warnings, &message->notices, frame->time_s, session->frames);
    warnings_note(&session->warnings, &session->world->tick.warnings, frame->time_s,
                  session->frames);
    note_warning(session, (struct frame_warning){"mesh", session_mesh_warning(session)},
                 session->frames);
    return true;
}

bool session_override(struct session *session, const struct override *override, struct fault *fault)
{
    struct override in_metres = *override;
    in_metres.pos = units_from_game(&session->world->rules->units, override->pos);
    struct refusal refusal = overrides_add(session->world, &in_metres);
    return !refusal.reason ||
           fault_set(fault, STATUS_BAD_REQUEST, refusal.reason, refusal.key, "%s", refusal.message);
}

void session_refuse_map(const struct problems *problems, struct fault *fault)
{
    FOR_EACH (const struct problem, problem, &problems->list)
        if (problem->is_error)
            fault_set(fault, STATUS_BAD_REQUEST, "bad_map", problem->path, "%s: %s", problem->path,
                      problem->text);
}

static void replace_map(struct session *session, const struct own_map *map)
{
    const struct own_map *old = session->map;
    session->map = map;
    bind(session);
    own_map_release(old);
}

/* The game hears of these in the reply to its next frame. */
static void warn_of_map(struct session *session, const struct problems *problems)
{
    FOR_EACH (const struct problem, problem, &problems->list) {
        char text[sizeof *problem];
        TEXT_FORMAT(text, "%s: %s", problem->path, problem->text);
        note_warning(session, (struct frame_warning){NULL, text}, session->frames + 1);
    }
}

bool session_set_map(struct session *session, json_t *map, struct fault *fault)
{
    struct problems problems = {0};
    const struct own_map *own = NULL;
    if (json_object_size(map))
        own = own_map_read(map, &session->config->rules, &problems);
    session_refuse_map(&problems, fault);
    if (!fault->status) {
        replace_map(session, own);
        warn_of_map(session, &problems);
    }
    problems_free(&problems);
    return !fault->status;
}

void session_use_config(struct session *session, const struct config *config)
{
    session->config = config;
    bind(session);
    /* The map is in game units, which the new config may measure otherwise. */
    bool is_stale = session->map && !own_map_suits(session->map, &config->rules);
    const struct own_map *map =
        is_stale ? own_map_restore(session->map->json, &config->rules) : NULL;
    if (map)
        replace_map(session, map);
    record_clear(&warnings_record, &session->warnings);
}
