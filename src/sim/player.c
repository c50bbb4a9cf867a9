/* A simulated player: fighting, retreating, recovering, dying, and committing crimes. */
#include <stdlib.h>

#include "sim/sim.h"

static const double RESPAWN_M = 200;
static const double HUNT_M = 60;
/* How long players reckon with an enemy who has gone out of sight. */
static const double MEMORY_S = 5;
static const double RECOVERED_SHARE = 0.8;

static double summed_max(const struct sim *sim, enum resource_kind kind)
{
    double max = 0;
    FOR_EACH (const struct resource, resource, &sim->rules->resources)
        max += resource->kind == kind ? resource->max : 0;
    return max;
}

/* 1 in a game that has no resource of this kind. */
static double share_left(const struct sim *sim, const struct sim_player *player,
                         enum resource_kind kind)
{
    double left = 0;
    FOR_EACH (const struct resource, resource, &sim->rules->resources)
        left += resource->kind == kind ? player->levels[resource_index] : 0;
    return summed_max(sim, kind) > 0 ? left / summed_max(sim, kind) : 1;
}

double sim_player_defenses(const struct sim *sim, const struct sim_player *player)
{
    return share_left(sim, player, RESOURCE_DEFENSIVE);
}

static void add_share(const struct sim *sim, struct sim_player *player, enum resource_kind kind,
                      double share)
{
    FOR_EACH (const struct resource, resource, &sim->rules->resources)
        if (resource->kind == kind)
            player->levels[resource_index] =
                clamp(player->levels[resource_index] + share * resource->max, 0, resource->max);
}

void sim_player_start(struct sim *sim, struct sim_player *player, struct vec pos)
{
    player->pos = sim_players_ground(sim, pos);
    player->facing = (struct vec){1, 0, 0};
    player->dead = player->retreating = false;
    add_share(sim, player, RESOURCE_DEFENSIVE, 1);
    add_share(sim, player, RESOURCE_OFFENSIVE, 1);
}

bool sim_player_walk(struct sim *sim, struct sim_player *player, struct vec goal, double step_m,
                     double keep_m)
{
    bool there = sim_walk(sim, &player->walker, &player->pos, goal, step_m, keep_m);
    if (!vec_is_zero(player->walker.heading))
        player->facing = player->walker.heading;
    return there;
}

/* Shields and armour take a hit before health does. */
void sim_player_hurt(struct sim *sim, struct sim_player *player, double damage)
{
    for (int health_turn = 0; health_turn <= 1; health_turn++) {
        FOR_EACH (const struct resource, resource, &sim->rules->resources) {
            if (resource->kind != RESOURCE_DEFENSIVE ||
                text_equal(resource->entry.name, "health") != health_turn)
                continue;
            double taken = lesser(damage, player->levels[resource_index]);
            player->levels[resource_index] -= taken;
            player->facts.lost += taken / summed_max(sim, RESOURCE_DEFENSIVE);
            damage -= taken;
        }
    }
    player->hit_s = sim->time_s;
    if (sim_player_defenses(sim, player) <= 0 && !player->dead) {
        player->dead = player->facts.died = true;
        player->respawn_s = sim->time_s + sim->setup.params->player.respawn_s;
    }
}

static void respawn(struct sim *sim, struct sim_player *player)
{
    for (int i = 0; i < sim->setup.players; i++) {
        if (!sim->players[i].dead) {
            sim_player_start(sim, player, sim->players[i].pos);
            return;
        }
    }
    double radians = rng_unit(&sim->rng) * TURN_RADIANS;
    sim_player_start(sim, player, vec_around(sim_ground(sim, player->pos), radians, RESPAWN_M));
    sim_trip_plan(sim, player);
}

static void commit_crime(struct sim *sim, struct sim_player *player, const char *name,
                         bool self_defense)
{
    struct event *crime = sim_event(sim, EVENT_CRIME, player);
    crime->name = name;
    crime->self_defense = self_defense;
    FOR_EACH (const struct sim_npc, npc, &sim->npcs)
        if (!crime->npc && npc->stance == STANCE_NEUTRAL &&
            vec_within(npc->pos, player->pos, HUNT_M) && sim_can_see(sim, player->pos, npc->pos))
            crime->npc = arena_text(&sim->passing, npc->id); /* the witness */
}

/* The worst crime of the track that its faction keeps, or for other law, the worst of all. */
static const char *crime_of_killing(const struct sim *sim, const struct sim_npc *npc)
{
    const struct catalog_track *track = rules_track_of(sim->rules, npc->faction);
    const struct list *crimes = &sim->landmarks.crimes;
    if (!track)
        return npc->stance == STANCE_LAW && crimes->count ? crimes->items[crimes->count - 1] : NULL;
    const struct config_value *worst = NULL;
    FOR_EACH (const struct config_value, crime, &track->crimes)
        worst = !worst || crime->number > worst->number ? crime : worst;
    return worst ? worst->entry.name : NULL;
}

static void kill(struct sim *sim, struct sim_player *player, size_t index)
{
    struct sim_npc *npc = list_take(&sim->npcs, index);
    struct event *killed = sim_event(sim, EVENT_KILLED, player);
    killed->npc = arena_text(&sim->passing, npc->id);
    const char *crime = crime_of_killing(sim, npc);
    if (crime)
        commit_crime(sim, player, crime, !sim->setup.style->ruthless);
    add_share(sim, player, RESOURCE_OFFENSIVE, sim->setup.params->player.ammo_drop_share);
    free(npc);
}

struct foe {
    struct sim_npc *npc;
    size_t index;
    double distance_m;
    bool hunts; /* it is after one of the party */
    bool in_sight;
};

static bool is_prey(const struct sim *sim, const struct sim_npc *npc,
                    const struct sim_player *player)
{
    if (npc->order == ORDER_WITHDRAW || !sim_npc_is_enemy(npc, player))
        return false;
    return npc->rooted || sim->trip.site ||
           (npc->run && sim->trip.errand[0] && text_equal(npc->run->label, sim->trip.errand)) ||
           (npc->stance == STANCE_LAW && sim->setup.style->ruthless);
}

/*
 * The nearest that is after the party, or failing that, the nearest that is worth attacking. One
 * in sight comes before one that is only remembered.
 */
static struct foe choose_foe(const struct sim *sim, const struct sim_player *player)
{
    struct foe foe = {.distance_m = HUNT_M};
    FOR_EACH (struct sim_npc, npc, &sim->npcs) {
        bool hunts = npc->target && !npc->rooted && !npc->rival[0];
        if (!stance_may_attack(npc->stance) || npc->falling || (foe.hunts && !hunts) ||
            (!hunts && !is_prey(sim, npc, player)))
            continue;
        double distance_m = vec_distance(npc->pos, player->pos);
        if (distance_m >= HUNT_M)
            continue;
        bool in_sight = sim_can_see(sim, player->pos, npc->pos);
        if (in_sight)
            npc->known_until_s = sim->time_s + MEMORY_S;
        else if (foe.in_sight || sim->time_s >= npc->known_until_s)
            continue;
        if (distance_m < foe.distance_m || hunts != foe.hunts || in_sight != foe.in_sight)
            foe = (struct foe){npc, npc_index, distance_m, hunts, in_sight};
    }
    return foe;
}

static void fight(struct sim *sim, struct sim_player *player, struct foe foe, double step_s)
{
    const struct player_params *params = &sim->setup.params->player;
    struct sim_npc *npc = foe.npc;
    player->facing = vec_unit(vec_sub(npc->pos, player->pos));
    double ammo = share_left(sim, player, RESOURCE_OFFENSIVE);
    bool by_hand = ammo <= 0 && params->unarmed_range_m > 0;
    if (!foe.in_sight || foe.distance_m > (by_hand ? params->unarmed_range_m : params->range_m)) {
        /* One who is coming anyway is waited for. */
        if (!foe.hunts || npc->alertness == NPC_COMBAT || npc->order == ORDER_HOLD)
            sim_player_walk(sim, player, sim_ground(sim, npc->pos), params->run_mps * step_s, 0);
        return;
    }
    player->lurked_s += step_s;
    if (!foe.hunts && player->lurked_s < sim->setup.style->lurk_s)
        return;
    add_share(sim, player, RESOURCE_OFFENSIVE, -params->ammo_share_per_s * step_s);
    player->facts.spent += ammo - share_left(sim, player, RESOURCE_OFFENSIVE);
    npc->health -= player->skill->damage_per_s * (ammo > 0 ? 1 : params->unarmed_damage_share) *
                   step_s * rng_between(&sim->rng, 0, 2);
    sim_npc_arrive(sim, npc);
    sim_npc_provoke(sim, npc, player);
    if (npc->health <= 0)
        kill(sim, player, foe.index);
}

static void retreat(const struct sim *sim, struct sim_player *player, struct foe foe, double step_s)
{
    if (!foe.hunts)
        return;
    player->facing = sim_back_away(sim, &player->walker, &player->pos, foe.npc->pos,
                                   sim->setup.params->player.run_mps * step_s);
}

static void live_in_peace(struct sim *sim, struct sim_player *player, double step_s)
{
    size_t crimes = sim->landmarks.crimes.count;
    player->lurked_s = 0;
    player->crime_s -= step_s;
    if (player->crime_s <= 0 && crimes) {
        bool opening = sim->setup.tour && sim->time_s < 10;
        size_t severity = opening ? crimes - 1 : rng_below(&sim->rng, crimes);
        commit_crime(sim, player, sim->landmarks.crimes.items[severity], false);
        player->crime_s = sim_wait_s(sim, sim->setup.style->crime_every_s * sim->setup.players);
    }
    sim_trip_step(sim, player, step_s);
}

void sim_player_step(struct sim *sim, struct sim_player *player, double step_s)
{
    const struct player_params *params = &sim->setup.params->player;
    if (player->dead) {
        if (sim->time_s >= player->respawn_s)
            respawn(sim, player);
        return;
    }
    if (share_left(sim, player, RESOURCE_OFFENSIVE) <= 0)
        sim->supplies.unarmed_s += step_s;
    if (sim->time_s - player->hit_s > params->regen_delay_s)
        add_share(sim, player, RESOURCE_DEFENSIVE,
                  params->regen_share_per_s * sim->variation.regeneration * step_s);

    double defenses = sim_player_defenses(sim, player);
    player->retreating =
        defenses < (player->retreating ? RECOVERED_SHARE : sim->setup.style->retreat_below) &&
        params->regen_share_per_s > 0;
    struct foe foe = choose_foe(sim, player);
    /* A driver or runner whom the enemy reaches stops to fight; a pilot flies on. */
    if (player->facts.fought && sim->trip.travel != TRAVEL_FLYING && player->facts.lost > 0)
        sim->trip.travel = TRAVEL_ON_FOOT;
    if (!foe.hunts && !player->facts.fought && sim_item_fetch(sim, player, step_s))
        return;
    if (sim->trip.travel != TRAVEL_ON_FOOT || (!foe.npc && !player->retreating)) {
        live_in_peace(sim, player, step_s);
        return;
    }
    sim_trip_land(sim, player, step_s);
    if (player->retreating)
        retreat(sim, player, foe, step_s);
    else if (foe.npc)
        fight(sim, player, foe, step_s);
}
