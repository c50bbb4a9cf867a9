#include "storage/replay.h"

#include <stdlib.h>

#include "journal/digest.h"
#include "lib/save.h"
#include "protocol/map_read.h"
#include "storage/mesh_files.h"
#include "storage/reconcile.h"

static bool is_likely_config(const struct replay *replay)
{
    if (!replay->likely)
        return false;
    struct bytes text = pack_exact_text(replay->likely->effective);
    bool equal = text_equal(text.data, replay->record.body);
    free(text.data);
    return equal;
}

static void diverge(struct replay *replay, const char *how)
{
    if (!replay->divergence)
        replay->divergence = how;
}

/* Brings the mesh that a map names into memory, where binding the map will find it. */
static void fetch_mesh(struct replay *replay, const json_t *map)
{
    const char *digest = mesh_digest_in(map);
    if (!digest[0])
        return;
    const struct mesh_shape *shape = mesh_files_find(replay->folder, digest);
    mesh_shape_release(replay->shape);
    replay->shape = shape;
    replay->lacks_mesh |= !shape;
    if (!shape)
        diverge(replay, "names a navigation mesh whose file is missing or damaged");
}

static void fetch_mesh_of_record(struct replay *replay)
{
    json_t *json = json_loadb(replay->record.body, replay->record.size, 0, NULL);
    fetch_mesh(replay, replay->record.kind == JOURNAL_MAP ? json : json_object_get(json, "map"));
    json_decref(json);
}

static bool apply_config(struct replay *replay)
{
    struct config *parsed = NULL;
    if (!is_likely_config(replay)) {
        struct problems problems = {0};
        fetch_mesh_of_record(replay);
        parsed = config_parse("journal", replay->record.body, replay->record.size, &problems);
        problems_free(&problems);
        if (!parsed)
            diverge(replay, "holds a config that this release refuses");
        if (!parsed && !replay->likely)
            return false;
    }
    replay->config = parsed ? parsed : replay->likely;
    if (replay->session)
        session_use_config(replay->session, replay->config);
    config_free(replay->parsed);
    replay->parsed = parsed;
    return true;
}

static bool apply_map(struct session *session, const struct journal_record *input,
                      struct arena *arena, struct fault *fault)
{
    struct map_message message;
    bool set = map_read(input->body, input->size, arena, &message, fault) &&
               session_set_map(session, message.map, fault);
    map_message_free(&message);
    return set;
}

static bool read_frame(const struct session *session, const struct journal_record *input,
                       struct arena *arena, struct frame_message *message, struct fault *fault)
{
    if (!frame_read(session->config, input->body, input->size, arena, message, fault))
        return false;
    message->epoch = NULL; /* frames from a file carry the epoch of their original play */
    return true;
}

bool replay_input(struct session *session, const struct journal_record *input, struct arena *arena,
                  struct frame_message *message, struct fault *fault)
{
    struct request request;
    bool duplicate;
    switch (input->kind) {
    case JOURNAL_FRAME:
        return read_frame(session, input, arena, message, fault) &&
               session_frame(session, message, &duplicate, fault);
    case JOURNAL_OVERRIDE:
        return request_read(REQUEST_OVERRIDE, input->body, input->size, arena, &request, fault) &&
               session_override(session, &request.override, fault);
    case JOURNAL_MAP:
        return apply_map(session, input, arena, fault);
    default:
        return false;
    }
}

static bool apply_end(struct replay *replay)
{
    int standing = text_index(standing_words, replay->record.body);
    if (standing >= 0)
        replay->header.standing = (enum world_standing)standing;
    return standing >= 0;
}

static bool apply_frame_after_divergence(struct replay *replay)
{
    struct session *session = replay->session;
    struct fault fault = {0};
    bool duplicate;
    if (!read_frame(session, &replay->record, &replay->arena, &replay->message, &fault))
        return false;
    reconcile_before_frame(session->world, &replay->message.frame, replay->npcs_agreed);
    if (!session_frame(session, &replay->message, &duplicate, &fault))
        return false;
    reconcile_after_frame(session->world, replay->npcs_agreed);
    return true;
}

static bool apply(struct replay *replay)
{
    if (replay->record.kind == JOURNAL_FRAME && replay->divergence)
        return apply_frame_after_divergence(replay);
    if (replay->record.kind == JOURNAL_CONFIG)
        return apply_config(replay);
    if (replay->record.kind == JOURNAL_END)
        return apply_end(replay);
    if (replay->record.kind == JOURNAL_MAP)
        fetch_mesh_of_record(replay);
    return replay_input(replay->session, &replay->record, &replay->arena, &replay->message,
                        &(struct fault){0});
}

static void hold_recorded_mesh(struct replay *replay)
{
    struct bytes encoded = {alloc_resize(NULL, replay->record.size), replay->record.size};
    memcpy(encoded.data, replay->record.body, encoded.size);
    mesh_shape_release(replay->shape);
    replay->shape = mesh_shape_of_encoded(encoded);
}

static bool read_next(struct replay *replay)
{
    if (replay->failure)
        return false;
    bool read = journal_read(&replay->reader, &replay->record);
    if (read && replay->record.kind == JOURNAL_MESH) {
        hold_recorded_mesh(replay);
        read = journal_read(&replay->reader, &replay->record);
    }
    replay->failure = replay->reader.damage;
    return read;
}

bool replay_next(struct replay *replay)
{
    arena_rewind(&replay->arena);
    if (!read_next(replay))
        return false;
    int64_t issued = replay->session->world->actors.outbox.issued;
    if (!replay->divergence)
        replay->npcs_agreed = replay->session->world->actors.npcs_made;
    replay->refused = !apply(replay);
    if (replay->refused)
        diverge(replay, "holds an input that this release refuses");
    if (journal_digest(replay->session, issued) != replay->record.digest)
        diverge(replay, "does not replay to the same decisions in this release");
    return true;
}

static void read_state(struct replay *replay, const char *id)
{
    json_t *json = json_loadb(replay->record.body, replay->record.size, 0, NULL);
    fetch_mesh(replay, json_object_get(json, "map"));
    replay->session = checkpoint_read(id, replay->config, json, &(struct fault){0});
    replay->header = snapshot_header(json);
    replay->telemetry = json_incref(json_object_get(json, SNAPSHOT_TELEMETRY));
    replay->is_later = snapshot_is_later(json);
    if (replay->session)
        replay->npcs_agreed = replay->session->world->actors.npcs_made;
    else if (replay->is_later)
        replay->failure = "is in the format of a later release";
    json_decref(json);
}

void replay_open(struct replay *replay, const char *id, struct bytes segment, const char *folder,
                 const struct config *likely)
{
    *replay = (struct replay){.likely = likely, .folder = folder};
    journal_read_open(&replay->reader, segment.data, segment.size);
    if (read_next(replay) && replay->record.kind == JOURNAL_CONFIG && !apply_config(replay))
        replay->failure = replay->divergence;
    if (replay->config && read_next(replay) && replay->record.kind == JOURNAL_STATE)
        read_state(replay, id);
    if (!replay->session && !replay->failure)
        replay->failure = "begins with no state that this release can read";
}

struct session *replay_take_session(struct replay *replay, const struct config *config)
{
    struct session *session = replay->session;
    replay->session = NULL;
    if (replay->divergence)
        reconcile_finish(session->world);
    if (session->config != config)
        session_use_config(session, config);
    return session;
}

void replay_close(struct replay *replay)
{
    session_free(replay->session);
    json_decref(replay->telemetry);
    config_free(replay->parsed);
    mesh_shape_release(replay->shape);
    arena_free(&replay->arena);
    journal_read_close(&replay->reader);
}
