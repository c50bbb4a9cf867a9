/* The chase target: an NPC who flees, and whose death ends the pursuit early. */
#include "director/model/commands.h"
#include "director/pacing/steering.h"
#include "spawners/notoriety/notoriety.h"

static void follow_chase(const struct pursuit *pursuit)
{
    const struct chase *chase = pursuit->settings->chase;
    struct pursuit_state *state = pursuit->state;
    state->chase_left_s -= pursuit->elapsed_s;
    if (state->chase_left_s > 0 && pursuit_count(pursuit, ROLE_CHASE) > 0)
        return;
    pursuit_call_off(pursuit, ROLE_CHASE);
    state->chase_left_s = 0;
    state->chase_wait_s = chase->after_s - chase->cooldown_s;
}

void chase_bid(const struct pursuit *pursuit)
{
    const struct chase *chase = pursuit->settings->chase;
    struct pursuit_state *state = pursuit->state;
    int level = pursuit_level(pursuit);
    if (state->chase_left_s > 0) {
        follow_chase(pursuit);
        return;
    }
    if (level < chase->min_level && (size_t)level < pursuit->settings->levels.count)
        return;
    state->chase_wait_s += pursuit->elapsed_s;
    if (state->chase_wait_s < chase->after_s || !pursuit_may_attack(pursuit))
        return;
    /* Its death ends the fight, which would then never be the one that the story asked for. */
    if (steering_has_more(pursuit->player->group)) {
        pursuit_abstain(pursuit, "waiting", &chase->entry, "after_s",
                        "the chase target waits for the fight to reach its height");
        return;
    }
    struct bid *bid = pursuit_bid(pursuit, ROLE_CHASE, chase->entry.path);
    bid_add_member(bid, chase->archetype, 1);
    bid->passive = bid->exempt = bid->stays = true;
    bid->order = order_on(ORDER_FLEE, pursuit->player, NULL);
}

void chase_settle(const struct pursuit *pursuit)
{
    pursuit->state->chase_left_s = pursuit->settings->chase->lasts_s;
}
