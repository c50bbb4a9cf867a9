/* A site that is held: waking and sleeping, its garrison, its alarm, and its clearing. */
#include "director/arbiter/set_piece.h"
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/pacing/fight.h"
#include "spawners/flashpoint/flashpoint.h"

static int full_count(const struct site *site, const struct config_value *member)
{
    if (site->config->scales.high == 0 || site->state->scale == 0)
        return member->integer;
    const struct config_value *bulk = NULL;
    FOR_EACH (const struct config_value, other, &site->config->garrison)
        if (!bulk || other->integer > bulk->integer)
            bulk = other;
    return set_piece_count(member->integer, site->state->scale, member == bulk);
}

static void fix_scale(const struct site *site)
{
    struct arena *scratch = &site->tick->scratch;
    struct list members = {0};
    FOR_EACH (const struct config_value, member, &site->config->garrison) {
        struct head_count *heads = arena_take(scratch, sizeof *heads);
        *heads = (struct head_count){member->entry.name, member->integer};
        list_push_in(scratch, &members, heads);
    }
    /* A garrison that has had losses was met at its authored size, and keeps it. */
    struct set_piece piece = {site->config->scales, &members, .later = true};
    site->state->scale = site->state->losses.count ? 1
                                                   : set_piece_factor(site->actors, site->scene,
                                                                      site->visitor->group, &piece);
}

static int survivors_of(const struct site *site, const struct config_value *member)
{
    const struct losses *losses = table_find(&site->state->losses, member->entry.name);
    int left = full_count(site, member) - (losses ? losses->count : 0);
    return left > 0 ? left : 0;
}

struct strength {
    int full, left;
};

static struct strength strength_of(const struct site *site)
{
    struct strength strength = {0};
    FOR_EACH (const struct config_value, member, &site->config->garrison) {
        strength.full += full_count(site, member);
        strength.left += survivors_of(site, member);
    }
    return strength;
}

static void sound_alarm(const struct site *site)
{
    if (!site->config->alarm || site->state->reinforce_s > 0)
        return;
    site->state->reinforce_s = site->tick->clock_s + site->config->alarm->delay_s;
    site_cue(site, "flashpoint_alarm");
}

static void clear(const struct site *site)
{
    struct site_state *state = site->state;
    state->cleared = true;
    state->active = false;
    state->cleared_s = site->tick->clock_s;
    state->aftermath = AFTERMATH_DUE;
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(site->actors, site->config->entry.name)) {
        bool of_garrison = site_made(site, npc, ROLE_GARRISON);
        if (!site_made(site, npc, NULL) || (npc->presence == NPC_ALIVE && !of_garrison))
            continue;
        command_release(site->actors, npc);
        command_dismiss(site->actors, npc);
        if (of_garrison)
            command_order(npc, (struct order){.name = ORDER_FLEE});
    }
    site_cue(site, "flashpoint_cleared");
    handovers_announce(site);
    if (site->visitor)
        spawner_report_victory(site->spawner, site->visitor->group);
}

void garrison_hear_of_kill(const struct site *site, const struct npc *npc)
{
    if (site->state->cleared || !entry_find(&site->config->garrison, npc->archetype_name))
        return;
    TABLE_ENSURE(&site->state->losses, struct losses, archetype, npc->archetype_name)->count++;
    site->state->lost_s = site->tick->clock_s;
    if (strength_of(site).left == 0 && site->tick->begun)
        clear(site);
}

static void go_to_sleep(const struct site *site)
{
    site->state->active = false;
    site->state->reinforce_s = 0;
    FOR_EACH_FOUND (struct npc, npc, find_npcs_of(site->actors, site->config->entry.name))
        if (site_made(site, npc, ROLE_GARRISON))
            command_dismiss(site->actors, npc);
}

/* Returns why the site stays asleep, or a NULL reason if it wakes. */
static struct refusal try_waking(const struct site *site)
{
    const struct flashpoint *settings = site->settings;
    const struct site_config *config = site->config;
    struct site_state *state = site->state;
    if (!site->visitor || site->visitor_m > config->activate_m) {
        /* Hovering on the line adds up, so long as the player never really leaves. */
        state->near_s = site->visitor ? state->near_s : 0;
        return (struct refusal){"too_far", spawner_key(site->spawner, &config->entry, "activate_m"),
                                "no player is near enough"};
    }
    state->near_s += site->elapsed_s;
    bool fast = vec_length(site->visitor->velocity) > settings->max_speed_mps;
    if (state->near_s < (fast ? settings->fast_dwell_s : settings->dwell_s))
        return (struct refusal){
            "passing",
            spawner_key(site->spawner, &settings->entry, fast ? "max_speed_mps" : "dwell_s"),
            "the player may only be passing"};
    struct situation situation =
        situation_of(site->actors, site->scene, site->visitor->group, site->visitor);
    struct score score = option_score(&situation, &config->option, config->entry.name);
    if (score.weight == 0)
        return (struct refusal){"vetoed", score.veto_key, "the site is not manned now"};

    option_ran(&situation, &config->option);
    if (state->scale == 0 && config->scales.high > 0)
        fix_scale(site);
    state->active = true;
    state->activated_s = state->lost_s = site->tick->clock_s;
    state->near_s = state->away_s = state->refill_s = 0;
    state->encounter[0] = '\0';
    return (struct refusal){0};
}

/* Keeps as many of one archetype as survive, and dismisses the rest. Returns how many lack. */
static int call_roll(const struct site *site, const struct config_value *member)
{
    int lacking = survivors_of(site, member);
    FOR_EACH_FOUND (struct npc, npc, find_active_of(site->actors, site->config->entry.name)) {
        if (!site_made(site, npc, ROLE_GARRISON) ||
            !text_equal(npc->archetype_name, member->entry.name))
            continue;
        if (lacking-- <= 0)
            command_dismiss(site->actors, npc);
        else if (npc->despawned_s == 0)
            command_keep(npc);
    }
    return lacking;
}

static void bid_garrison(const struct site *site)
{
    const struct site_config *config = site->config;
    const char *key = spawner_key(site->spawner, &config->entry, "garrison");
    bool may_refill = site->visitor && site->tick->clock_s >= site->state->refill_s;
    bool whole = true;
    struct bid *bid = NULL;
    FOR_EACH (const struct config_value, member, &config->garrison) {
        int lacking = call_roll(site, member);
        whole = whole && lacking <= 0;
        if (lacking <= 0 || !may_refill)
            continue;
        if (!bid)
            bid = site_bid(site, BID_GUARD, ROLE_GARRISON, key);
        bid_add_member(bid, member->entry.name, lacking);
    }
    if (bid)
        TEXT_SET(bid->claim.encounter, site->state->encounter);
    else if (whole)
        site_abstain(site, "manned", key, "the garrison is there");
    else
        site_abstain(site, "refill", spawner_key(site->spawner, &site->settings->entry, "refill_s"),
                     "some of the garrison was sent a moment ago");
}

static void station(const struct site *site, struct npc *npc, double lost_share)
{
    const struct station *chosen = NULL;
    FOR_EACH (const struct station, zone, &site->config->zones)
        if (lost_share >= zone->when_lost &&
            (!zone->squad.count || names_have(&zone->squad, npc->archetype_name)))
            chosen = zone;
    if (chosen && (npc->order.name != ORDER_HOLD || !vec_within(npc->order.pos, chosen->pos, 0)))
        command_order(npc, order_at(ORDER_HOLD, chosen->pos, chosen->order_style));
}

static bool is_losing_to(const struct site *site, const struct player *player,
                         const struct npc *npc)
{
    return npc_fights(site->rules, npc, player) &&
           (player->life != LIFE_ALIVE || player->meters.load > 0 ||
            player->defenses < site->rules->pacing.mercy_below);
}

/* Whether a guard has the better of a player, or no visitor is left standing. */
static bool is_winning(const struct site *site)
{
    if (!site->visitor)
        return false;
    bool anyone_stands = false;
    FOR_EACH (const struct player, member, &site->visitor->group->members) {
        anyone_stands = anyone_stands || member->life == LIFE_ALIVE;
        if (!member->meters.under_attack)
            continue;
        FOR_EACH_FOUND (const struct npc, npc, find_armed_about(site->actors, member, 0))
            if (site_made(site, npc, ROLE_GARRISON) && is_losing_to(site, member, npc))
                return true;
    }
    return !anyone_stands;
}

static void command_garrison(const struct site *site, struct strength strength)
{
    double lost_share = 1 - (double)strength.left / strength.full;
    double health = 0;
    FOR_EACH_FOUND (struct npc, npc, find_active_of(site->actors, site->config->entry.name)) {
        if (!site_made(site, npc, ROLE_GARRISON) || npc->dismissed)
            continue;
        health += npc->health;
        if (!npc->sent_player)
            station(site, npc, lost_share);
        if (npc->alertness == NPC_COMBAT)
            sound_alarm(site);
    }
    /* One who is being hurt is not out of reach, and one who is winning has no cause to flee. */
    if (health < site->state->health || is_winning(site))
        site->state->lost_s = site->tick->clock_s;
    site->state->health = health;
}

static void bid_reinforcements(const struct site *site)
{
    const struct alarm *alarm = site->config->alarm;
    const struct site_state *state = site->state;
    if (!alarm || !site->visitor || state->reinforce_s == 0)
        return;
    if (state->reinforcements >= alarm->count) {
        site_abstain(site, "spent", spawner_key(site->spawner, &alarm->entry, "count"),
                     "no reinforcements are left");
        return;
    }
    if (site->tick->clock_s < state->reinforce_s) {
        site_abstain(site, "delay",
                     spawner_key(site->spawner, &alarm->entry,
                                 state->reinforcements ? "every_s" : "delay_s"),
                     "reinforcements are not due yet");
        return;
    }
    struct bid *bid =
        site_bid_from_outside(site, ROLE_REINFORCEMENT, alarm->entry.path, alarm->delivery);
    bid->roster = alarm->roster;
    bid->count = alarm->count - state->reinforcements;
    bid->paced = true;
    bid->share = alarm->share;
}

static bool stragglers_give_up(const struct site *site, struct strength strength)
{
    return site->visitor && strength.left < strength.full &&
           strength.left <= site->settings->stragglers &&
           site->tick->clock_s - site->state->lost_s > site->settings->straggler_s &&
           !is_winning(site);
}

void garrison_advance(const struct site *site)
{
    struct site_state *state = site->state;
    if (!state->active) {
        struct refusal why = try_waking(site);
        if (why.reason) {
            site_abstain(site, why.reason, why.key, why.message);
            return;
        }
    }
    struct strength strength = strength_of(site);
    state->away_s = site->visitor ? 0 : state->away_s + site->elapsed_s;
    if (state->away_s > site->settings->linger_s) {
        go_to_sleep(site);
    } else if (strength.left == 0 || stragglers_give_up(site, strength)) {
        clear(site);
    } else {
        /* Once the fight is on, others may top it up if the garrison cannot. */
        if (site->visitor && !fight_is_on(site->visitor->group) &&
            site->tick->clock_s - state->activated_s < site->settings->promise_s)
            spawner_promise_fight(site->visitor->group, site->config->entry.path);
        bid_garrison(site);
        command_garrison(site, strength);
        reserves_bid(site);
        bid_reinforcements(site);
    }
}

void garrison_settle(const struct site *site, const struct bid *bid)
{
    struct site_state *state = site->state;
    if (bid->reserves)
        return;
    if (text_equal(bid->claim.role, ROLE_GARRISON)) {
        TEXT_SET(state->encounter, bid->claim.encounter);
        state->refill_s = site->tick->clock_s + site->settings->refill_s;
    } else {
        state->reinforcements += bid->result.spawned;
        state->reinforce_s = site->tick->clock_s + site->config->alarm->every_s;
    }
}
