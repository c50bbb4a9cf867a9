#include "lib/replies.h"

#include "protocol/world_write.h"

json_t *reply_head(const struct session *session)
{
    json_t *reply = json_object();
    json_put_text(reply, "world", session->id);
    json_put_text(reply, "epoch", session->epoch);
    return reply;
}

static json_t *timed_head(const struct session *session)
{
    json_t *reply = reply_head(session);
    json_put_number(reply, "time", session->world->tick.time_s);
    return reply;
}

static void dump_tracks(struct dump *out, const struct rules *rules, const struct player *player)
{
    FOR_EACH (const struct catalog_track, track, &rules->catalog.tracks) {
        dump_raw(out, track_index ? ",{\"name\":" : "{\"name\":");
        dump_text(out, track->entry.name);
        dump_raw(out, ",\"level\":");
        dump_number(out, player_wanted(player, track->entry.name)->level);
        dump_raw(out, "}");
    }
}

static void dump_player(struct dump *out, const struct rules *rules, const struct player *player)
{
    dump_raw(out, "{\"id\":");
    dump_text(out, player->id);
    dump_raw(out, ",\"threat\":");
    dump_number(out, player->meters.threat);
    dump_raw(out, ",\"intensity\":");
    dump_number(out, player->meters.intensity);
    dump_raw(out, ",\"target_intensity\":");
    dump_number(out, player->group->target);
    dump_raw(out, ",\"tension\":");
    dump_number(out, player->meters.tension);
    dump_raw(out, ",\"phase\":");
    dump_text(out, player->group->arc.phase);
    dump_raw(out, ",\"notoriety\":");
    dump_number(out, player->notoriety);
    dump_raw(out, ",\"tracks\":[");
    dump_tracks(out, rules, player);
    dump_raw(out, "]}");
}

/* A frame that was applied has had its acknowledged commands removed already. */
int64_t reply_last_handled(const struct session *session, const struct frame *frame, bool duplicate)
{
    return duplicate && frame->ack <= session->world->actors.outbox.issued ? frame->ack : 0;
}

void reply_to_frame(struct dump *out, const struct session *session, const struct frame *frame,
                    bool duplicate)
{
    const struct world *world = session->world;
    dump_raw(out, "{\"world\":");
    dump_text(out, session->id);
    dump_raw(out, ",\"epoch\":");
    dump_text(out, session->epoch);
    dump_raw(out, ",\"time\":");
    dump_number(out, world->tick.time_s);
    if (duplicate)
        dump_raw(out, ",\"duplicate\":true");
    dump_raw(out, ",\"players\":[");
    FOR_EACH (const struct player, player, &world->actors.present) {
        if (player_index)
            dump_raw(out, ",");
        dump_player(out, world->rules, player);
    }
    dump_raw(out, "],\"commands\":");
    dump_json_new(out,
                  write_commands(world, reply_last_handled(session, frame, duplicate), SIZE_MAX));
    dump_raw(out, ",\"warnings\":");
    dump_json_new(out, warnings_write_fresh(&session->warnings, session->frames));
    dump_raw(out, "}");
}

json_t *reply_world(const struct session *session, bool detailed)
{
    const struct world *world = session->world;
    size_t pending = 0;
    FOR_EACH (const struct npc, npc, &world->actors.active)
        pending += npc->presence == NPC_PENDING;
    json_t *reply = timed_head(session);
    json_put_text(reply, "id", session->id);
    json_put_number(reply, "frames", (double)session->frames);
    json_put_number(reply, "difficulty",
                    world->actors.difficulty > 0 ? world->actors.difficulty : 1);
    json_put_number(reply, "npcs_alive", (double)(world->actors.active.count - pending));
    json_put_number(reply, "npcs_pending", (double)pending);
    json_put_number(reply, "commands_live", (double)world->actors.outbox.commands.count);
    json_put(reply, "players", write_players(world, true));
    json_put(reply, "warnings", warnings_write_all(&session->warnings));
    if (detailed) {
        json_put(reply, "mesh", map_mesh_describe(session_mesh(session)));
        json_put(reply, "groups", write_groups(world));
        json_put(reply, "npcs", write_npcs(world));
        json_put(reply, "items", write_items(world));
        json_put(reply, "turf", write_turf(world));
        json_put(reply, "encounters", write_encounters(world));
        json_put(reply, "overrides", write_overrides(world));
        json_put(reply, "waiting", write_waiting_overrides(world));
    }
    return reply;
}

json_t *reply_why(const struct session *session)
{
    json_t *reply = timed_head(session);
    json_put(reply, "verdicts", write_verdicts(session->world, SIZE_MAX));
    json_put(reply, "warnings", warnings_write_all(&session->warnings));
    return reply;
}
