#include "telemetry/fights.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/pacing/fight.h"
#include "telemetry/blows.h"
#include "telemetry/marks.h"
#include "telemetry/samples.h"

/* As long as a rest of the pacing score. */
static const double QUIET_S = 20;
/* A fight that a game feeds without end is cut into parts, which bounds its list of NPCs. */
static const double LONGEST_S = 600;
/* A stopped clock would never cut one, so the names of those who have left them are bounded too. */
enum { NAMES_MAX = 4096, NAMES_EACH_MAX = 256 };
/* NPCs that nobody sent together are one encounter only if they attack players this near. */
static const double SAME_FIGHT_M = 100;
static const double LEAST_THREAT = 1e-6;

struct bill {
    char player[ID_SIZE];
    struct list spent;
    double lost;
};

#define OWNER struct bill
static const struct field bill_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD_OF("spent", spent, FIELD_TABLE, amount_record),
    FIELD("lost", lost, FIELD_REAL),
    {0},
};
static const struct record bill_record = {sizeof(OWNER), bill_fields};
#undef OWNER

#define OWNER struct fights
static const struct field fights_fields[] = {
    FIELD_OF("open", open, FIELD_LIST, fight_record),
    FIELD_OF("bills", bills, FIELD_TABLE, bill_record),
    FIELD_OF("blows", blows, FIELD_TABLE, blow_record),
    FIELD("last_named", last_named, FIELD_SERIAL),
    FIELD("has_neutrals", has_neutrals, FIELD_BOOL),
    FIELD("uncounted", uncounted, FIELD_INT),
    {0},
};
const struct record fights_record = {sizeof(OWNER), fights_fields};
#undef OWNER

/* Encounters, NPCs and players share the one index, since each loop tests what it finds. */
static void file_name(struct fights *fights, const struct fight *fight, const char *name)
{
    if (!index_is_empty(&fights->index))
        index_file_name(&fights->index, fight->rank, name);
}

static void file_fight(struct fights *fights, struct fight *fight)
{
    const struct list *tables[] = {&fight->aliases, &fight->npcs, &fight->opponents};
    fight->rank = index_add(&fights->index, fight);
    /* Any number of fights may be the game's own, so those are found by their NPCs. */
    if (!text_equal(fight->claim.encounter, GAMES_OWN))
        file_name(fights, fight, fight->claim.encounter);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        FOR_EACH (const char, key, tables[i])
            file_name(fights, fight, key);
}

/* The open fights that have this name in them, and maybe others. */
static struct lookup fights_of(struct fights *fights, const char *name)
{
    if (fights->open.count <= INDEX_FEW)
        return lookup_in(&fights->open, NULL);
    if (index_is_empty(&fights->index))
        FOR_EACH (struct fight, fight, &fights->open)
            file_fight(fights, fight);
    struct lookup lookup = lookup_in(&fights->open, &fights->index);
    lookup_add_name(&lookup, name);
    return lookup;
}

static void open_fight(struct fights *fights, struct fight *fight)
{
    list_push(&fights->open, fight);
    if (!index_is_empty(&fights->index))
        file_fight(fights, fight);
}

static bool is_under(const struct fight *fight, const struct claim *claim)
{
    return text_equal(fight->claim.encounter, claim->encounter) ||
           table_find(&fight->aliases, claim->encounter);
}

static struct fight *find_fight(struct fights *fights, const struct claim *claim)
{
    FOR_EACH_FOUND (struct fight, fight, fights_of(fights, claim->encounter))
        if (is_under(fight, claim))
            return fight;
    return NULL;
}

static struct fight *fight_of(struct fights *fights, const struct npc *npc)
{
    const struct claim *claim = telemetry_claim(npc);
    struct lookup named = fights_of(fights, claim->encounter);
    lookup_add_name(&named, npc->id);
    FOR_EACH_FOUND (struct fight, fight, named)
        if (is_under(fight, claim) && (fight->granted || table_find(&fight->npcs, npc->id)))
            return fight;
    return NULL;
}

/* For an NPC that attacks, and is of no fight yet. */
static struct fight *join_or_begin(struct fights *fights, const struct sink *sink,
                                   const struct claim *claim, const struct player *player)
{
    int twins = 0;
    FOR_EACH (struct fight, fight, &fights->open) {
        if (!is_under(fight, claim))
            continue;
        if (vec_within(fight->front, player->location.pos, SAME_FIGHT_M))
            return fight;
        twins += sink->time_s - fight->began_time_s <= 0.1;
    }
    struct fight *fight = fight_found(sink, claim, player);
    size_t length = strlen(fight->id);
    if (twins) /* the time in its id does not tell it from them */
        text_format(fight->id + length, sizeof fight->id - length, "-%d", twins + 1);
    open_fight(fights, fight);
    return fight;
}

static bool has_fought(const struct fight *fight, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (fight->fought_s > 0 && table_find(&fight->opponents, member->id))
            return true;
    return false;
}

/* A wave that the budget sized takes in its spawner's and track's reinforcements. No other does. */
static bool takes_in(const struct fight *fight, const struct bid *bid)
{
    return fight && fight->paced && text_equal(fight->claim.spawner, bid->claim.spawner) &&
           text_equal(fight->claim.track, bid->claim.track);
}

/* The encounter that a top-up comes to the aid of; may be NULL. */
static struct fight *find_reinforced(struct fights *fights, const struct bid *bid)
{
    struct fight *found = NULL;
    struct lookup fought = fights_of(fights, "");
    FOR_EACH (const struct player, member, &bid->group->members)
        lookup_add_name(&fought, member->id);
    FOR_EACH_FOUND (struct fight, fight, fought)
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
        amounts_add(&fight->aliases, bid->claim.encounter, 1);
        file_name(fights, fight, bid->claim.encounter);
    }
    fights->uncounted++;
    bool is_new = !fight;
    if (is_new) {
        fight = fight_from_bid(sink, bid);
        if (strtoll(bid->claim.encounter + 1, NULL, 10) > fights->last_named)
            TEXT_SET(fight->id, bid->claim.encounter);
        TEXT_SET(fight->reinforces, reinforced ? reinforced->id : "");
        open_fight(fights, fight);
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
    bill->lost += player->spending.defensive;
    FOR_EACH (const struct resource_level, level, &player->resources)
        if (level->spent > 0 && entry_find(&rules->resources, level->name))
            amounts_add(&bill->spent, level->name, level->spent);
}

static struct fight *note_blow(struct fights *fights, const struct sink *sink,
                               const struct player *player, const struct npc *npc)
{
    struct fight *fight = fight_of(fights, npc);
    if (!fight)
        fight = join_or_begin(fights, sink, telemetry_claim(npc), player);
    double threat = greater(npc->archetype->threat, LEAST_THREAT);
    fight_opponent(fight, player)->threat += threat;
    fight_contingent(fight, npc)->threat += threat;
    fight->front = player->location.pos;
    if (fight->fought_s == 0)
        fight->target = player->group->target;
    fight->fought_s = sink->session->world->tick.clock_s;
    fight->last_time_s = sink->time_s;
    fight_add_npc(fight, sink->session->world->rules, npc);
    file_name(fights, fight, npc->id);
    file_name(fights, fight, player->id);
    fights->has_neutrals = fights->has_neutrals || !stance_may_attack(npc->stance);
    return fight;
}

static struct lookup players_in_reach(const struct world *world, const struct npc *npc)
{
    static const struct list nobody = {0};
    const struct rules *rules = world->rules;
    if (npc->alertness != NPC_COMBAT)
        return lookup_in(&nobody, NULL);
    return find_players_near(
        &world->actors, npc->location.pos,
        greater(rules->placement.despawn_distance_m, rules->pacing.join_distance_m));
}

static void count_npc(struct fights *fights, const struct sink *sink, const struct npc *npc)
{
    const struct world *world = sink->session->world;
    struct fight *fight = fight_of(fights, npc);
    bool is_fighting = false;
    FOR_EACH_FOUND (const struct player, player, players_in_reach(world, npc)) {
        if (!npc_fights(world->rules, npc, player) ||
            (player->life == LIFE_DEAD && !player->just_died))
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
        fight->by_turns = fight->by_turns || npc->held;
        fight->arrived = fight->arrived || npc->presence == NPC_ALIVE;
    }
}

static void count(struct fights *fights, const struct sink *sink)
{
    fights->uncounted = 0;
    fights->has_neutrals = fights->has_neutrals && fights->open.count;
    FOR_EACH (struct fight, fight, &fights->open) {
        fight->standing = 0;
        fight->fighting_threat = 0;
        FOR_EACH (struct opponent, opponent, &fight->opponents) {
            opponent->threat_before = opponent->threat;
            opponent->threat = 0;
        }
        FOR_EACH (struct contingent, foe, &fight->foes) {
            foe->threat_before = foe->threat;
            foe->threat = 0;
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
static void share_bill(struct fights *fights, const struct bill *bill)
{
    double all = 0;
    FOR_EACH_FOUND (const struct fight, fight, fights_of(fights, bill->player))
        all += pressure_on(fight, bill->player);
    FOR_EACH_FOUND (struct fight, fight, fights_of(fights, bill->player)) {
        double pressure = pressure_on(fight, bill->player);
        if (pressure <= 0)
            continue;
        struct opponent *opponent = table_find(&fight->opponents, bill->player);
        FOR_EACH (const struct amount, amount, &bill->spent)
            amounts_add(&opponent->spent, amount->name, amount->sum * pressure / all);
        opponent->life_lost += bill->lost;
        fight_charge(fight, bill->lost * pressure / all);
    }
}

static void settle_bills(struct fights *fights)
{
    FOR_EACH (struct bill, bill, &fights->bills) {
        share_bill(fights, bill);
        list_free(&bill->spent);
    }
    list_free(&fights->bills);
    FOR_EACH (const struct fight, fight, &fights->open)
        FOR_EACH (struct contingent, foe, &fight->foes)
            foe->struck = 0;
}

static void note_kill(struct fights *fights, const struct sink *sink, const struct npc *npc)
{
    struct fight *fight = fight_of(fights, npc);
    if (!fight || !table_find(&fight->npcs, npc->id))
        return;
    fight_note_kill(fight, sink->session->world->rules, npc);
    fight->last_time_s = sink->time_s;
}

static struct fight *heaviest_on(struct fights *fights, const struct player *player)
{
    struct fight *heaviest = NULL;
    FOR_EACH_FOUND (struct fight, fight, fights_of(fights, player->id))
        if (pressure_on(fight, player->id) > (heaviest ? pressure_on(heaviest, player->id) : 0))
            heaviest = fight;
    return heaviest;
}

/* A death counts for one encounter at most: the killer's, or else the one that pressed hardest. */
static void note_death(struct fights *fights, struct sink *sink, const struct player *player)
{
    const struct blow *blow = table_find(&fights->blows, player->id);
    if (blow && !blow->by_enemy) {
        marks_death(sink, player, &(struct blame){blow->source, "", "", blow->source});
        return;
    }
    const struct npc *killer =
        blow ? table_find(&sink->session->world->actors.npcs, blow->source) : NULL;
    struct fight *fight = killer ? fight_of(fights, killer) : NULL;
    if (!fight)
        fight = heaviest_on(fights, player);
    struct blame blame = {fight || killer ? "enemy" : "", "", "", blow ? blow->source : ""};
    if (fight) {
        fight->deaths++;
        fight_opponent(fight, player)->deaths++;
        file_name(fights, fight, player->id);
        fight->written_s = 0;
        blame.encounter = fight->id;
        blame.enemy = fight_heaviest_enemy(fight);
    }
    if (killer)
        blame.enemy = blame.damage_from = killer->archetype_name;
    marks_death(sink, player, &blame);
}

static void note_peaks(struct fight *fight, const struct world *world)
{
    FOR_EACH (struct opponent, opponent, &fight->opponents) {
        const struct player *player = table_find(&world->actors.players, opponent->player);
        if (!player)
            continue;
        /* The meter still holds what was lost before this fight, or in an earlier life. */
        double load = lesser(player->meters.load, opponent->life_lost);
        if (player->life == LIFE_DEAD)
            opponent->life_lost = 0;
        if (opponent->threat + opponent->threat_before <= 0)
            continue;
        if (load > fight->peak_load)
            fight->spot = told_spot_at(world, &player->location);
        opponent->peak_load = greater(opponent->peak_load, load);
        fight->peak_load = greater(fight->peak_load, load);
        fight->peak_intensity = greater(fight->peak_intensity, player->meters.intensity);
        if (player->group)
            fight->allied_threat = greater(fight->allied_threat, player->group->census.allied);
    }
}

static bool may_be_reinforced(const struct fight *fight, const struct world *world)
{
    if (!fight->paced || fight->fought_s == 0)
        return false;
    FOR_EACH (const struct opponent, opponent, &fight->opponents) {
        const struct player *player = table_find(&world->actors.players, opponent->player);
        if (player && player->present && fight_is_on(player->group) && !player->group->fight.done)
            return true;
    }
    return false;
}

static bool is_overgrown(const struct fights *fights, const struct fight *fight)
{
    size_t names = fight->npcs.count + fight->foes.count + fight->aliases.count;
    FOR_EACH (const struct opponent, opponent, &fight->opponents)
        names += opponent->threat == 0;
    return names > 2 * (size_t)fight->standing + NAMES_EACH_MAX + NAMES_MAX / fights->open.count;
}

/* Sends what is new of the fight, and tells whether it is over. */
static bool review(const struct fights *fights, struct fight *fight, struct sink *sink)
{
    const struct world *world = sink->session->world;
    bool fought = fight->fought_s > 0;
    note_peaks(fight, world);
    if (!fought)
        fight->last_time_s = sink->time_s;
    double quiet_s = world->tick.clock_s - greater(fight->fought_s, fight->sent_s);
    if ((!fight->standing && !may_be_reinforced(fight, world)) || (fought && quiet_s >= QUIET_S))
        fight_send(fight, sink, fight_outcome(fight));
    else if (world->tick.clock_s - fight->began_s >= LONGEST_S || is_overgrown(fights, fight))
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
        if (review(fights, fight, sink)) {
            record_free(&fight_record, list_take(&fights->open, i));
            continue;
        }
        if (fight->written_s == 0 ||
            (fight->fought_s > fight->written_s && now_s - fight->written_s >= FIGHT_REWRITE_S))
            fight_send(fight, sink, "open");
        i++;
    }
}

/* As when an NPC strikes and falls between two counts. */
static bool is_hurt_by_nobody(struct fights *fights, const struct player *player)
{
    if (player->spending.defensive <= 0 || !player->meters.under_attack)
        return false;
    FOR_EACH_FOUND (const struct fight, fight, fights_of(fights, player->id))
        if (pressure_on(fight, player->id) > 0)
            return false;
    return true;
}

/* NPCs are counted on the beat of decisions, which keeps the cost off most frames. */
static bool count_is_due(struct fights *fights, const struct world *world)
{
    FOR_EACH (const struct player, player, &world->actors.present)
        if (is_hurt_by_nobody(fights, player))
            return true;
    FOR_EACH (const struct news, news, &world->actors.news)
        if (news->kind == NEWS_DEATH)
            return true;
    return world->tick.decided_s == world->tick.clock_s ||
           fights->bills.count + (size_t)fights->uncounted >
               NAMES_MAX + world->actors.present.count;
}

/* Only of an NPC that no count would find: its `state` need not say that it fights. */
static void note_damage(struct fights *fights, const struct sink *sink, const struct news *news)
{
    if (news->kind == NEWS_DAMAGE && news->npc && news->npc->archetype && news->player->present &&
        !npc_fights(sink->session->world->rules, news->npc, news->player)) {
        note_blow(fights, sink, news->player, news->npc);
        fights->uncounted++;
    }
}

static void note_striker(struct fights *fights, const struct news *news)
{
    struct fight *fight = news->npc ? fight_of(fights, news->npc) : NULL;
    if (fight && table_find(&fight->npcs, news->npc->id))
        fight_contingent(fight, news->npc)->struck += greater(news->event->amount, LEAST_THREAT);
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

    blows_frame(&fights->blows, world);
    FOR_EACH (const struct news, news, &world->actors.news)
        note_damage(fights, sink, news);
    bool counting = count_is_due(fights, world);
    if (counting)
        count(fights, sink);
    FOR_EACH (const struct news, news, &world->actors.news) {
        if (news->kind == NEWS_KILL)
            note_kill(fights, sink, news->npc);
        else if (news->kind == NEWS_DAMAGE)
            note_striker(fights, news);
        else if (news->kind == NEWS_DEATH)
            note_death(fights, sink, news->player);
    }
    if (counting) {
        settle_bills(fights);
        review_all(fights, sink);
    }
    index_free(&fights->index);
}

void fights_end(struct fights *fights, struct sink *sink)
{
    settle_bills(fights);
    FOR_EACH (struct fight, fight, &fights->open)
        fight_send(fight, sink, fight->deaths ? "died" : "unfinished");
    index_free(&fights->index);
    record_clear(&fights_record, fights);
}
