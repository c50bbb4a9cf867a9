/* A site that is held: waking and sleeping, its garrison, its alarm, and its clearing. */
#include "spawners/flashpoint/flashpoint.h"

static int survivors_of(const struct post *post, const struct item *member)
{
    const struct losses *losses = table_find(&post->state->losses, member->entry.name);
    int left = member->integer - (losses ? losses->count : 0);
    return left > 0 ? left : 0;
}

struct strength {
    int full, left;
};

static struct strength strength_of(const struct post *post)
{
    struct strength strength = {0};
    FOR_EACH (const struct item, member, &post->site->garrison) {
        strength.full += member->integer;
        strength.left += survivors_of(post, member);
    }
    return strength;
}

static void sound_alarm(const struct post *post)
{
    if (!post->site->alarm || post->state->reinforce_s > 0)
        return;
    post->state->reinforce_s = post->world->clock_s + post->site->alarm->delay_s;
    post_cue(post, "flashpoint_alarm");
}

static void clear(const struct post *post)
{
    struct world *world = post->world;
    struct site_state *state = post->state;
    state->cleared = true;
    state->active = false;
    state->cleared_s = world->clock_s;
    state->aftermath = AFTERMATH_DUE;
    FOR_EACH (struct npc, npc, &world->npcs) {
        bool of_garrison = post_made(post, npc, ROLE_GARRISON);
        if (!post_made(post, npc, NULL) || (npc->presence == NPC_ALIVE && !of_garrison))
            continue;
        act_release(world, npc);
        act_dismiss(world, npc);
        if (of_garrison)
            act_order(npc, (struct order){.name = ORDER_FLEE});
    }
    post_cue(post, "flashpoint_cleared");
    if (post->visitor)
        arc_begin_rest(world, post->visitor->group);
}

void garrison_hear_of_kill(const struct post *post, const struct npc *npc)
{
    if (post->state->cleared || !entry_find(&post->site->garrison, npc->archetype_name))
        return;
    TABLE_ENSURE(&post->state->losses, struct losses, archetype, npc->archetype_name)->count++;
    post->state->lost_s = post->world->clock_s;
    if (strength_of(post).left == 0 && post->world->begun)
        clear(post);
}

static void go_to_sleep(const struct post *post)
{
    post->state->active = false;
    post->state->reinforce_s = 0;
    FOR_EACH (struct npc, npc, &post->world->npcs)
        if (post_made(post, npc, ROLE_GARRISON))
            act_dismiss(post->world, npc);
}

/* Returns why the site stays asleep, or a NULL reason if it wakes. */
static struct refusal try_waking(const struct post *post)
{
    const struct flashpoint *settings = post->settings;
    const struct site *site = post->site;
    struct site_state *state = post->state;
    if (!post->visitor || post->visitor_m > site->activate_m) {
        /* Hovering on the line adds up, so long as the player never really leaves. */
        state->near_s = post->visitor ? state->near_s : 0;
        return (struct refusal){"too_far", turn_key(post->turn, &site->entry, "activate_m"),
                                "no player is near enough"};
    }
    state->near_s += turn_elapsed_s(post->turn);
    bool fast = vec_length(post->visitor->velocity) > settings->max_speed_mps;
    if (state->near_s < (fast ? settings->fast_dwell_s : settings->dwell_s))
        return (struct refusal){
            "passing", turn_key(post->turn, &settings->entry, fast ? "max_speed_mps" : "dwell_s"),
            "the player may only be passing"};
    struct situation situation = {
        .world = post->world, .group = post->visitor->group, .player = post->visitor};
    struct score score = option_score(&situation, &site->option, site->entry.name);
    if (score.weight == 0)
        return (struct refusal){"vetoed", score.veto_key, "the site is not manned now"};

    option_ran(&situation, &site->option);
    state->active = true;
    state->activated_s = state->lost_s = post->world->clock_s;
    state->near_s = state->away_s = state->refill_s = 0;
    state->encounter[0] = '\0';
    return (struct refusal){0};
}

/* Keeps as many of one archetype as survive, and dismisses the rest. Returns how many lack. */
static int call_roll(const struct post *post, const struct item *member)
{
    int lacking = survivors_of(post, member);
    FOR_EACH (struct npc, npc, &post->world->active) {
        if (!post_made(post, npc, ROLE_GARRISON) ||
            !text_equal(npc->archetype_name, member->entry.name))
            continue;
        if (lacking-- <= 0)
            act_dismiss(post->world, npc);
        else if (npc->despawned_s == 0)
            npc->dismissed = false;
    }
    return lacking;
}

static void bid_garrison(const struct post *post)
{
    const struct site *site = post->site;
    const char *key = turn_key(post->turn, &site->entry, "garrison");
    bool may_refill = post->visitor && post->world->clock_s >= post->state->refill_s;
    bool whole = true;
    struct bid *bid = NULL;
    FOR_EACH (const struct item, member, &site->garrison) {
        int lacking = call_roll(post, member);
        whole = whole && lacking <= 0;
        if (lacking <= 0 || !may_refill)
            continue;
        if (!bid)
            bid = post_bid(post, BID_GUARD, ROLE_GARRISON, key);
        bid_add_member(post->world, bid, member->entry.name, lacking);
    }
    if (bid)
        TEXT_SET(bid->claim.encounter, post->state->encounter);
    else if (whole)
        post_abstain(post, "manned", key, "the garrison is there");
    else
        post_abstain(post, "refill", turn_key(post->turn, &post->settings->entry, "refill_s"),
                     "some of the garrison was sent a moment ago");
}

static void station(const struct post *post, struct npc *npc, double lost_share)
{
    const struct station *chosen = NULL;
    FOR_EACH (const struct station, zone, &post->site->zones)
        if (lost_share >= zone->when_lost &&
            (!zone->squad.count || names_have(&zone->squad, npc->archetype_name)))
            chosen = zone;
    if (chosen && (npc->order.name != ORDER_HOLD || !vec_within(npc->order.pos, chosen->pos, 0)))
        act_order(npc, order_at(ORDER_HOLD, chosen->pos, chosen->order_style));
}

static void command_garrison(const struct post *post, struct strength strength)
{
    double lost_share = 1 - (double)strength.left / strength.full;
    double health = 0;
    FOR_EACH (struct npc, npc, &post->world->active) {
        if (!post_made(post, npc, ROLE_GARRISON) || npc->dismissed)
            continue;
        health += npc->health;
        station(post, npc, lost_share);
        if (npc->alertness == NPC_COMBAT)
            sound_alarm(post);
    }
    /* One who is being hurt is not out of reach. */
    if (health < post->state->health)
        post->state->lost_s = post->world->clock_s;
    post->state->health = health;
}

static void bid_reinforcements(const struct post *post)
{
    const struct alarm *alarm = post->site->alarm;
    const struct site_state *state = post->state;
    if (!alarm || !post->visitor || state->reinforce_s == 0)
        return;
    if (state->reinforcements >= alarm->count) {
        post_abstain(post, "spent", turn_key(post->turn, &alarm->entry, "count"),
                     "no reinforcements are left");
        return;
    }
    if (post->world->clock_s < state->reinforce_s) {
        post_abstain(
            post, "delay",
            turn_key(post->turn, &alarm->entry, state->reinforcements ? "every_s" : "delay_s"),
            "reinforcements are not due yet");
        return;
    }
    struct bid *bid =
        post_bid_from_outside(post, ROLE_REINFORCEMENT, alarm->entry.path, alarm->delivery);
    bid->roster = alarm->roster;
    bid->count = alarm->count - state->reinforcements;
    bid->paced = true;
    bid->share = alarm->share;
}

static bool stragglers_give_up(const struct post *post, struct strength strength)
{
    return post->visitor && strength.left < strength.full &&
           strength.left <= post->settings->stragglers &&
           post->world->clock_s - post->state->lost_s > post->settings->straggler_s;
}

void garrison_advance(const struct post *post)
{
    struct site_state *state = post->state;
    if (!state->active) {
        struct refusal why = try_waking(post);
        if (why.reason) {
            post_abstain(post, why.reason, why.key, why.message);
            return;
        }
    }
    struct strength strength = strength_of(post);
    state->away_s = post->visitor ? 0 : state->away_s + turn_elapsed_s(post->turn);
    if (state->away_s > post->settings->linger_s) {
        go_to_sleep(post);
    } else if (strength.left == 0 || stragglers_give_up(post, strength)) {
        clear(post);
    } else {
        if (post->visitor && post->world->clock_s - state->activated_s < post->settings->promise_s)
            post->visitor->group->promised_by = post->site->entry.path;
        bid_garrison(post);
        command_garrison(post, strength);
        bid_reinforcements(post);
    }
}

void garrison_settle(const struct post *post, const struct bid *bid)
{
    struct site_state *state = post->state;
    if (text_equal(bid->claim.role, ROLE_GARRISON)) {
        TEXT_SET(state->encounter, bid->claim.encounter);
        state->refill_s = post->world->clock_s + post->settings->refill_s;
    } else {
        state->reinforcements += bid->spawned;
        state->reinforce_s = post->world->clock_s + post->site->alarm->every_s;
    }
}
