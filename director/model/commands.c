#include "director/model/commands.h"

#include "director/model/finder.h"
#include "director/model/view.h"

/* An NPC counts as left behind only after the player has been far away for this long. */
static const double LEFT_BEHIND_S = 2;
/* Time for one who was put far ahead of a fast player to be reached. */
static const double NEWCOMER_S = 8;
/* Pursuers wait this long for a player who has left the game. */
static const double REJOIN_S = 60;
/* Players who have been gone this long have left a fight, and have not just stepped back from it.
 */
static const double ABANDONED_S = 90;

static struct command *command_npc(struct actors *actors, enum command_type type,
                                   const struct npc *npc)
{
    struct command *command = outbox_add(
        &actors->outbox, type, actors->tick->time_s + actors->rules->timing.command_life_s);
    TEXT_SET(command->npc, npc->id);
    return command;
}

static struct command *command_making(struct actors *actors, enum command_type type,
                                      struct npc *npc, const struct claim *claim,
                                      const char *archetype)
{
    struct command *command = command_npc(actors, type, npc);
    TEXT_SET(command->archetype, archetype);
    TEXT_SET(command->player, npc->sent_at);
    TEXT_SET(command->spawner, claim->spawner);
    TEXT_SET(command->encounter, claim->encounter);
    npc->command = command->id;
    npc->expires_s = command->expires_s;
    return command;
}

struct command *command_spawn(struct actors *actors, struct npc *npc, const struct place *place,
                              const char *delivery, const char *delivery_kind)
{
    struct command *command =
        command_making(actors, COMMAND_SPAWN, npc, &npc->origin, npc->archetype_name);
    command->strength = npc->strength;
    command->has_pos = true;
    command->pos = place->location.pos;
    command->radius_m = place->radius_m;
    TEXT_SET(command->area, place->location.area);
    TEXT_SET(command->delivery, delivery);
    TEXT_SET(command->delivery_kind, delivery_kind);
    return command;
}

struct command *command_transform(struct actors *actors, struct npc *npc,
                                  const struct archetype *archetype)
{
    TEXT_SET(npc->becoming, archetype->entry.name);
    finder_rename_npc(actors, npc);
    return command_making(actors, COMMAND_TRANSFORM, npc, &npc->mission, npc->becoming);
}

struct command *command_cue(struct actors *actors, const char *name, const struct player *player)
{
    struct command *command = outbox_add(&actors->outbox, COMMAND_CUE,
                                         actors->tick->time_s + actors->rules->timing.cue_life_s);
    TEXT_SET(command->name, name);
    if (player)
        TEXT_SET(command->player, player->id);
    return command;
}

void command_order(struct npc *npc, struct order order)
{
    npc->order = order;
    npc->order_due = order.name != ORDER_NONE;
}

struct order order_at(enum order_name name, struct vec pos, const char *style)
{
    struct order order = {.name = name, .has_pos = true, .pos = pos};
    TEXT_SET(order.style, style);
    return order;
}

struct order order_on(enum order_name name, const struct player *player, const char *style)
{
    struct order order = {.name = name};
    TEXT_SET(order.player, player->id);
    TEXT_SET(order.style, style);
    return order;
}

struct order order_against(const struct npc *target, const char *style)
{
    struct order order = {.name = ORDER_ENGAGE};
    TEXT_SET(order.target, target->id);
    TEXT_SET(order.style, style);
    return order;
}

static void set_mission(struct npc *npc, const struct claim *mission, struct player *player)
{
    npc->mission = *mission;
    npc->held = false;
    npc->dismissed = false;
    npc->sent_player = player && player->present ? player : NULL;
    TEXT_SET(npc->sent_at, player ? player->id : NULL);
}

void command_assign(const struct actors *actors, struct npc *npc, const struct claim *mission,
                    struct player *player)
{
    set_mission(npc, mission, player);
    finder_rename_npc(actors, npc);
}

void command_dismiss(struct actors *actors, struct npc *npc)
{
    if (!npc_is_ours(npc))
        return;
    npc->dismissed = true;
    list_free(&npc->emitters);
    /* The game may have the command already, so the spawn keeps its share until it expires. */
    if (npc->presence == NPC_PENDING)
        outbox_recall(&actors->outbox, npc->command);
}

void command_keep(struct npc *npc)
{
    npc->dismissed = false;
}

void command_keep_through_rests(struct npc *npc)
{
    npc->stays = true;
}

void command_disown(struct actors *actors, struct npc *npc)
{
    npc->expendable = npc->posted = false;
    if (!npc_on_mission(npc))
        command_dismiss(actors, npc);
}

void command_release(struct actors *actors, struct npc *npc)
{
    if (!npc->expendable && !npc->posted)
        command_dismiss(actors, npc);
    npc->mission = (struct claim){0};
    npc->sent_at[0] = '\0';
    npc->sent_player = NULL;
    npc->stays = npc->unattended = npc->order_due = false;
}

void command_forget(struct npc *npc)
{
    set_mission(npc, &(struct claim){0}, NULL);
    command_order(npc, (struct order){0});
    npc->origin = (struct claim){0};
    npc->expendable = npc->posted = npc->exempt = npc->stays = false;
    npc->becoming[0] = '\0';
}

void command_hold(struct npc *npc)
{
    npc->held = true;
    if (npc->order.name != ORDER_HOLD)
        command_order(npc, order_at(ORDER_HOLD, npc->location.pos, NULL));
}

void command_call_off(struct actors *actors, struct npc *npc)
{
    command_release(actors, npc);
    if (npc->posted)
        command_hold(npc);
    else
        command_order(npc, (struct order){.name = ORDER_WITHDRAW});
}

/*
 * To despawn one who is fighting or wounded would undo the fight, since the next to be spawned is
 * whole. A guard or a set piece would come back as itself, so it waits however far the players go.
 */
static bool is_in_mid_fight(const struct actors *actors, const struct npc *npc)
{
    double now_s = actors->tick->clock_s;
    bool is_marked = npc->alertness == NPC_COMBAT || (npc->health > 0 && npc->health < 1);
    bool comes_back = npc->posted || npc->stays || npc->exempt;
    return is_marked && now_s - npc->hurt_s < actors->rules->placement.heal_s &&
           (comes_back || now_s - npc->near_s < ABANDONED_S);
}

bool command_may_despawn(const struct actors *actors, const struct npc *npc)
{
    double life_s = actors->rules->timing.command_life_s;
    return npc_is_ours(npc) && npc->presence == NPC_ALIVE && !npc->scripted &&
           actors->tick->clock_s - npc->despawned_s > 2 * life_s && !is_in_mid_fight(actors, npc) &&
           !view_shows(actors, npc);
}

void command_despawn(struct actors *actors, struct npc *npc)
{
    command_npc(actors, COMMAND_DESPAWN, npc);
    npc->despawned_s = actors->tick->clock_s;
    npc->dismissed = true;
    npc->order_due = false;
}

static bool is_left_behind(const struct actors *actors, const struct npc *npc)
{
    if (npc->posted || npc->unattended || npc->group || !actors->present.count ||
        actors->tick->clock_s - npc->changed_s < NEWCOMER_S)
        return false;
    bool awaits_rejoin = npc->sent_at[0] && !npc->sent_player;
    return actors->tick->clock_s - npc->near_s > (awaits_rejoin ? REJOIN_S : LEFT_BEHIND_S);
}

void command_tidy(struct actors *actors)
{
    FOR_EACH (struct npc, npc, &actors->active) {
        if (npc->sent_player && npc->sent_player->is_protected)
            command_call_off(actors, npc);
        if ((npc->dismissed || is_left_behind(actors, npc)) && command_may_despawn(actors, npc))
            command_despawn(actors, npc);
    }
}

static void issue_order(struct actors *actors, struct npc *npc)
{
    const struct order *order = &npc->order;
    struct command *command = command_npc(actors, COMMAND_ORDER, npc);
    TEXT_SET(command->name, order_words[order->name]);
    TEXT_SET(command->player, order->player);
    TEXT_SET(command->target, order->target);
    TEXT_SET(command->style, order->style[0] ? order->style : npc->archetype->order_style);
    command->has_pos = order->has_pos;
    command->pos = order->pos;
    command->duration_s = order->duration_s;
}

void command_flush(struct actors *actors)
{
    FOR_EACH (struct npc, npc, &actors->npcs) {
        if (!npc->order_due || npc->presence != NPC_ALIVE)
            continue;
        npc->order_due = false;
        if (!npc->scripted)
            issue_order(actors, npc);
    }
    FOR_EACH (struct group, group, &actors->live_groups) {
        if (!group->arc.cue_due)
            continue;
        group->arc.cue_due = false;
        FOR_EACH (const struct player, member, &group->members)
            TEXT_SET(command_cue(actors, "phase", member)->label, group->arc.phase);
    }
}
