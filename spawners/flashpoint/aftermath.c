/* A site that is cleared: the counterattack, and retaking. */
#include "spawners/flashpoint/flashpoint.h"

static void retake(const struct post *post)
{
    FOR_EACH (struct npc, npc, &post->world->npcs)
        if (post_made(post, npc, ROLE_COUNTERATTACK))
            act_release(post->world, npc);
    struct site_state fresh = {0};
    TEXT_SET(fresh.name, post->state->name);
    record_clear(&site_record, post->state);
    *post->state = fresh;
    post_cue(post, "flashpoint_retaken");
}

static void launch(const struct post *post, const struct counterattack *counterattack)
{
    if (!post->visitor) {
        if (counterattack->retakes)
            retake(post);
        return;
    }
    struct bid *bid = post_bid_from_outside(post, ROLE_COUNTERATTACK, counterattack->entry.path,
                                            counterattack->delivery);
    bid->roster = counterattack->roster;
    bid->count = counterattack->count;
    bid->stays = true;
    bid->order = order_at(ORDER_HOLD, post->site->pos, NULL);
}

static void follow(const struct post *post, const struct counterattack *counterattack)
{
    struct site_state *state = post->state;
    int standing = 0;
    bool inside = false;
    FOR_EACH (const struct npc, npc, &post->world->active) {
        if (!post_made(post, npc, ROLE_COUNTERATTACK) || npc->dismissed)
            continue;
        standing++;
        inside = inside || (npc->presence == NPC_ALIVE &&
                            vec_within(npc->spot.pos, post->site->pos, post->site->radius_m));
    }
    bool defended = post->visitor && post->visitor->life == LIFE_ALIVE &&
                    post->visitor_m <= post->site->radius_m;
    bool holds = !post->visitor || (inside && !defended);
    state->held_s = holds ? state->held_s + turn_elapsed_s(post->turn) : 0;

    if (standing == 0 && (post->visitor || !counterattack->retakes))
        state->aftermath = state->repelled > 0 ? AFTERMATH_OVER : AFTERMATH_DUE;
    else if (counterattack->retakes && state->held_s > counterattack->hold_s)
        retake(post);
}

void aftermath_advance(const struct post *post)
{
    const struct site *site = post->site;
    const struct counterattack *counterattack = site->counterattack;
    double since_s = post->world->clock_s - post->state->cleared_s;
    enum aftermath aftermath = post->state->aftermath;
    if (site->retake_after_s > 0 && since_s >= site->retake_after_s && !post->visitor)
        retake(post);
    else if (counterattack && aftermath == AFTERMATH_DUE && since_s >= counterattack->after_s)
        launch(post, counterattack);
    else if (counterattack && aftermath == AFTERMATH_DUE)
        post_abstain(post, "cleared", turn_key(post->turn, &counterattack->entry, "after_s"),
                     "the site has been cleared, and the counterattack is not due yet");
    else if (counterattack && aftermath == AFTERMATH_FIGHTING)
        follow(post, counterattack);
    else
        post_abstain(post, "cleared", turn_key(post->turn, &site->entry, "retake_after_s"),
                     "the site has been cleared");
}
