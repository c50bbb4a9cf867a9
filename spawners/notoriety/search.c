/* Losing the pursuers: sight, the search at the last seen position, decay, and safehouses. */
#include "spawners/notoriety/notoriety.h"

static void order_pursuers(const struct hunt *hunt, struct order order)
{
    FOR_EACH (struct npc, npc, &hunt->world->active)
        if (hunt_owns(hunt, npc, ROLE_WAVE) || hunt_owns(hunt, npc, ROLE_CAPSTONE))
            act_order(npc, order);
}

void search_make_contact(const struct hunt *hunt)
{
    struct pursuit *pursuit = hunt->pursuit;
    const struct player *player = hunt->player;
    pursuit->last_seen = player->spot;
    pursuit->unseen_s = 0;
    if (pursuit->searching && player->present && !player->group->phase->rest)
        order_pursuers(hunt, order_on(ORDER_ENGAGE, player, NULL));
    pursuit->searching = false;
}

static bool is_seen(const struct hunt *hunt)
{
    struct world *world = hunt->world;
    FOR_EACH (const struct npc, npc, &world->armed) {
        bool pursues = npc->stance == STANCE_LAW || hunt_owns(hunt, npc, NULL);
        if (!pursues || npc->presence != NPC_ALIVE || npc->alertness == NPC_IDLE ||
            hunt_owns(hunt, npc, ROLE_CHASE))
            continue;
        /* Searchers are alert by their orders, so they must come closer to find anyone. */
        double sight_m = hunt->settings->sight_m;
        if (npc_fights(world->rules, npc, hunt->player))
            sight_m *= 2;
        else if (hunt->pursuit->searching)
            sight_m /= 4;
        if (atlas_route_m(&world->atlas, &hunt->player->spot, &npc->spot) <= sight_m)
            return true;
    }
    return false;
}

/* While a wave is owed, waiting out a lull or a rest on the spot is no escape. */
static bool trail_is_warm(const struct hunt *hunt)
{
    struct pursuit *pursuit = hunt->pursuit;
    if (!pursuit->owed)
        return false;
    if (!hunt->player->group->phase->rest)
        pursuit->stall_s += hunt->elapsed_s;
    bool announced = pursuit->stage == STAGE_WARNED || pursuit->stage == STAGE_SUSPENSE;
    return pursuit->stall_s < hunt->settings->give_up_s &&
           (!pursuit->answered || announced ||
            vec_within(pursuit->last_seen.pos, hunt->player->spot.pos, hunt->settings->escape_m));
}

static bool reaches_safety(const struct hunt *hunt)
{
    const struct notoriety *settings = hunt->settings;
    struct situation situation = {
        .world = hunt->world, .group = hunt->player->group, .player = hunt->player};
    bool inside = input_read(&situation, INPUT_REGION, settings->safehouse, NULL) != 0;
    hunt->pursuit->safe_s = inside ? hunt->pursuit->safe_s + hunt->elapsed_s : 0;
    return inside && hunt->pursuit->safe_s >= settings->safehouse_s;
}

static void decay(const struct hunt *hunt)
{
    points_set(hunt,
               hunt->player->notoriety_points - hunt->settings->decay_per_s * hunt->elapsed_s);
}

void search_advance(const struct hunt *hunt)
{
    const struct notoriety *settings = hunt->settings;
    struct pursuit *pursuit = hunt->pursuit;
    pursuit->lawful_s += hunt->elapsed_s;
    if (hunt->player->notoriety == 0) {
        if (pursuit->lawful_s > settings->forget_s)
            decay(hunt);
        return;
    }
    if (reaches_safety(hunt)) {
        hunt_abstain(hunt, "safe", &settings->entry, "safehouse",
                     "the player has reached a safehouse");
        points_set(hunt, 0);
        return;
    }
    bool warm = trail_is_warm(hunt);
    if (is_seen(hunt))
        search_make_contact(hunt);
    else if (!warm)
        pursuit->unseen_s += hunt->elapsed_s;

    if (pursuit->unseen_s > settings->lose_s && !pursuit->searching) {
        pursuit->searching = true;
        pursuit->owed = false;
        order_pursuers(hunt, order_at(ORDER_SEARCH, pursuit->last_seen.pos, NULL));
    }
    if (pursuit->unseen_s > settings->lose_s + settings->search_s)
        decay(hunt);
}
