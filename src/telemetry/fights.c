#include "telemetry/fights.h"

#include <stdlib.h>

#include "director/pacing/fight.h"
#include "telemetry/marks.h"
#include "telemetry/samples.h"

/* As long as a rest of the pacing score. */
static const double QUIET_S = 20;
/* A fight that a game feeds without end is cut into parts, which bounds its list of NPCs. */
static const double LONGEST_S = 600;

struct bill {
    char player[ID_SIZE];
    struct list spent;
};

static struct fight *find_fight(const struct fights *fights, const struct claim *claim)
{
    FOR_EACH (struct fight, fight, &fights->open)
        if (text_equal(fight->claim.encounter, claim->encounter) ||
            table_find(&fight->aliases, claim->encounter))
            return fight;
    return NULL;
}

static bool has_fought(const struct fight *fight, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (fight->fought_s > 0 && table_find(&fight->opponents, member->id))
            return true;
    return false;
}

/* A wave that the bid's spawner sized takes its reinforcements in. Others keep their own cast. */
static bool takes_in(const struct fight *fight, const struct bid *bid)
{
    return fight && fight->paced && text_equal(fight->claim.spawner, bid->claim.spawner);
}

/* The encounter that a top-up comes to the aid of; may be NULL. */
static struct fight *find_reinforced(const struct fights *fights, const struct bid *bid)
{
    struct fight *found = NULL;
    FOR_EACH (struct fight, fight, &fights->open)
        if (has_fought(fight, bid->group) && (!found || takes_in(fight, bid)))
            found = fight;
    return found;
}

static void note_grant(struct fights *fights, struct sink *sink, const struct bid *bid)
{
    struct fight *fight = find_fight(fights, &bid->claim);
    struct fight *reinforced = !fight && bid->top_up ? find_reinforced(fights, bid) : NULL;
    if (takes_in(reinforced, bid)) {
        fight = reinforced;
        table_ensure(&fight->aliases, bid->claim.encounter, WORD_SIZE, WORD_SIZE);
    }
    bool is_new = !fight;
    if (is_new) {
        fight = fight_from_bid(sink, bid);
        if (strtoll(bid->claim.encounter + 1, NULL, 10) > fights->last_named)
            TEXT_SET(fight->id, bid->claim.encounter);
        TEXT_SET(fight->reinforces, reinforced ? reinforced->id : "");
        list_push(&fights->open, fight);
    } else if (bid->top_up || bid->reserves) {
        fight->reinforcements++;
        fight->sent_s = sink->session->world->tick.clock_s;
    }
    if (is_new || bid->kind == BID_ATTACK)
        marks_wave(sink, bid, fight->id);
}

/* A resource that the config has lost is no longer sensed, and keeps its last `spent`. */
static void note_spending(struct fights *fights, const struct rules *rules,
                          const struct player *player)
{
    if (player->spending.defensive <= 0 && player->spending.offensive <= 0)
        return;
    struct bill *bill = TABLE_ENSURE(&fights->bills, struct bill, player, player->id);
    FOR_EACH (const struct resource_level, level, &player->resources)
        if (level->spent > 0 && entry_find(&rules->resources, level->name))
            amounts_add(&bill->spent, level->name, level->spent);
}

static struct fight *note_blow(struct fights *fights, const struct sink *sink,
                               const struct player *player, const struct npc *npc)
{
    struct fight *fight = find_fight(fights, telemetry_claim(npc));
    if (!fight)
        list_push(&fights->open, fight = fight_found(sink, telemetry_claim(npc), player));
    fight_opponent(fight, player)->threat += greater(npc->archetype->threat, 1e-6);
    if (fight->fought_s == 0)
        fight->target = player->group->target;
    fight->fought_s = sink->session->world->tick.clock_s;
    fight->last_time_s = sink->time_s;
    fight_add_npc(fight, sink->session->world->rules, npc);
    fights->has_neutrals = fights->has_neutrals || !stance_may_attack(npc->stance);
    return fight;
}

static void count_npc(struct fights *fights, const struct sink *sink, const struct npc *npc)
{
    const struct world *world = sink->session->world;
    struct fight *fight = find_fight(fights, telemetry_claim(npc));
    bool is_fighting = false;
    for (size_t i = 0; npc->alertness == NPC_COMBAT && i < world->actors.present.count; i++) {
        const struct player *player = world->actors.present.items[i];
        if (!npc_fights(world->rules, npc, player) ||
            (player->life == LIFE_DEAD && !news_tells_of_death(&world->actors.news, player)))
            continue;
        fight = note_blow(fights, sink, player, npc);
        is_fighting = true;
    }
    if (is_fighting) {
        fight->fighting_threat += npc->archetype->threat * npc_strength(npc);
        fight->peak_threat = greater(fight->peak_threat, fight->fighting_threat);
    }
    if (fight && fight->granted && (stance_may_attack(npc->stance) || npc->becoming[0]))
        fight_add_npc(fight, world->rules, npc);
    if (fight && table_find(&fight->npcs, npc->id)) {
        fight->standing++;
        fight->held = fight->held || npc->held;
        fight->arrived = fight->arrived || npc->presence == NPC_ALIVE;
    }
}

static void count(struct fights *fights, const struct sink *sink)
{
    fights->has_neutrals = fights->has_neutrals && fights->open.count;
    FOR_EACH (struct fight, fight, &fights->open) {
        fight->standing = 0;
        fight->fighting_threat = 0;
        FOR_EACH (struct opponent, opponent, &fight->opponents) {
            opponent->threat_before = opponent->threat;
            opponent->threat = 0;
        }
    }
    FOR_EACH (const struct npc, npc, &sink->session->world->actors.active)
        if (stance_may_attack(npc->stance) || npc->becoming[0] || fights->has_neutrals)
            count_npc(fights, sink, npc);
}

/* With the count before, so that the shot that kills the last enemy is part of the fight. */
static double pressure_on(const struct fight *fight, const char *player)
{
    const struct opponent *opponent = table_find(&fight->opponents, player);
    return opponent ? opponent->threat + opponent->threat_before : 0;
}

/* Encounters that overlap share a bill by the threat that each brought to bear. */
static void share_bill(const struct fights *fights, const struct bill *bill)
{
    double all = 0;
    FOR_EACH (const struct fight, fight, &fights->open)
        all += pressure_on(fight, bill->player);
    FOR_EACH (struct fight, fight, &fights->open) {
        double pressure = pressure_on(fight, bill->player);
        FOR_EACH (const struct amount, amount, &bill->spent)
            if (pressure > 0)
                amounts_add(&fight->spent, amount->name, amount->sum * pressure / all);
    }
}

static void settle_bills(struct fights *fights)
{
    FOR_EACH (struct bill, bill, &fights->bills) {
        share_bill(fights, bill);
        list_free(&bill->spent);
    }
    list_free(&fights->bills);
}

static void note_kill(const struct fights *fights, const struct sink *sink, const struct npc *npc)
{
    struct fight *fight = find_fight(fights, telemetry_claim(npc));
    if (!fight || !table_find(&fight->npcs, npc->id))
        return;
    fight->killed++;
    fight->arrived = true;
    fight->last_time_s = sink->time_s;
}

static void note_death(const struct fights *fights, struct sink *sink, const struct player *player)
{
    const struct fight *heaviest = NULL;
    FOR_EACH (struct fight, fight, &fights->open) {
        double pressure = pressure_on(fight, player->id);
        if (pressure > 0) {
            fight->deaths++;
            fight->written_s = 0;
        }
        if (pressure > (heaviest ? pressure_on(heaviest, player->id) : 0))
            heaviest = fight;
    }
    marks_death(sink, player, heaviest ? heaviest->id : "");
}

static void note_peaks(struct fight *fight, const struct world *world)
{
    FOR_EACH (const struct opponent, opponent, &fight->opponents) {
        const struct player *player = table_find(&world->actors.players, opponent->player);
        if (!player || opponent->threat + opponent->threat_before <= 0)
            continue;
        if (player->meters.load > fight->peak_load)
            fight->location = player->location;
        fight->peak_load = greater(fight->peak_load, player->meters.load);
        fight->peak_intensity = greater(fight->peak_intensity, player->meters.intensity);
    }
}

static bool may_be_reinforced(const struct fight *fight, const struct world *world)
{
    FOR_EACH (const struct group, group, &world->actors.live_groups)
        if (fight->paced && fight_is_on(group) && !group->fight.done && has_fought(fight, group))
            return true;
    return false;
}

/* Sends what is new of the fight, and tells whether it is over. */
static bool review(struct fight *fight, struct sink *sink)
{
    const struct world *world = sink->session->world;
    bool fought = fight->fought_s > 0;
    note_peaks(fight, world);
    if (!fought)
        fight->last_time_s = sink->time_s;
    double quiet_s = world->tick.clock_s - greater(fight->fought_s, fight->sent_s);
    if ((!fight->standing && !may_be_reinforced(fight, world)) || (fought && quiet_s >= QUIET_S))
        fight_send(fight, sink, fight_outcome(fight));
    else if (world->tick.clock_s - fight->began_s >= LONGEST_S)
        fight_send(fight, sink, fought && !fight->deaths ? "unfinished" : fight_outcome(fight));
    else
        return false;
    return true;
}

static void review_all(struct fights *fights, struct sink *sink)
{
    double now_s = sink->session->world->tick.clock_s;
    for (size_t i = 0; i < fights->open.count;) {
        struct fight *fight = fights->open.items[i];
        if (review(fight, sink)) {
            fight_free(list_take(&fights->open, i));
            continue;
        }
        /* A record of an open fight is all that is left of it if the daemon is killed. */
        if (fight->written_s == 0 ||
            (fight->fought_s > fight->written_s && now_s - fight->written_s >= FIGHT_REWRITE_S))
            fight_send(fight, sink, "open");
        i++;
    }
}

/* As when an NPC strikes and falls between two counts. */
static bool is_hurt_by_nobody(const struct fights *fights, const struct player *player)
{
    if (player->spending.defensive <= 0 || !player->meters.under_attack)
        return false;
    FOR_EACH (const struct fight, fight, &fights->open)
        if (pressure_on(fight, player->id) > 0)
            return false;
    return true;
}

/* NPCs are counted on the beat of decisions, which keeps the cost off most frames. */
static bool count_is_due(const struct fights *fights, const struct world *world)
{
    FOR_EACH (const struct player, player, &world->actors.present)
        if (is_hurt_by_nobody(fights, player))
            return true;
    return world->tick.decided_s == world->tick.clock_s ||
           news_tells_of_death(&world->actors.news, NULL);
}

/* Only of an NPC that no count would find: its `state` need not say that it fights. */
static void note_damage(struct fights *fights, const struct sink *sink, const struct news *news)
{
    if (news->kind == NEWS_DAMAGE && news->npc && news->npc->archetype && news->player->present &&
        !npc_fights(sink->session->world->rules, news->npc, news->player))
        note_blow(fights, sink, news->player, news->npc);
}

void fights_frame(struct fights *fights, struct sink *sink)
{
    const struct world *world = sink->session->world;
    FOR_EACH (const struct player, player, &world->actors.present)
        note_spending(fights, world->rules, player);
    FOR_EACH (const struct bid, bid, &world->bids)
        if (bid_granted(bid) && bid->kind <= BID_ATTACK && bid->result.threat_given > 0)
            note_grant(fights, sink, bid);
    fights->last_named = world->actors.encounters_made;

    FOR_EACH (const struct news, news, &world->actors.news)
        note_damage(fights, sink, news);
    bool counting = count_is_due(fights, world);
    if (counting)
        count(fights, sink);
    FOR_EACH (const struct news, news, &world->actors.news) {
        if (news->kind == NEWS_KILL)
            note_kill(fights, sink, news->npc);
        else if (news->kind == NEWS_DEATH)
            note_death(fights, sink, news->player);
    }
    if (counting) {
        settle_bills(fights);
        review_all(fights, sink);
    }
}

void fights_end(struct fights *fights, struct sink *sink)
{
    settle_bills(fights);
    FOR_EACH (struct fight, fight, &fights->open) {
        fight_send(fight, sink, fight->deaths ? "died" : "unfinished");
        fight_free(fight);
    }
    list_release(&fights->open);
}
