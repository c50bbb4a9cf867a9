#include "protocol/world_write.h"

#include "director/model/override.h"
#include "director/model/turf.h"
#include "director/pacing/learning.h"
#include "director/scripting.h"
#include "protocol/story_json.h"

static json_t *write_command(const struct units *units, const struct command *command)
{
    json_t *out = json_object();
    json_put(out, "id", json_integer(command->id));
    json_put_text(out, "type", command_words[command->type]);
    json_put_given(out, "npc", command->npc);
    json_put_given(out, "item", command->item);
    json_put_given(out, "name", command->name);
    json_put_given(out, "archetype", command->archetype);
    if (command->has_pos)
        json_put(out, "pos", json_position(units, command->pos));
    switch (command->type) {
    case COMMAND_SPAWN:
    case COMMAND_PLACE_ITEM:
        json_put_number(out, "radius", command->radius_m * units->units_per_meter);
        break;
    case COMMAND_DESPAWN:
    case COMMAND_TRANSFORM:
    case COMMAND_ORDER:
    case COMMAND_CUE:
    case COMMAND_REMOVE_ITEM:
        break;
    }
    json_put_given(out, "area", command->area);
    json_put_given(out, "delivery", command->delivery);
    if (!text_equal(command->delivery_kind, command->delivery))
        json_put_text(out, "delivery_kind", command->delivery_kind);
    json_put_given(out, "player", command->player);
    json_put_given(out, "target", command->target);
    json_put_given(out, "spawner", command->spawner);
    json_put_given(out, "encounter", command->encounter);
    json_put_given(out, "style", command->style);
    json_put_given(out, "label", command->label);
    json_put_given(out, "outcome", command->outcome);
    json_put_given(out, "faction", command->faction);
    if (command->strength > 0)
        json_put_number(out, "strength", command->strength);
    if (command->has_value)
        json_put_number(out, "value", command->value);
    if (command->duration_s > 0)
        json_put_number(out, "duration_s", command->duration_s);
    json_put_number(out, "expires", command->expires_s);
    return out;
}

json_t *write_commands(const struct world *world, int64_t after, size_t most)
{
    json_t *out = json_array();
    FOR_EACH (const struct command, command, &world->actors.outbox.commands)
        if (command->id > after && json_array_size(out) < most)
            json_array_append_new(out, write_command(&world->rules->units, command));
    return out;
}

static json_t *write_learning(const struct world *world, const struct player *player)
{
    json_t *costs = json_array();
    FOR_EACH (const struct cost, cost, &player->learning.costs) {
        const struct archetype *archetype = entry_find(&world->rules->archetypes, cost->archetype);
        if (archetype)
            json_array_append_new(
                costs,
                json_pack("{sososo}", "archetype", json_text(cost->archetype), "threat",
                          json_rounded(archetype->threat), "cost",
                          json_rounded(learning_cost(&world->rules->learning, player, archetype))));
    }
    json_t *out = json_object();
    json_put(out, "enabled", json_boolean(world->rules->learning.enabled));
    json_put_number(out, "fights", player->learning.fights);
    json_put_number(out, "scale", learning_scale(&world->rules->learning, player));
    json_put_number(out, "growth", learning_growth(&world->rules->learning, player));
    json_put(out, "costs", costs);
    return out;
}

static void add_player_details(json_t *out, const struct world *world, const struct player *player)
{
    json_put_number(out, "notoriety_points", player->notoriety_points);
    json_put_number(out, "load", player->meters.load);
    json_put_number(out, "defenses", player->defenses);
    json_put_number(out, "budget", player->budget);
    json_put(out, "learning", write_learning(world, player));
    json_put_text(out, "group", player->group->id);
    json_put_text(out, "state", life_words[player->life]);
    json_put(out, "pos", json_position(&world->rules->units, player->location.pos));
    json_put_given(out, "area", player->location.area);
}

static json_t *write_tracks(const struct world *world, const struct player *player, bool detailed)
{
    json_t *tracks = json_array();
    FOR_EACH (const struct catalog_track, track, &world->rules->catalog.tracks) {
        const struct wanted *wanted = player_wanted(player, track->entry.name);
        json_t *out = json_object();
        json_put_text(out, "name", track->entry.name);
        json_put_number(out, "level", wanted->level);
        if (detailed)
            json_put_number(out, "points", wanted->points);
        json_array_append_new(tracks, out);
    }
    return tracks;
}

json_t *write_players(const struct world *world, bool detailed)
{
    json_t *players = json_array();
    FOR_EACH (const struct player, player, &world->actors.present) {
        json_t *out = json_object();
        json_put_text(out, "id", player->id);
        json_put_number(out, "threat", player->meters.threat);
        json_put_number(out, "intensity", player->meters.intensity);
        json_put_number(out, "target_intensity", player->group->target);
        json_put_number(out, "tension", player->meters.tension);
        json_put_text(out, "phase", player->group->arc.phase);
        json_put_number(out, "notoriety", player->notoriety);
        json_put(out, "tracks", write_tracks(world, player, detailed));
        if (detailed)
            add_player_details(out, world, player);
        json_array_append_new(players, out);
    }
    return players;
}

json_t *write_groups(const struct world *world)
{
    json_t *groups = json_array();
    FOR_EACH (const struct group, group, &world->actors.live_groups) {
        json_t *members = json_array();
        FOR_EACH (const struct player, member, &group->members)
            json_array_append_new(members, json_text(member->id));
        json_t *out = json_object();
        json_put_text(out, "id", group->id);
        json_put(out, "players", members);
        json_put_text(out, "phase", group->arc.phase);
        json_put_number(out, "phase_s", world->tick.clock_s - group->arc.entered_s);
        json_put_number(out, "story_position", group->story_position);
        json_put_number(out, "budget", group->budget * group->phase->budget);
        json_put_number(out, "engaged", group->census.engaged);
        json_put_number(out, "allied", group->census.allied);
        json_put_number(out, "attackers", group->census.attackers);
        json_array_append_new(groups, out);
    }
    return groups;
}

json_t *write_npcs(const struct world *world)
{
    json_t *npcs = json_array();
    FOR_EACH (const struct npc, npc, &world->actors.active) {
        json_t *out = json_object();
        json_put_text(out, "id", npc->id);
        json_put_text(out, "archetype", npc->archetype_name);
        json_put(out, "pos", json_position(&world->rules->units, npc->location.pos));
        json_put_given(out, "area", npc->location.area);
        json_put_text(out, "state", alertness_words[npc->alertness]);
        json_put_text(out, "stance", stance_words[npc->stance]);
        json_put_given(out, "faction", npc->faction ? npc->faction->entry.name : "");
        json_put(out, "busy", json_boolean(npc->busy));
        json_put(out, "pending", json_boolean(npc->presence == NPC_PENDING));
        const struct claim *claim = npc_on_mission(npc) ? &npc->mission : &npc->origin;
        json_put_given(out, "spawner", claim->spawner);
        json_put_given(out, "encounter", claim->encounter);
        json_put_given(out, "player", npc->sent_at);
        json_array_append_new(npcs, out);
    }
    return npcs;
}

json_t *write_items(const struct world *world)
{
    json_t *items = json_array();
    FOR_EACH (const struct item, item, &world->actors.items) {
        if (!item_is_live(item))
            continue;
        json_t *out = json_object();
        json_put_text(out, "id", item->id);
        json_put_text(out, "name", item->name);
        json_put(out, "pos", json_position(&world->rules->units, item->location.pos));
        json_put_given(out, "area", item->location.area);
        json_put(out, "pending", json_boolean(item->presence == ITEM_PENDING));
        json_put_given(out, "spawner", item->spawner);
        json_put_given(out, "player", item->meant_for);
        json_array_append_new(items, out);
    }
    return items;
}

json_t *write_turf(const struct world *world)
{
    json_t *held = json_array();
    FOR_EACH (const struct turf, turf, &world->actors.turf)
        json_array_append_new(held, json_pack("{soso}", "region", json_text(turf->name), "owner",
                                              json_text(turf->owner)));
    return held;
}

json_t *write_encounters(const struct world *world)
{
    json_t *encounters = json_array();
    FOR_EACH (const struct entry, label, &world->rules->catalog.labels) {
        const struct run_history *history = table_find(&world->actors.run_histories, label->name);
        int under_way = 0;
        FOR_EACH (const struct run, run, &world->actors.runs)
            under_way += text_equal(run->label, label->name);
        json_t *out = json_pack("{sosisi}", "name", json_text(label->name), "runs",
                                history ? history->runs : 0, "under_way", under_way);
        json_put_given(out, "outcome", history ? history->outcome : NULL);
        json_array_append_new(encounters, out);
    }
    return encounters;
}

static json_t *write_override(const struct world *world, const struct override *override)
{
    json_t *out = json_object();
    json_put_text(out, "action", override_words[override->action]);
    json_put_given(out, "player", override->player);
    json_put_given(out, "spawner", override->spawner);
    json_put_given(out, "track", override->track);
    json_put_given(out, override->action == OVERRIDE_SET_PHASE ? "phase" : "name", override->name);
    if (override->action == OVERRIDE_SET_NOTORIETY || override->action == OVERRIDE_SET_DIFFICULTY)
        json_put_number(out, "value", override->value);
    if (override->has_pos)
        json_put(out, "pos", json_position(&world->rules->units, override->pos));
    if (override->action == OVERRIDE_SET_STORY && world->rules->story)
        json_put(out, "story", story_json_write(world->rules->story));
    json_put_number(out, "left_s", override->left_s);
    json_put(out, "begun", json_boolean(override->begun));
    return out;
}

static json_t *write_each_override(const struct world *world, const struct list *overrides)
{
    json_t *out = json_array();
    FOR_EACH (const struct override, override, overrides)
        json_array_append_new(out, write_override(world, override));
    return out;
}

json_t *write_overrides(const struct world *world)
{
    return write_each_override(world, &world->actors.overrides);
}

json_t *write_waiting_overrides(const struct world *world)
{
    struct arena arena = {0};
    struct list waiting = {0};
    overrides_list_waiting(world, &arena, &waiting);
    json_t *out = write_each_override(world, &waiting);
    arena_free(&arena);
    return out;
}

static json_t *write_factors(const struct list *factors)
{
    json_t *considerations = json_array();
    FOR_EACH (const struct factor, factor, factors) {
        json_t *out = json_object();
        json_put_text(out, "option", factor->option);
        json_put_text(out, "key", factor->key);
        json_put_text(out, "input", factor->input);
        json_put_given(out, "name", factor->name);
        json_put_given(out, "equals", factor->equals);
        json_put_number(out, "value", factor->value);
        json_put_number(out, "rank", factor->rank);
        json_put_number(out, "weight", factor->weight);
        json_array_append_new(considerations, out);
    }
    return considerations;
}

void put_verdict(json_t *out, const struct verdict *verdict)
{
    json_put_number(out, "time", verdict->time_s);
    json_put_number(out, "first_time", verdict->first_time_s);
    json_put_number(out, "count", verdict->repeats);
    json_put_text(out, "spawner", verdict->spawner);
    json_put_text(out, "group", verdict->group);
    json_put_text(out, "subject", verdict->subject);
    json_put_given(out, "encounter", verdict->encounter);
    json_put(out, "granted", json_boolean(verdict->granted));
    json_put_text(out, "reason", verdict->outcome.reason);
    json_put_text(out, "key", verdict->outcome.key);
    json_put_text(out, "message", verdict->outcome.message);
    json_put_number(out, "threat_asked", verdict->threat_asked);
    json_put_number(out, "threat_given", verdict->threat_given);
    json_put_number(out, "spawned", verdict->spawned);
    json_put_number(out, "recruited", verdict->recruited);
}

json_t *write_verdicts(const struct world *world, size_t most)
{
    json_t *verdicts = json_array();
    FOR_EACH (const struct verdict, verdict, &world->actors.verdicts) {
        if (world->actors.verdicts.count - verdict_index > most)
            continue;
        json_t *out = json_object();
        put_verdict(out, verdict);
        json_put(out, "considerations", write_factors(&verdict->factors));
        json_array_append_new(verdicts, out);
    }
    return verdicts;
}

json_t *write_fault(const struct fault *fault)
{
    json_t *error = json_object();
    json_put_text(error, "code", fault->code);
    json_put_text(error, "message", fault->message);
    json_put_given(error, "path", fault->path);
    return json_pack("{so}", "error", error);
}
