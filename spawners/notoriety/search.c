/* Losing the pursuers: sight, the search at the last seen position, decay, and safehouses. */
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "spawners/notoriety/notoriety.h"

static void order_pursuers(const struct pursuit *pursuit, struct order order)
{
    FOR_EACH_FOUND (struct npc, npc, find_active_of(pursuit->actors, pursuit->player->id))
        if (pursuit_owns(pursuit, npc, ROLE_WAVE) || pursuit_owns(pursuit, npc, ROLE_CAPSTONE))
            command_order(npc, order);
}

void search_make_contact(const struct pursuit *pursuit)
{
    struct pursuit_state *state = pursuit->state;
    const struct player *player = pursuit->player;
    state->last_seen = player->location;
    state->unseen_s = 0;
    if (state->searching && player->present && !player->group->phase->rest)
        order_pursuers(pursuit, order_on(ORDER_ENGAGE, player, NULL));
    state->searching = false;
}

/* A track that names no faction is kept by all of the law that no other track names. */
static bool keeps_track(const struct track *track, const struct npc *npc)
{
    if (track->faction)
        return npc->faction && text_equal(npc->faction->entry.name, track->faction);
    return npc->stance == STANCE_LAW && !npc->tracked;
}

static bool is_seen(const struct pursuit *pursuit)
{
    FOR_EACH_FOUND (
        const struct npc, npc,
        find_armed_about(pursuit->actors, pursuit->player, 2 * pursuit->settings->sight_m)) {
        bool pursues = keeps_track(pursuit->settings, npc) || pursuit_owns(pursuit, npc, NULL);
        if (!pursues || npc->presence != NPC_ALIVE || npc->alertness == NPC_IDLE || npc->busy ||
            pursuit_owns(pursuit, npc, ROLE_CHASE))
            continue;
        /* Searchers are alert by their orders, so they must come closer to find anyone. */
        double sight_m = pursuit->settings->sight_m;
        if (npc_fights(pursuit->rules, npc, pursuit->player))
            sight_m *= 2;
        else if (pursuit->state->searching)
            sight_m /= 4;
        if (nav_route_within_m(&pursuit->scene->graph, &pursuit->player->location, &npc->location,
                               sight_m) <= sight_m)
            return true;
    }
    return false;
}

/* While a wave is owed, waiting out a lull or a rest on the spot is no escape. */
static bool trail_is_warm(const struct pursuit *pursuit)
{
    struct pursuit_state *state = pursuit->state;
    if (!state->owed)
        return false;
    if (!pursuit->player->group->phase->rest)
        state->stall_s += pursuit->elapsed_s;
    bool announced = state->stage == STAGE_WARNED || state->stage == STAGE_SUSPENSE;
    return state->stall_s < pursuit->settings->give_up_s &&
           (!state->answered || announced ||
            vec_within(state->last_seen.pos, pursuit->player->location.pos,
                       pursuit->settings->escape_m));
}

static bool reaches_safety(const struct pursuit *pursuit)
{
    const struct track *settings = pursuit->settings;
    bool inside = scene_is_in(pursuit->scene, &pursuit->rules->regions, &pursuit->player->location,
                              settings->safehouse);
    pursuit->state->safe_s = inside ? pursuit->state->safe_s + pursuit->elapsed_s : 0;
    return inside && pursuit->state->safe_s >= settings->safehouse_s;
}

static void decay(const struct pursuit *pursuit, double elapsed_s)
{
    points_set(pursuit,
               pursuit_wanted(pursuit)->points - pursuit->settings->decay_per_s * elapsed_s);
}

void search_advance(const struct pursuit *pursuit)
{
    const struct track *settings = pursuit->settings;
    struct pursuit_state *state = pursuit->state;
    state->lawful_s += pursuit->elapsed_s;
    if (pursuit_level(pursuit) == 0) {
        if (state->lawful_s > settings->forget_s)
            decay(pursuit, pursuit->elapsed_s);
        return;
    }
    if (reaches_safety(pursuit)) {
        pursuit_abstain(pursuit, "safe", &settings->entry, "safehouse",
                        "the player has reached a safehouse");
        points_set(pursuit, 0);
        return;
    }
    bool warm = trail_is_warm(pursuit);
    if (is_seen(pursuit))
        search_make_contact(pursuit);
    else if (!warm)
        state->unseen_s += pursuit->elapsed_s;

    if (state->unseen_s > settings->lose_s && !state->searching) {
        state->searching = true;
        state->owed = false;
        order_pursuers(pursuit, order_at(ORDER_SEARCH, state->last_seen.pos, NULL));
    }
    if (state->unseen_s > settings->lose_s + settings->search_s)
        decay(pursuit, pursuit->elapsed_s);
}

/* A player who is in nobody's sight has lain low for all of that time. */
void search_skip_time(const struct pursuit *pursuit)
{
    const struct track *settings = pursuit->settings;
    struct pursuit_state *state = pursuit->state;
    double skipped_s = pursuit->tick->skipped_s;
    state->lawful_s += skipped_s;
    if (is_seen(pursuit))
        return;
    double overdue_s = state->lawful_s - settings->forget_s;
    if (pursuit_level(pursuit) > 0) {
        state->unseen_s += skipped_s;
        overdue_s = state->unseen_s - settings->lose_s - settings->search_s;
    }
    decay(pursuit, clamp(overdue_s, 0, skipped_s));
}
