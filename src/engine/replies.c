#include "engine/replies.h"

#include "codec/world_write.h"

json_t *reply_head(const struct game *game)
{
    json_t *reply = json_object();
    json_put_text(reply, "world", game->id);
    json_put_text(reply, "epoch", game->epoch);
    return reply;
}

static json_t *timed_head(const struct game *game)
{
    json_t *reply = reply_head(game);
    json_put_number(reply, "time", game->world->time_s);
    return reply;
}

json_t *reply_to_frame(const struct game *game, const struct frame *frame, bool duplicate)
{
    const struct world *world = game->world;
    /* A frame that was applied has had its acknowledged commands removed already. */
    int64_t handled = duplicate && frame->ack <= world->outbox.issued ? frame->ack : 0;
    json_t *reply = timed_head(game);
    if (duplicate)
        json_put(reply, "duplicate", json_true());
    json_put(reply, "players", write_players(world, false));
    json_put(reply, "commands", write_commands(world, handled, SIZE_MAX));
    json_put(reply, "warnings", warnings_write_fresh(&game->warnings, game->frames));
    return reply;
}

json_t *reply_world(const struct game *game, bool detailed)
{
    const struct world *world = game->world;
    size_t pending = 0;
    FOR_EACH (const struct npc, npc, &world->active)
        pending += npc->presence == NPC_PENDING;
    json_t *reply = timed_head(game);
    json_put_text(reply, "id", game->id);
    json_put_number(reply, "frames", (double)game->frames);
    json_put_number(reply, "difficulty", world->difficulty > 0 ? world->difficulty : 1);
    json_put_number(reply, "npcs_alive", (double)(world->active.count - pending));
    json_put_number(reply, "npcs_pending", (double)pending);
    json_put_number(reply, "commands_live", (double)world->outbox.commands.count);
    json_put(reply, "players", write_players(world, true));
    json_put(reply, "warnings", warnings_write_all(&game->warnings));
    if (detailed) {
        json_put(reply, "groups", write_groups(world));
        json_put(reply, "npcs", write_npcs(world));
        json_put(reply, "overrides", write_overrides(world));
    }
    return reply;
}

json_t *reply_why(const struct game *game)
{
    json_t *reply = timed_head(game);
    json_put(reply, "verdicts", write_verdicts(game->world, SIZE_MAX));
    json_put(reply, "warnings", warnings_write_all(&game->warnings));
    return reply;
}
