/* The functions that apply an input to a world. Each does what the daemon's route does. */
#include "embed/frame_structs.h"
#include "embed/reply_structs.h"
#include "embed/sized.h"
#include "embed/world_handle.h"
#include "lib/replies.h"
#include "protocol/map_read.h"

struct host_input {
    director_world *world;
    const char *json;
    director_config *config;
    director_frame frame;
    const director_reply *reply;
};

static director_status apply_json(director_world *world, call_work *work, const char *json,
                                  director_error *error)
{
    if (!json)
        return error_bad_argument(error, "json", "not be NULL");
    return world_handle_change(world, work, &(struct host_input){.world = world, .json = json},
                               error);
}

static bool read_frame(director_world *world, const char *json, struct frame_message *message,
                       struct fault *fault)
{
    arena_rewind(&world->input);
    return frame_read(world->session->config, json, strlen(json), &world->input, message, fault);
}

static bool step(director_world *world, const struct frame_message *message, const char *json,
                 bool *duplicate, struct fault *fault)
{
    world_handle_ensure_open(world);
    if (!session_frame(world->session, message, duplicate, fault))
        return false;
    if (!*duplicate)
        recording_note_frame(&world->recording, json);
    return true;
}

static void apply_frame_json(void *arguments, struct fault *fault)
{
    const struct host_input *input = arguments;
    director_world *world = input->world;
    struct frame_message message;
    bool duplicate;
    if (!read_frame(world, input->json, &message, fault) ||
        !step(world, &message, input->json, &duplicate, fault))
        return;
    world->reply_text.length = 0;
    reply_to_frame(&world->reply_text, world->session, &message.frame, duplicate);
    dump_bytes(&world->reply_text, "", 1);
}

director_status director_world_frame_json(director_world *world, const char *json,
                                          const char **reply, director_error *error)
{
    if (!reply)
        return error_bad_argument(error, "reply", "not be NULL");
    director_status status = apply_json(world, apply_frame_json, json, error);
    *reply = status == DIRECTOR_OK ? world->reply_text.text : NULL;
    return status;
}

/*
 * A frame goes by way of JSON if it is to be in the journal, so that a replay reads just what was
 * applied, and if anything is amiss in it, so that one reader decides what becomes of bad input.
 */
static void apply_frame(void *arguments, struct fault *fault)
{
    struct host_input *input = arguments;
    director_world *world = input->world;
    struct frame_message message = {0};
    const char *json = NULL;
    bool duplicate;
    arena_rewind(&world->input);
    if (world->recording.journal.is_on ||
        !frame_structs_read(world->session->config, &input->frame, &world->input, &message.frame)) {
        json = frame_structs_write(&input->frame, &world->frame_text);
        if (!read_frame(world, json, &message, fault))
            return;
    }
    if (!step(world, &message, json, &duplicate, fault))
        return;
    arena_rewind(&world->reply);
    input->reply = reply_structs_write(&world->reply, world->session, &message.frame, duplicate);
}

director_status director_world_frame(director_world *world, const director_frame *frame,
                                     const director_reply **reply, director_error *error)
{
    struct host_input input = {.world = world};
    if (!reply)
        return error_bad_argument(error, "reply", "not be NULL");
    *reply = NULL;
    if (!frame || !sized_read(&input.frame, sizeof input.frame, frame))
        return error_bad_argument(error, "frame", "come from director_empty_frame()");
    const char *broken = frame_structs_find_broken_list(&input.frame);
    if (broken)
        return error_bad_argument(error, broken,
                                  "not be NULL, or lack its size, while it has a count");
    director_status status = world_handle_change(world, apply_frame, &input, error);
    *reply = input.reply;
    return status;
}

static void apply_override(void *arguments, struct fault *fault)
{
    const struct host_input *input = arguments;
    director_world *world = input->world;
    struct request request;
    arena_rewind(&world->input);
    if (!request_read(REQUEST_OVERRIDE, input->json, strlen(input->json), &world->input, &request,
                      fault))
        return;
    world_handle_ensure_open(world);
    if (session_check_epoch(world->session, request.epoch, fault) &&
        session_override(world->session, &request.override, fault))
        recording_note_override(&world->recording, input->json, &request.override);
}

director_status director_world_override(director_world *world, const char *json,
                                        director_error *error)
{
    return apply_json(world, apply_override, json, error);
}

/* A world that is not open stays so, and the state that begins its next epoch holds the map. */
static void apply_map(void *arguments, struct fault *fault)
{
    const struct host_input *input = arguments;
    director_world *world = input->world;
    struct map_message message;
    arena_rewind(&world->input);
    if (map_read(input->json, strlen(input->json), &world->input, &message, fault) &&
        session_check_epoch(world->session, message.epoch, fault) &&
        session_set_map(world->session, message.map, fault) && world->is_open)
        recording_note_map(&world->recording, input->json);
    map_message_free(&message);
}

director_status director_world_set_map(director_world *world, const char *json,
                                       director_error *error)
{
    return apply_json(world, apply_map, json, error);
}

static void apply_config(void *arguments, struct fault *fault)
{
    const struct host_input *input = arguments;
    director_world *world = input->world;
    (void)fault;
    session_use_config(world->session, input->config->config);
    if (world->is_open)
        recording_note_config(&world->recording, world->config->config);
}

director_status director_world_set_config(director_world *world, director_config *config,
                                          director_error *error)
{
    if (!config)
        return error_bad_argument(error, "config", "not be NULL");
    director_status status = world_handle_change(
        world, apply_config, &(struct host_input){.world = world, .config = config}, error);
    if (status != DIRECTOR_OK)
        return status;
    director_config *before = world->config;
    world->config = config_handle_hold(config);
    director_config_free(before);
    return DIRECTOR_OK;
}
