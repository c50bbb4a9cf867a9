/* The simulated game's handling of commands. */
#include <stdlib.h>

#include "sim/sim.h"

static const double DROP_HEIGHT_M = 30;
static const double WITHDRAW_M = 300;

static void embody(struct sim *sim, struct sim_npc *npc, const struct archetype *archetype,
                   const struct command *command)
{
    npc->archetype = archetype;
    npc->faction = entry_find(&sim->rules->factions, archetype->faction);
    npc->stance = npc->faction->stance;
    npc->tracks = 0;
    FOR_EACH (const struct catalog_track, track, &sim->rules->catalog.tracks)
        if (track->faction && text_equal(track->faction, archetype->faction))
            npc->tracks |= UINT32_C(1) << track_index;
    npc->body = sim_body(sim, archetype);
    npc->strength = command->strength > 0 ? command->strength : 1;
    npc->body.health *= npc->strength;
    npc->body.damage_per_s *= npc->strength;
    npc->health = npc->body.health;
    npc->origin.sent_s = sim->time_s;
    TEXT_SET(npc->origin.spawner, command->spawner);
    TEXT_SET(npc->origin.encounter, command->spawner);
    npc->run = sim_run_of(sim, command->encounter);
    npc->target = sim_player_named(sim, command->player);
    npc->sent = npc->target != NULL;
    npc->alertness = npc->sent ? NPC_ALERT : NPC_IDLE;
}

static void refuse_spawn(struct sim *sim, const struct command *command, const char *reason)
{
    struct event *event = sim_event(sim, EVENT_SPAWN_FAILED, NULL);
    event->npc = arena_text(&sim->passing, command->npc);
    event->reason = reason;
    sim->arrivals.rejected++;
}

static void spawn(struct sim *sim, const struct archetype *archetype, const struct command *command)
{
    const char *kind = command->delivery_kind[0] ? command->delivery_kind : command->delivery;
    const struct sim_player *awaiting =
        text_equal(kind, "portal") ? NULL : sim_player_named(sim, command->player);
    sim->arrivals.asked++;
    sim->arrivals.sent += awaiting != NULL;
    struct vec floor = command->pos;
    if (!archetype || !sim_can_stand(sim, &floor, command->radius_m)) {
        refuse_spawn(sim, command, archetype ? "no ground" : "unknown archetype");
        return;
    }
    struct sim_npc *npc = list_add(&sim->npcs, sizeof *npc);
    TEXT_SET(npc->id, command->npc);
    embody(sim, npc, archetype, command);
    npc->pos = sim_scatter(sim, command->pos, command->radius_m);
    npc->floor_m = sim_ground(sim, npc->pos).z;
    npc->awaited = awaiting != NULL;
    if (awaiting)
        arrival_tally_walk(&sim->arrivals, sim_walk_m(sim, npc->pos, awaiting->pos));
    npc->riding = text_equal(kind, "drive_in");
    npc->falling = text_equal(kind, "drop") && !npc->body.flies;
    npc->rooted = text_equal(kind, "portal");
    if (!npc->body.flies)
        npc->pos.z = npc->floor_m + (npc->falling ? DROP_HEIGHT_M : 0);
}

static void take_order(struct sim *sim, struct sim_npc *npc, const struct command *command)
{
    int name = text_index(order_words, command->name);
    if (name < 0)
        return;
    npc->order = (enum order_name)name;
    npc->order_ends_s = command->duration_s > 0 ? sim->time_s + command->duration_s : 0;
    npc->has_goal = npc->order != ORDER_ENGAGE || !(command->player[0] || command->target[0]);
    npc->goal = command->has_pos ? command->pos : npc->pos;
    npc->sent = npc->order == ORDER_ENGAGE && !command->target[0];
    npc->leader = npc->order == ORDER_FOLLOW ? sim_player_named(sim, command->player) : NULL;
    TEXT_SET(npc->rival, command->target);
    npc->target = npc->sent ? sim_player_named(sim, command->player) : NULL;
    npc->alertness = npc->sent || npc->order == ORDER_SEARCH ? NPC_ALERT : NPC_IDLE;
    if (npc->order == ORDER_WITHDRAW || npc->order == ORDER_FLEE) {
        struct vec away = vec_unit(vec_flat(vec_sub(npc->pos, sim->players[0].pos)));
        npc->goal = vec_add(npc->pos, vec_scale(away, WITHDRAW_M));
    }
}

/* Enemies who walk off whenever the player is hurt would make a sham of the score. */
static bool is_too_busy(const struct sim_npc *npc)
{
    bool notoriety_ended =
        npc->stance == STANCE_LAW && npc->target && !sim_npc_wants(npc, npc->target);
    return npc->alertness == NPC_COMBAT && !npc->rival[0] && !notoriety_ended;
}

static void hear_of_level(const struct sim *sim, struct sim_player *player,
                          const struct command *cue)
{
    int track = entry_index(&sim->rules->catalog.tracks, cue->label);
    player->track_levels[track < 0 ? 0 : track] = (int)cue->value;
    player->notoriety = 0;
    for (int i = 0; i < TRACKS_MAX; i++)
        if (player->track_levels[i] > player->notoriety)
            player->notoriety = player->track_levels[i];
}

static void hear_cue(struct sim *sim, const struct command *cue)
{
    struct sim_player *player = sim_player_named(sim, cue->player);
    if (player && text_equal(cue->name, "notoriety"))
        hear_of_level(sim, player, cue);
    sim_encounters_hear(sim, cue);
    FOR_EACH (struct landmark, site, &sim->landmarks.sites) {
        if (!text_equal(site->name, cue->label))
            continue;
        if (text_equal(cue->name, "flashpoint_cleared"))
            list_push_in(&sim->lasting, &sim->cleared, site);
        else if (text_equal(cue->name, "flashpoint_retaken"))
            for (size_t i = sim->cleared.count; i-- > 0;)
                if (sim->cleared.items[i] == site)
                    list_take(&sim->cleared, i);
    }
}

void sim_carry_out(struct sim *sim, const struct command *command)
{
    const struct archetype *archetype = entry_find(&sim->rules->archetypes, command->archetype);
    struct sim_npc *npc = sim_npc_named(sim, command->npc);
    bool npc_obeys = npc && !is_too_busy(npc);
    switch (command->type) {
    case COMMAND_SPAWN:
        spawn(sim, archetype, command);
        break;
    case COMMAND_DESPAWN:
        if (npc_obeys)
            free(list_remove(&sim->npcs, npc));
        break;
    case COMMAND_TRANSFORM:
        if (npc_obeys && archetype)
            embody(sim, npc, archetype, command);
        break;
    case COMMAND_ORDER:
        if (npc_obeys)
            take_order(sim, npc, command);
        break;
    case COMMAND_CUE:
        hear_cue(sim, command);
        break;
    case COMMAND_PLACE_ITEM:
        sim_item_place(sim, command);
        break;
    case COMMAND_REMOVE_ITEM:
        sim_item_remove(sim, command->item);
        break;
    }
}

bool sim_obey(struct sim *sim, const struct command *command)
{
    if (command->id <= sim->handled)
        return false;
    sim->handled = command->id;
    if (command->expires_s < sim->time_s)
        return false;
    sim_carry_out(sim, command);
    return true;
}
