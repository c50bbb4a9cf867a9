/* A simulated NPC: noticing, closing in, shooting, and carrying out orders. */
#include "sim/sim.h"

static const double FALL_MPS = 15;
static const double DISMOUNT_M = 30;
static const double SHOUT_M = 12;
static const double HEEL_M = 5;
static const double STROLL_SHARE = 0.4;
/* It steps inside its range, and counts as fighting from a little outside. */
static const double CLOSE_SHARE = 0.8;
static const double ENGAGE_M = 10;

bool sim_npc_wants(const struct sim_npc *npc, const struct sim_player *player)
{
    if (!npc->tracks || player->notoriety == 0)
        return player->notoriety > 0;
    for (int i = 0; i < TRACKS_MAX; i++)
        if ((npc->tracks >> i & 1) && player->track_levels[i] > 0)
            return true;
    return false;
}

bool sim_npc_is_enemy(const struct sim_npc *npc, const struct sim_player *player)
{
    if (!stance_may_attack(npc->stance) || player->dead)
        return false;
    return npc->stance == STANCE_HOSTILE || sim_npc_wants(npc, player) ||
           (npc->sent && npc->target == player);
}

void sim_npc_arrive(struct sim *sim, struct sim_npc *npc)
{
    sim->arrivals.reached += npc->awaited;
    npc->awaited = false;
}

static bool is_leaving(const struct sim_npc *npc)
{
    return npc->order == ORDER_WITHDRAW || npc->order == ORDER_FLEE;
}

static void turn_on(struct sim_npc *npc, struct sim_player *player)
{
    if (npc->target || npc->rival[0] || npc->order == ORDER_FLEE || !sim_npc_is_enemy(npc, player))
        return;
    npc->target = player;
    npc->alertness = NPC_ALERT;
}

void sim_npc_provoke(struct sim *sim, struct sim_npc *npc, struct sim_player *player)
{
    npc->rival[0] = '\0';
    if (npc->target)
        return;
    turn_on(npc, player);
    FOR_EACH (struct sim_npc, other, &sim->npcs)
        if (!is_leaving(other) && vec_within(other->pos, npc->pos, SHOUT_M))
            turn_on(other, player);
}

static void look_about(struct sim *sim, struct sim_npc *npc)
{
    double notice_m = sim->setup.params->notice_m * sim->setup.style->noticed_share;
    for (int i = 0; i < sim->setup.players && !npc->target; i++) {
        struct sim_player *player = &sim->players[i];
        if (vec_within(npc->pos, player->pos, notice_m) && sim_npc_is_enemy(npc, player) &&
            sim_can_see(sim, player->pos, npc->pos))
            sim_npc_provoke(sim, npc, player);
    }
}

static void shoot(struct sim *sim, struct sim_npc *npc)
{
    const struct game_params *params = sim->setup.params;
    if (sim->time_s < npc->shot_s)
        return;
    npc->shot_s = sim->time_s + rng_between(&sim->rng, 0.7, 1.3) / params->shots_per_s;
    if (rng_unit(&sim->rng) < params->hit_chance * npc->target->skill->hit_share)
        sim_player_hurt(sim, npc->target,
                        npc->body.damage_per_s / (params->shots_per_s * params->hit_chance));
}

static void attack(struct sim *sim, struct sim_npc *npc, double step_s)
{
    struct sim_player *target = npc->target;
    double distance_m = vec_distance(npc->pos, target->pos);
    npc->riding = npc->riding && (distance_m > DISMOUNT_M || sim->trip.travel != TRAVEL_ON_FOOT);
    double speed_mps = npc->riding
                           ? greater(sim->setup.params->player.vehicle_mps, npc->body.speed_mps)
                           : npc->body.speed_mps;
    if (npc->order != ORDER_HOLD || !vec_within(npc->pos, npc->goal, SHOUT_M) || !npc->has_goal)
        sim_walk(sim, &npc->walker, &npc->pos,
                 npc->body.flies ? target->pos : sim_ground(sim, target->pos), speed_mps * step_s,
                 npc->body.range_m * CLOSE_SHARE);
    /* Combat begins at sight, and does not end at the next corner. */
    bool is_near = distance_m <= npc->body.range_m + ENGAGE_M;
    bool sees = is_near && sim_can_see(sim, target->pos, npc->pos);
    npc->alertness = sees || (is_near && npc->alertness == NPC_COMBAT) ? NPC_COMBAT : NPC_ALERT;
    if (sees)
        sim_npc_arrive(sim, npc);
    target->facts.fought = target->facts.fought || npc->alertness == NPC_COMBAT;
    if (sees && distance_m <= npc->body.range_m && npc->body.damage_per_s > 0)
        shoot(sim, npc);
}

static void follow_order(struct sim *sim, struct sim_npc *npc, double step_s)
{
    if (npc->order_ends_s > 0 && sim->time_s > npc->order_ends_s) {
        npc->order = ORDER_NONE;
        npc->has_goal = false;
    }
    bool hurried = npc->order == ORDER_FLEE || npc->order == ORDER_SEARCH ||
                   npc->order == ORDER_HOLD || npc->order == ORDER_ENGAGE;
    if (npc->order == ORDER_FOLLOW && npc->leader)
        sim_walk(sim, &npc->walker, &npc->pos, sim_ground(sim, npc->leader->pos),
                 npc->body.speed_mps * step_s, HEEL_M);
    else if (npc->has_goal)
        sim_walk(sim, &npc->walker, &npc->pos, npc->goal,
                 npc->body.speed_mps * (hurried ? 1 : STROLL_SHARE) * step_s, 2);
}

static bool loses_target(const struct sim *sim, const struct sim_npc *npc)
{
    double lose_m = sim->setup.params->lose_m * (npc->sent ? 2 : 1);
    return !sim_npc_is_enemy(npc, npc->target) || !vec_within(npc->pos, npc->target->pos, lose_m);
}

void sim_npc_step(struct sim *sim, struct sim_npc *npc, double step_s)
{
    if (npc->falling) {
        npc->pos.z = greater(npc->floor_m, npc->pos.z - FALL_MPS * step_s);
        npc->falling = npc->pos.z > npc->floor_m;
    }
    if (npc->falling || npc->rooted)
        return;
    if (sim_feud_step(sim, npc, step_s))
        return;
    if (npc->target && loses_target(sim, npc)) {
        npc->target = NULL;
        npc->sent = false;
        npc->alertness = NPC_IDLE;
    }
    if (!npc->target && stance_may_attack(npc->stance) && !is_leaving(npc))
        look_about(sim, npc);
    if (npc->target)
        attack(sim, npc, step_s);
    else
        follow_order(sim, npc, step_s);
}
