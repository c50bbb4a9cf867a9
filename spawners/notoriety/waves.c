/* The response: lull, warning, wave, and after the top level's last wave, the capstone. */
#include "spawners/notoriety/notoriety.h"

static const struct level *current_level(const struct hunt *hunt)
{
    return hunt->settings->levels.items[hunt->player->notoriety - 1];
}

static void enter(struct pursuit *pursuit, enum stage stage, double wait_s)
{
    pursuit->stage = stage;
    pursuit->wait_s = wait_s;
}

static void owe_wave(struct pursuit *pursuit)
{
    if (!pursuit->owed)
        pursuit->stall_s = 0;
    pursuit->owed = true;
}

static bool leads_to_capstone(const struct hunt *hunt)
{
    return hunt->settings->capstone &&
           (size_t)hunt->player->notoriety == hunt->settings->levels.count;
}

/* A fresh crime renews a level's waves, but does not put off the capstone. */
void waves_provoke(const struct hunt *hunt, bool level_rose)
{
    const struct notoriety *settings = hunt->settings;
    struct pursuit *pursuit = hunt->pursuit;
    search_make_contact(hunt);
    if (level_rose || !leads_to_capstone(hunt))
        pursuit->waves = 0;
    if (pursuit->stage == STAGE_NONE || pursuit->stage == STAGE_SPENT)
        enter(pursuit, STAGE_LULL, settings->response_s);
    if (pursuit->stage == STAGE_LULL || (level_rose && pursuit->stage == STAGE_WAVE))
        pursuit->wait_s =
            lesser(pursuit->wait_s,
                   greater(settings->lull_s.high, pursuit->answered ? 0 : settings->response_s));
    if (pursuit->stage != STAGE_WAVE && pursuit->stage != STAGE_CAPSTONE)
        owe_wave(pursuit);
}

static bool capstone_is_next(const struct hunt *hunt)
{
    return leads_to_capstone(hunt) && hunt->pursuit->waves >= current_level(hunt)->waves;
}

/* Counts those of the present wave, or the capstone, who are alive or on their way. */
static int muster(const struct hunt *hunt)
{
    struct pursuit *pursuit = hunt->pursuit;
    int standing = 0;
    FOR_EACH (const struct npc, npc, &hunt->world->active) {
        if (!hunt_owns(hunt, npc, NULL) || !text_equal(npc->mission.encounter, pursuit->encounter))
            continue;
        standing += npc->emitters.count ? pursuit->wave_size + pursuit->wave_kills : 1;
        pursuit->arrived = pursuit->arrived || npc->presence == NPC_ALIVE;
    }
    pursuit->arrived = pursuit->arrived || pursuit->wave_kills > 0;
    pursuit->answered = pursuit->answered || pursuit->arrived;
    if (pursuit->arrived && standing > 0)
        pursuit->owed = false;
    return standing;
}

static void follow_wave(const struct hunt *hunt)
{
    const struct notoriety *settings = hunt->settings;
    struct pursuit *pursuit = hunt->pursuit;
    int standing = muster(hunt);
    if (standing == 0 && !pursuit->arrived) {
        enter(pursuit, STAGE_WARNED, 0); /* its spawns failed; the warning stands */
        return;
    }
    int kills = pursuit->wave_kills;
    /* A wave that was unloaded or called off is no win, no escape, and no cause for haste. */
    if (standing == 0 && kills == 0) {
        if (!pursuit->searching)
            owe_wave(pursuit);
        enter(pursuit, STAGE_LULL, pursuit->wait_s);
        return;
    }
    bool beaten = kills > 0 && kills >= settings->beaten_share * (kills + standing);
    if (!beaten && standing > 0 && pursuit->wait_s > 0)
        return;

    pursuit->waves++;
    pursuit->owed = false;
    bool more = pursuit->waves < current_level(hunt)->waves || capstone_is_next(hunt);
    double lull_s = rng_between(&hunt->world->rng, settings->lull_s.low, settings->lull_s.high);
    enter(pursuit, more ? STAGE_LULL : STAGE_SPENT, more ? lull_s : settings->wave_timeout_s);
    if (more && !pursuit->searching && (beaten || pursuit->unseen_s == 0))
        owe_wave(pursuit);
}

static void follow_capstone(const struct hunt *hunt)
{
    struct pursuit *pursuit = hunt->pursuit;
    if (muster(hunt) == 0) {
        enter(pursuit, STAGE_SUSPENSE, 0);
    } else if (pursuit->wait_s <= 0) {
        hunt_call_off(hunt, ROLE_CAPSTONE);
        pursuit->waves = 0;
        enter(pursuit, STAGE_LULL, hunt->settings->lull_s.high);
    }
}

static void warn(const struct hunt *hunt)
{
    const struct notoriety *settings = hunt->settings;
    struct pursuit *pursuit = hunt->pursuit;
    if (capstone_is_next(hunt)) {
        act_cue(hunt->world, "capstone_incoming", hunt->player);
        enter(pursuit, STAGE_SUSPENSE, settings->capstone->suspense_s);
    } else if (!pursuit->answered || budget_room(hunt->player->group) > 0.5 ||
               pursuit->stall_s >= hunt->world->rules->pacing.starve_s) {
        act_cue(hunt->world, "wave_incoming", hunt->player);
        enter(pursuit, STAGE_WARNED, settings->warning_s);
    } else {
        struct refusal nil = budget_why_nil(hunt->world, hunt->player->group, hunt->player);
        turn_abstain(hunt->turn, hunt->player->group, hunt->player->id,
                     nil.reason
                         ? nil
                         : (struct refusal){"budget", "pacing.threat",
                                            "the budget is taken by those who are there already"});
    }
}

static void bid_wave(const struct hunt *hunt)
{
    const struct level *level = current_level(hunt);
    struct bid *bid = hunt_bid(hunt, ROLE_WAVE, level->entry.path);
    bid->roster = level->roster;
    bid->delivery = level->delivery;
    bid->paced = true;
    bid->share = level->share;
    bid->max_threat = level->max_threat;
    if (hunt->pursuit->owed)
        bid->owed_since_s = hunt->world->clock_s - hunt->pursuit->stall_s;
}

static void bid_capstone(const struct hunt *hunt)
{
    const struct capstone *capstone = hunt->settings->capstone;
    struct bid *bid = hunt_bid(hunt, ROLE_CAPSTONE, capstone->entry.path);
    bid_add_member(hunt->world, bid, capstone->archetype, 1);
    bid->delivery = capstone->delivery;
    bid->exempt = bid->stays = true;
}

/* The stages in which something is yet to be sent. */
static void prepare(const struct hunt *hunt)
{
    const struct entry *entry = &hunt->settings->entry;
    struct pursuit *pursuit = hunt->pursuit;
    struct group *group = hunt->player->group;
    struct refusal closed = turn_may_attack(hunt->turn, group, hunt->player);
    if (group->phase->rest || (pursuit->stage == STAGE_SUSPENSE && !capstone_is_next(hunt)))
        pursuit->stage = STAGE_LULL; /* the warning is given afresh */
    if (closed.reason) {
        turn_abstain(hunt->turn, group, hunt->player->id, closed);
        return;
    }
    if (pursuit->stall_s < hunt->settings->give_up_s)
        group->promised_by = entry->path;
    if (pursuit->stage == STAGE_LULL && pursuit->wait_s <= 0)
        warn(hunt);
    else if (pursuit->stage == STAGE_LULL)
        hunt_abstain(hunt, "lull", entry, pursuit->answered ? "lull_s" : "response_s",
                     "the next wave is not due yet");

    if (pursuit->stage == STAGE_WARNED && pursuit->wait_s > 0)
        hunt_abstain(hunt, "warning", entry, "warning_s", "a wave has been announced");
    else if (pursuit->stage == STAGE_WARNED)
        bid_wave(hunt);
    else if (pursuit->stage == STAGE_SUSPENSE && pursuit->wait_s > 0)
        hunt_abstain(hunt, "suspense", entry, "capstone.suspense_s", "the capstone is coming");
    else if (pursuit->stage == STAGE_SUSPENSE)
        bid_capstone(hunt);
}

void waves_bid(const struct hunt *hunt)
{
    const struct entry *entry = &hunt->settings->entry;
    struct pursuit *pursuit = hunt->pursuit;
    pursuit->wait_s = greater(0, pursuit->wait_s - hunt->elapsed_s);
    if (pursuit->stage == STAGE_WAVE)
        follow_wave(hunt);
    else if (pursuit->stage == STAGE_CAPSTONE)
        follow_capstone(hunt);
    else if (pursuit->stage == STAGE_NONE ||
             (pursuit->stage == STAGE_SPENT && pursuit->wait_s == 0 && pursuit->unseen_s == 0))
        waves_provoke(hunt, false);

    if (pursuit->searching) {
        hunt_abstain(hunt, "searching", entry, "lose_s", "the law has lost the player");
    } else if (pursuit->stage == STAGE_SPENT) {
        hunt_abstain(hunt, "spent", &current_level(hunt)->entry, "waves",
                     "this level has sent all its waves");
    } else if (pursuit->stage == STAGE_WAVE || pursuit->stage == STAGE_CAPSTONE) {
        hunt->player->group->promised_by = entry->path;
        hunt_abstain(hunt, "fighting", entry,
                     pursuit->stage == STAGE_WAVE ? "beaten_share" : "capstone.timeout_s",
                     "what was last sent is not beaten yet");
    } else {
        prepare(hunt);
    }
}

void waves_settle(const struct hunt *hunt, const struct bid *bid)
{
    struct pursuit *pursuit = hunt->pursuit;
    if (text_equal(bid->claim.role, ROLE_CAPSTONE))
        enter(pursuit, STAGE_CAPSTONE, hunt->settings->capstone->timeout_s);
    else
        enter(pursuit, STAGE_WAVE, hunt->settings->wave_timeout_s);
    TEXT_SET(pursuit->encounter, bid->claim.encounter);
    pursuit->wave_size = bid->spawned + bid->recruited;
    pursuit->wave_kills = 0;
    pursuit->arrived = false;
}
