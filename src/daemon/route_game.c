/* The routes that a game calls. */
#include <stdlib.h>

#include "codec/json_out.h"
#include "codec/map_read.h"
#include "daemon/routes.h"
#include "daemon/worlds.h"
#include "engine/replies.h"
#include "engine/save.h"

static bool read_request(struct call *call, enum request_kind kind, struct request *request)
{
    return request_read(kind, call->body, call->length, &call->daemon->arena, request,
                        &call->fault) &&
           (!call->hosted || game_check_epoch(call->hosted->game, request->epoch, &call->fault));
}

static json_t *with_warnings(json_t *reply, const struct request *request)
{
    json_t *warnings = json_array();
    FOR_EACH (const char, warning, &request->warnings)
        json_array_append_new(warnings, json_text(warning));
    if (request->warnings.count)
        json_object_set(reply, "warnings", warnings);
    json_decref(warnings);
    return reply;
}

static struct game *game_for(struct call *call)
{
    return call->hosted ? call->hosted->game
                        : worlds_prepare(call->daemon, call->world_id, &call->fault);
}

static json_t *give_up(const struct call *call, struct game *game)
{
    if (!call->hosted)
        game_free(game);
    return NULL;
}

json_t *route_open(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_OPEN, &request) ||
        (request.callback && !push_allows(call->daemon->config, request.callback, &call->fault)))
        return NULL;
    char epoch[WORD_SIZE];
    worlds_new_epoch(epoch);
    struct game *game = game_for(call);
    if (!game || !game_open(game, &request, epoch, &call->fault))
        return give_up(call, game);
    worlds_opened(call->daemon, call->hosted ? call->hosted : worlds_admit(call->daemon, game));
    return with_warnings(reply_head(game), &request);
}

json_t *route_frames(struct call *call)
{
    struct daemon *daemon = call->daemon;
    struct frame_message message;
    if (!frame_read(daemon->config, call->body, call->length, &daemon->arena, &message,
                    &call->fault))
        return NULL;
    bool duplicate;
    struct game *game = game_for(call);
    if (!game || !game_frame(game, &message, &duplicate, &call->fault))
        return give_up(call, game);
    if (!call->hosted) {
        call->hosted = worlds_admit(daemon, game);
        worlds_opened(daemon, call->hosted);
    }
    courier_send(call->hosted->courier);
    return reply_to_frame(game, &message.frame, duplicate);
}

json_t *route_save(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_PLAIN, &request))
        return NULL;
    char *save = save_write(call->hosted->game);
    json_t *reply = json_pack("{ss}", "save", save);
    free(save);
    return with_warnings(reply, &request);
}

json_t *route_close(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_PLAIN, &request) ||
        !worlds_close(call->daemon, call->hosted, &call->fault))
        return NULL;
    return with_warnings(json_object(), &request);
}

json_t *route_override(struct call *call)
{
    struct request request;
    if (!read_request(call, REQUEST_OVERRIDE, &request) ||
        !game_override(call->hosted->game, &request.override, &call->fault))
        return NULL;
    return with_warnings(json_object(), &request);
}

json_t *route_map(struct call *call)
{
    const char *epoch;
    struct game *game = call->hosted->game;
    json_t *map = map_read(call->body, call->length, &call->daemon->arena, &epoch, &call->fault);
    bool set =
        map && game_check_epoch(game, epoch, &call->fault) && game_set_map(game, map, &call->fault);
    json_decref(map);
    return set ? json_object() : NULL;
}
