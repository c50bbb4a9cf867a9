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
    json_put_number(reply, "time", game->world->tick.time_s);
    return reply;
}

static void dump_player(struct dump *out, const struct player *player)
{
    dump_raw(out, "{\"id\":");
    dump_text(out, player->id);
    dump_raw(out, ",\"threat\":");
    dump_number(out, player->meters.threat);
    dump_raw(out, ",\"intensity\":");
    dump_number(out, player->meters.intensity);
    dump_raw(out, ",\"tension\":");
    dump_number(out, player->meters.tension);
    dump_raw(out, ",\"phase\":");
    dump_text(out, player->group->arc.phase);
    dump_raw(out, ",\"notoriety\":");
    dump_number(out, player->notoriety);
    dump_raw(out, "}");
}

void reply_to_frame(struct dump *out, const struct game *game, const struct frame *frame,
                    bool duplicate)
{
    const struct world *world = game->world;
    /* A frame that was applied has had its acknowledged commands removed already. */
    int64_t handled = duplicate && frame->ack <= world->actors.outbox.issued ? frame->ack : 0;
    dump_raw(out, "{\"world\":");
    dump_text(out, game->id);
    dump_raw(out, ",\"epoch\":");
    dump_text(out, game->epoch);
    dump_raw(out, ",\"time\":");
    dump_number(out, world->tick.time_s);
    if (duplicate)
        dump_raw(out, ",\"duplicate\":true");
    dump_raw(out, ",\"players\":[");
    FOR_EACH (const struct player, player, &world->actors.present) {
        if (player_index)
            dump_raw(out, ",");
        dump_player(out, player);
    }
    dump_raw(out, "],\"commands\":");
    dump_json_new(out, write_commands(world, handled, SIZE_MAX));
    dump_raw(out, ",\"warnings\":");
    dump_json_new(out, warnings_write_fresh(&game->warnings, game->frames));
    dump_raw(out, "}");
}

json_t *reply_world(const struct game *game, bool detailed)
{
    const struct world *world = game->world;
    size_t pending = 0;
    FOR_EACH (const struct npc, npc, &world->actors.active)
        pending += npc->presence == NPC_PENDING;
    json_t *reply = timed_head(game);
    json_put_text(reply, "id", game->id);
    json_put_number(reply, "frames", (double)game->frames);
    json_put_number(reply, "difficulty",
                    world->actors.difficulty > 0 ? world->actors.difficulty : 1);
    json_put_number(reply, "npcs_alive", (double)(world->actors.active.count - pending));
    json_put_number(reply, "npcs_pending", (double)pending);
    json_put_number(reply, "commands_live", (double)world->actors.outbox.commands.count);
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
