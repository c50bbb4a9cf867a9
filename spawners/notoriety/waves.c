/* The response: lull, warning, wave, and after the top level's last wave, the capstone. */
#include "director/arbiter/set_piece.h"
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/pacing/budget.h"
#include "director/pacing/fight.h"
#include "director/pacing/steering.h"
#include "spawners/notoriety/notoriety.h"

/* The arc puts off its rest for this long, so that a crime in mid-fight is answered. */
static const double FIRST_ANSWER_S = 25;

static const struct level *current_level(const struct pursuit *pursuit)
{
    return pursuit->settings->levels.items[pursuit_level(pursuit) - 1];
}

static void enter(struct pursuit_state *state, enum pursuit_stage stage, double wait_s)
{
    state->stage = stage;
    state->wait_s = wait_s;
}

static void owe_wave(struct pursuit_state *state)
{
    if (!state->owed)
        state->stall_s = 0;
    state->owed = true;
}

static bool leads_to_capstone(const struct pursuit *pursuit)
{
    return pursuit->settings->capstone &&
           (size_t)pursuit_level(pursuit) == pursuit->settings->levels.count;
}

/* A fresh crime renews a level's waves, but does not put off the capstone. */
void waves_provoke(const struct pursuit *pursuit, bool level_rose)
{
    const struct track *settings = pursuit->settings;
    struct pursuit_state *state = pursuit->state;
    search_make_contact(pursuit);
    if (level_rose || !leads_to_capstone(pursuit))
        state->waves = 0;
    if (state->stage == STAGE_NONE || state->stage == STAGE_SPENT)
        enter(state, STAGE_LULL, settings->response_s);
    if (state->stage == STAGE_LULL || (level_rose && state->stage == STAGE_WAVE))
        state->wait_s = lesser(state->wait_s, greater(settings->lull_s.high,
                                                      state->answered ? 0 : settings->response_s));
    if (state->stage != STAGE_WAVE && state->stage != STAGE_CAPSTONE)
        owe_wave(state);
}

static bool capstone_is_next(const struct pursuit *pursuit)
{
    return leads_to_capstone(pursuit) && pursuit->state->waves >= current_level(pursuit)->waves;
}

/* Counts those of the present wave, or the capstone, who are alive or on their way. */
static int muster(const struct pursuit *pursuit)
{
    struct pursuit_state *state = pursuit->state;
    int standing = 0;
    FOR_EACH_FOUND (const struct npc, npc, find_active_of(pursuit->actors, pursuit->player->id)) {
        if (!pursuit_owns(pursuit, npc, NULL) ||
            !text_equal(npc->mission.encounter, state->encounter))
            continue;
        standing += npc->emitters.count ? state->wave_size + state->wave_kills : 1;
        state->arrived = state->arrived || npc->presence == NPC_ALIVE;
    }
    state->arrived = state->arrived || state->wave_kills > 0;
    state->answered = state->answered || state->arrived;
    if (state->arrived && standing > 0)
        state->owed = false;
    return standing;
}

static void follow_wave(const struct pursuit *pursuit)
{
    const struct track *settings = pursuit->settings;
    struct pursuit_state *state = pursuit->state;
    int standing = muster(pursuit);
    if (standing == 0 && !state->arrived) {
        enter(state, STAGE_WARNED, 0); /* its spawns failed; the warning stands */
        return;
    }
    int kills = state->wave_kills;
    /* A wave that was unloaded or called off is no win, no escape, and no cause for haste. */
    if (standing == 0 && kills == 0) {
        if (!state->searching)
            owe_wave(state);
        enter(state, STAGE_LULL, state->wait_s);
        return;
    }
    bool beaten = kills > 0 && kills >= settings->beaten_share * (kills + standing);
    /* A lull would let a fight that is short of its height die down, so it is reinforced first. */
    const struct group *group = pursuit->player->group;
    bool goes_on = (!beaten && standing > 0) ||
                   (steering_has_more(group) && fight_is_on(group) && !group->phase->rest);
    if (goes_on && state->wait_s > 0)
        return;

    state->waves++;
    state->owed = false;
    bool more = state->waves < current_level(pursuit)->waves || capstone_is_next(pursuit);
    double lull_s = rng_between(&pursuit->tick->rng, settings->lull_s.low, settings->lull_s.high);
    enter(state, more ? STAGE_LULL : STAGE_SPENT, more ? lull_s : settings->wave_timeout_s);
    if (more && !state->searching && (beaten || state->unseen_s == 0))
        owe_wave(state);
}

static void follow_capstone(const struct pursuit *pursuit)
{
    struct pursuit_state *state = pursuit->state;
    if (muster(pursuit) == 0) {
        enter(state, STAGE_SUSPENSE, 0);
    } else if (state->wait_s <= 0) {
        pursuit_call_off(pursuit, ROLE_CAPSTONE);
        state->waves = 0;
        enter(state, STAGE_LULL, pursuit->settings->lull_s.high);
    }
}

static void warn(const struct pursuit *pursuit)
{
    const struct track *settings = pursuit->settings;
    struct pursuit_state *state = pursuit->state;
    if (capstone_is_next(pursuit)) {
        pursuit_cue(pursuit, "capstone_incoming");
        enter(state, STAGE_SUSPENSE, settings->capstone->suspense_s);
    } else if (!state->answered || budget_left(pursuit->player->group) > 0.5 ||
               state->stall_s >= pursuit->rules->pacing.starve_s) {
        pursuit_cue(pursuit, "wave_incoming");
        enter(state, STAGE_WARNED, settings->warning_s);
    } else {
        struct refusal nil = budget_why_nil(pursuit->actors, pursuit->scene, pursuit->player->group,
                                            pursuit->player);
        spawner_abstain(
            pursuit->spawner, pursuit->player->group, pursuit->player->id,
            nil.reason ? nil
                       : (struct refusal){"budget", "pacing.threat",
                                          "the budget is taken by those who are there already"});
    }
}

static struct bid *bid_wave(const struct pursuit *pursuit)
{
    const struct level *level = current_level(pursuit);
    struct bid *bid = pursuit_bid(pursuit, ROLE_WAVE, level->entry.path);
    bid->roster = level->roster;
    bid->delivery = level->delivery;
    bid->paced = true;
    bid->share = level->share;
    bid->max_threat = level->max_threat;
    if (pursuit->state->owed)
        bid->owed_since_s = pursuit->tick->clock_s - pursuit->state->stall_s;
    return bid;
}

/* Reinforcements belong to the wave that is fighting. False if none are wanted. */
static bool bid_top_up(const struct pursuit *pursuit)
{
    if (!pursuit->state->arrived || !pursuit_may_attack(pursuit) ||
        spawner_may_top_up(pursuit->spawner, pursuit->player->group).reason)
        return false;
    struct bid *bid = bid_wave(pursuit);
    bid->top_up = true;
    if (pursuit->state->stage == STAGE_WAVE)
        TEXT_SET(bid->claim.encounter, pursuit->state->encounter);
    return true;
}

/* One that was called off with wounds is still there, and comes back as it is. */
static bool recall_capstone(const struct pursuit *pursuit)
{
    FOR_EACH_FOUND (struct npc, npc, find_active_of(pursuit->actors, pursuit->player->id)) {
        if (!npc_is_free(npc) || !npc->group ||
            !text_equal(npc->archetype_name, pursuit->settings->capstone->archetype) ||
            !claim_is(&npc->origin, pursuit->spawner->name, ROLE_CAPSTONE, pursuit->player->id))
            continue;
        command_assign(pursuit->actors, npc, &npc->origin, pursuit->player);
        command_order(npc, order_on(ORDER_ENGAGE, pursuit->player, NULL));
        command_keep_through_rests(npc);
        TEXT_SET(pursuit->state->encounter, npc->origin.encounter);
        enter(pursuit->state, STAGE_CAPSTONE, pursuit->settings->capstone->timeout_s);
        return true;
    }
    return false;
}

static void bid_capstone(const struct pursuit *pursuit)
{
    if (recall_capstone(pursuit))
        return;
    const struct capstone *capstone = pursuit->settings->capstone;
    struct bid *bid = pursuit_bid(pursuit, ROLE_CAPSTONE, capstone->entry.path);
    bid_add_member(bid, capstone->archetype, 1);
    bid->delivery = capstone->delivery;
    bid->exempt = bid->stays = true;
    struct set_piece piece = {capstone->scales, &bid->members, pursuit->player,
                              .by_strength = true};
    if (capstone->scales.high > 0)
        bid->strength =
            floor(100 * set_piece_factor(pursuit->actors, pursuit->scene, bid->group, &piece) +
                  0.5) /
            100;
}

/* The stages in which something is yet to be sent. */
static void prepare(const struct pursuit *pursuit)
{
    const struct entry *entry = &pursuit->settings->entry;
    struct pursuit_state *state = pursuit->state;
    struct group *group = pursuit->player->group;
    struct refusal closed = spawner_may_attack(pursuit->spawner, group, pursuit->player);
    if (group->phase->rest || (state->stage == STAGE_SUSPENSE && !capstone_is_next(pursuit)))
        state->stage = STAGE_LULL; /* the warning is given afresh */
    /* While it only waits its turn, others must not land one attack after another. */
    if (state->stall_s < pursuit->settings->give_up_s &&
        (!closed.reason || text_equal(closed.reason, "spacing")))
        spawner_promise_fight(group, entry->path);
    if (!state->answered && !group->phase->rest && state->stall_s < FIRST_ANSWER_S)
        spawner_owe_answer(pursuit->spawner, group);
    if (closed.reason) {
        spawner_abstain(pursuit->spawner, group, pursuit->player->id, closed);
        return;
    }
    if (state->stage == STAGE_LULL && state->wait_s <= 0)
        warn(pursuit);
    else if (state->stage == STAGE_LULL)
        pursuit_abstain(pursuit, "lull", entry, state->answered ? "lull_s" : "response_s",
                        "the next wave is not due yet");

    if (state->stage == STAGE_WARNED && state->wait_s > 0)
        pursuit_abstain(pursuit, "warning", entry, "warning_s", "a wave has been announced");
    else if (state->stage == STAGE_WARNED)
        bid_wave(pursuit);
    else if (state->stage == STAGE_SUSPENSE && state->wait_s > 0)
        pursuit_abstain(pursuit, "suspense", entry, "capstone.suspense_s",
                        "the capstone is coming");
    else if (state->stage == STAGE_SUSPENSE)
        bid_capstone(pursuit);
}

void waves_bid(const struct pursuit *pursuit)
{
    const struct entry *entry = &pursuit->settings->entry;
    struct pursuit_state *state = pursuit->state;
    state->wait_s = greater(0, state->wait_s - pursuit->elapsed_s);
    if (state->stage == STAGE_WAVE)
        follow_wave(pursuit);
    else if (state->stage == STAGE_CAPSTONE)
        follow_capstone(pursuit);
    else if (state->stage == STAGE_NONE ||
             (state->stage == STAGE_SPENT && state->wait_s == 0 && state->unseen_s == 0))
        waves_provoke(pursuit, false);

    if (state->searching) {
        pursuit_abstain(pursuit, "searching", entry, "lose_s", "the law has lost the player");
    } else if (state->stage == STAGE_SPENT) {
        pursuit_abstain(pursuit, "spent", &current_level(pursuit)->entry, "waves",
                        "this level has sent all its waves");
    } else if (state->stage == STAGE_WAVE || state->stage == STAGE_CAPSTONE) {
        spawner_promise_fight(pursuit->player->group, entry->path);
        if (!bid_top_up(pursuit))
            pursuit_abstain(pursuit, "fighting", entry,
                            state->stage == STAGE_WAVE ? "beaten_share" : "capstone.timeout_s",
                            "what was last sent is not beaten yet");
    } else {
        prepare(pursuit);
    }
}

void waves_settle(const struct pursuit *pursuit, const struct bid *bid)
{
    struct pursuit_state *state = pursuit->state;
    if (bid->top_up) {
        state->wave_size += bid->result.spawned + bid->result.recruited;
        return;
    }
    if (text_equal(bid->claim.role, ROLE_CAPSTONE))
        enter(state, STAGE_CAPSTONE, pursuit->settings->capstone->timeout_s);
    else
        enter(state, STAGE_WAVE, pursuit->settings->wave_timeout_s);
    TEXT_SET(state->encounter, bid->claim.encounter);
    state->wave_size = bid->result.spawned + bid->result.recruited;
    state->wave_kills = 0;
    state->sent_s = pursuit->tick->clock_s;
    state->arrived = false;
}
