#include "director/pacing/evidence.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/pacing/learning.h"

/* A fight is over after this long with nobody fighting. */
static const double PAUSE_S = 8;
static const double SAMPLE_MAX_S = 90;
static const double BURST_S = 2;
/* Time in a fight in which no enemy is hurt counts as work only up to this. */
static const double UNBOOKED_MAX_S = 20;
/* The share of the way that one sighting moves an estimate. */
static const double SPEED_SHARE = 0.05, RANGE_SHARE = 0.25, REACH_SHARE = 0.03;
/* Who lands the last blow is mostly luck, so it moves only this much of the credit for a kill. */
static const double KILL_CREDIT = 0.25;
static const double CLOSING_MPS = 0.5;
/* An enemy can hurt from a little further than where it chooses to stand. */
static const double STANDING_MARGIN = 1.1;
/* One that has come this near and never hurt anyone is taken to strike from this share of that. */
static const double HARMLESS_SHARE = 0.8;
/* A known range is stretched this far to explain a hit, before an unknown one is blamed. */
static const double UNSEEN_EXCESS = 1.4;
/* What befalls an NPC this soon after another NPC fought it is not the players' doing alone. */
static const double BESET_S = 3;

static bool is_beset(const struct actors *actors, const struct npc *npc)
{
    return actors->tick->clock_s - npc->beset_s <= BESET_S;
}

static void follow(double *estimate, double seen, double share)
{
    *estimate += (seen - *estimate) * (*estimate > 0 ? share : 1);
}

static void begin_sample(const struct actors *actors, struct player *player)
{
    struct fight_sample *sample = &player->learning.sample;
    if (sample->began_s == 0) {
        sample->began_s = actors->tick->clock_s;
        sample->log_scale_before = player->learning.scale.log_factor;
        sample->offenses_before = player_offenses(actors->rules, player);
    }
    sample->fought_s = actors->tick->clock_s;
}

/* Counts an NPC into the player's fight, once. */
static void meet(const struct actors *actors, struct player *player, struct npc *npc)
{
    begin_sample(actors, player);
    if (npc->met_s >= player->learning.sample.began_s)
        return;
    npc->met_s = actors->tick->clock_s;
    learning_entry(actors->rules, player, npc->archetype)->met +=
        npc->archetype->threat * npc_strength(npc);
}

static double kill_s_of(const struct rules *rules, struct player *player, const struct npc *npc)
{
    return npc_strength(npc) * learning_expected(rules,
                                                 learning_entry(rules, player, npc->archetype),
                                                 npc->archetype, RATE_TOUGHNESS);
}

/* The time that the whole group is expected to need. */
static double group_kill_s(const struct rules *rules, const struct group *group,
                           const struct npc *npc)
{
    double kills_per_s = 0;
    FOR_EACH (struct player, member, &group->members)
        if (member->life == LIFE_ALIVE)
            kills_per_s += 1 / kill_s_of(rules, member, npc);
    return kills_per_s > 0 ? 1 / kills_per_s : 0;
}

/* Nobody is told who hurt an NPC, so each member is credited with what was expected of them. */
static void note_wear(const struct actors *actors, struct npc *npc, struct player *opponent,
                      double worn)
{
    double more = worn - npc->worn;
    if (npc->worn == 0 && worn < 1) {
        double distance_m = vec_distance(npc->location.pos, opponent->location.pos);
        double *reach_m = &opponent->learning.reach_m;
        follow(reach_m, distance_m, distance_m > *reach_m ? RANGE_SHARE : REACH_SHARE);
    }
    npc->worn = worn;
    double expected_s = more * group_kill_s(actors->rules, opponent->group, npc);
    FOR_EACH (struct player, member, &opponent->group->members) {
        if (member->life != LIFE_ALIVE)
            continue;
        begin_sample(actors, member);
        member->learning.sample.worked_s = actors->tick->clock_s;
        learning_entry(actors->rules, member, npc->archetype)->worn_s += expected_s;
        if (is_beset(actors, npc))
            member->learning.sample.helped_size +=
                more * npc_strength(npc) *
                learning_cost(&actors->rules->learning, member, npc->archetype);
    }
}

/* In a game that never says who killed, a kill is the players' if they spent anything on the fight.
 */
static bool is_own_kill(const struct news *kill, const struct group *group)
{
    bool spent = false;
    FOR_EACH (const struct player, member, &group->members) {
        const struct learning *learning = &member->learning;
        if (kill->player || learning->credited)
            return kill->player && kill->player->group == group;
        spent = spent || learning->sample.fired > 0 || member->meters.load > 0;
    }
    return spent;
}

static void credit_kill(const struct actors *actors, const struct news *kill,
                        const struct group *group)
{
    const struct rules *rules = actors->rules;
    bool own = is_own_kill(kill, group) && !is_beset(actors, kill->npc);
    double shared_s = group_kill_s(rules, group, kill->npc);
    FOR_EACH (struct player, member, &group->members) {
        if (member->life != LIFE_ALIVE)
            continue;
        struct fight_sample *sample = &member->learning.sample;
        begin_sample(actors, member);
        *(own ? &sample->beaten_size : &sample->helped_size) +=
            npc_strength(kill->npc) * learning_cost(&rules->learning, member, kill->npc->archetype);
        if (own && kill->player)
            learning_entry(rules, member, kill->npc->archetype)->rates[RATE_TOUGHNESS].expected +=
                KILL_CREDIT *
                ((member == kill->player ? kill_s_of(rules, member, kill->npc) : 0) - shared_s);
    }
}

static bool teaches(const struct npc *npc, const struct player *opponent)
{
    return opponent && opponent->group && opponent->life != LIFE_DEAD &&
           stance_may_attack(npc->stance) && !npc->busy && npc->archetype->threat > 0 &&
           !npc->emitters.count;
}

static void hear_of_kill(const struct actors *actors, const struct news *kill)
{
    struct player *opponent = npc_opponent(kill->npc);
    if (!teaches(kill->npc, opponent))
        return;
    meet(actors, opponent, kill->npc);
    note_wear(actors, kill->npc, opponent, 1);
    credit_kill(actors, kill, opponent->group);
    if (kill->player)
        kill->player->learning.credited = true;
}

static double distance_between(const struct npc *npc, const struct player *player)
{
    return vec_distance(npc->location.pos, player->location.pos);
}

static double strikes_at_m(const struct npc *npc, const struct player *player)
{
    const struct cost *cost = table_find(&player->learning.costs, npc->archetype->entry.name);
    return cost ? cost->strikes_at_m : 0;
}

static bool is_fighter(const struct rules *rules, const struct npc *npc,
                       const struct player *player)
{
    return !npc->stuck && teaches(npc, player) && npc_fights(rules, npc, player);
}

/*
 * A hit that nobody was thought to be near enough for shows that someone strikes from further. It
 * is put down to the one whose range was nearest to explaining it.
 */
static void note_hit(const struct actors *actors, struct player *player)
{
    struct cost *likeliest = NULL;
    double least_excess = NO_BOUND;
    double from_m = 0;
    player->learning.hits++;
    FOR_EACH_FOUND (const struct npc, npc, find_armed_about(actors, player, 0)) {
        if (!is_fighter(actors->rules, npc, player))
            continue;
        struct cost *cost = learning_entry(actors->rules, player, npc->archetype);
        double distance_m = distance_between(npc, player);
        double excess = cost->has_struck ? distance_m / greater(cost->strikes_at_m, 0.1)
                                         : UNSEEN_EXCESS + distance_m / 1000;
        if (excess < least_excess) {
            likeliest = cost;
            least_excess = excess;
            from_m = distance_m;
        }
    }
    if (likeliest && least_excess > 1) {
        likeliest->strikes_at_m =
            greater(from_m, likeliest->has_struck ? 0 : likeliest->strikes_at_m);
        likeliest->has_struck = true;
    }
}

/* Whether either side can hurt the other. Games report combat from further off than that. */
static bool is_at_work(const struct actors *actors, const struct player *player)
{
    if (player->learning.sample.worked_s == actors->tick->clock_s)
        return true;
    if (player->meters.under_attack)
        FOR_EACH_FOUND (const struct npc, npc, find_armed_about(actors, player, 0))
            if (is_fighter(actors->rules, npc, player) &&
                distance_between(npc, player) <=
                    greater(player->learning.reach_m, strikes_at_m(npc, player)))
                return true;
    return false;
}

static void note_spending(const struct actors *actors, const struct group *group)
{
    double step_s = actors->tick->step_s;
    bool at_work = false;
    FOR_EACH (struct player, member, &group->members) {
        if (member->meters.under_attack && member->spending.defensive > 0)
            note_hit(actors, member);
        at_work = at_work || is_at_work(actors, member);
    }
    FOR_EACH (struct player, member, &group->members) {
        struct fight_sample *sample = &member->learning.sample;
        if (member->meters.under_attack || at_work)
            sample->fired += member->spending.offensive;
        if (!at_work || member->life != LIFE_ALIVE)
            continue;
        sample->work_s += step_s;
        sample->unbooked_s = lesser(sample->unbooked_s + step_s, UNBOOKED_MAX_S);
    }
}

struct told_kill {
    const struct news *news;
    size_t place;
};

static int by_npc(const void *first, const void *second)
{
    const struct told_kill *a = first;
    const struct told_kill *b = second;
    int order = strcmp(a->news->npc->id, b->news->npc->id);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

/* The order in which a game lists things must not change what is learned. */
static void hear_of_kills(const struct actors *actors)
{
    struct told_kill *kills =
        arena_take(&actors->tick->scratch, actors->news.count * sizeof *kills);
    size_t count = 0;
    FOR_EACH (const struct news, news, &actors->news)
        if (news->kind == NEWS_KILL)
            kills[count++] = (struct told_kill){news, news_index};
    qsort(kills, count, sizeof *kills, by_npc);
    for (size_t i = 0; i < count; i++)
        hear_of_kill(actors, kills[i].news);
}

void evidence_observe(struct actors *actors)
{
    FOR_EACH (struct npc, npc, &actors->armed) {
        double worn = npc->health > 0 ? 1 - npc->health : 0;
        if (worn > npc->worn && teaches(npc, npc_opponent(npc)))
            note_wear(actors, npc, npc_opponent(npc), worn);
        npc->worn = worn;
    }
    hear_of_kills(actors);
    FOR_EACH (const struct group, group, &actors->live_groups)
        note_spending(actors, group);
}

/* Learns how fast an NPC closes in on a player who stays put, and where it stops. */
static void watch_approach(const struct actors *actors, struct npc *npc)
{
    struct player *player = npc_opponent(npc);
    const struct group *group = player ? player->group : NULL;
    if (!group_is_due(actors->tick, group))
        return;
    double before_m = npc->gap_m;
    double elapsed_s = group_elapsed_s(actors->tick, group);
    bool counts = teaches(npc, player) && npc->presence == NPC_ALIVE && !npc->stuck;
    npc->gap_m = counts ? distance_between(npc, player) : 0;
    if (!counts || before_m == 0 || elapsed_s <= 0 || vec_length(player->velocity) > CLOSING_MPS)
        return;
    struct cost *cost = learning_entry(actors->rules, player, npc->archetype);
    double closing_mps = (before_m - npc->gap_m) / elapsed_s;
    bool fights = npc->alertness == NPC_COMBAT;
    if (closing_mps > CLOSING_MPS) {
        follow(&cost->speed_mps, closing_mps, SPEED_SHARE);
        double bound_m = HARMLESS_SHARE * npc->gap_m;
        if (!cost->has_struck &&
            bound_m < learning_rates(actors->rules, player, npc->archetype).strikes_at_m)
            cost->strikes_at_m = bound_m;
    } else if (closing_mps >= -CLOSING_MPS && fights && !npc->held) {
        double stands_m = STANDING_MARGIN * npc->gap_m;
        if (cost->strikes_at_m < stands_m)
            follow(&cost->strikes_at_m, stands_m, cost->has_struck ? RANGE_SHARE : 1);
        cost->has_struck = true;
    }
}

/* Shares the time at work among the archetypes that were hurt in it. */
static void book_work(struct learning *learning)
{
    double worn_s = 0;
    FOR_EACH (const struct cost, cost, &learning->costs)
        worn_s += cost->worn_s;
    if (worn_s <= 0)
        return;
    FOR_EACH (struct cost, cost, &learning->costs) {
        cost->rates[RATE_TOUGHNESS].expected += cost->worn_s;
        cost->rates[RATE_TOUGHNESS].observed += learning->sample.unbooked_s * cost->worn_s / worn_s;
        cost->worn_s = 0;
    }
    learning->sample.unbooked_s = 0;
}

/* Surprises that come close together add up, so that a burst of small hits counts as one blow. */
static void note_scatter(struct learning *learning, double elapsed_s, double lost, double expected)
{
    double surprise = lost - expected;
    learning->surplus *= exp(-elapsed_s / BURST_S);
    learning->scatter += surprise * (surprise + 2 * learning->surplus);
    learning->surplus += surprise;
    learning->lost += lost;
}

/* Shares a loss among those who are fighting the player, by how harmful each is thought to be. */
static void book_harm(const struct actors *actors, struct player *player,
                      const struct list *fighters, double lost)
{
    const struct rules *rules = actors->rules;
    double elapsed_s = group_elapsed_s(actors->tick, player->group);
    double exposed_s =
        elapsed_s * learning_crowding(&rules->learning, player, (double)fighters->count);
    double harm_per_s = 0;
    FOR_EACH (const struct npc, npc, fighters)
        harm_per_s += npc_strength(npc) * learning_rates(rules, player, npc->archetype).harm_per_s;
    note_scatter(&player->learning, elapsed_s, lost, harm_per_s * exposed_s);
    FOR_EACH (const struct npc, npc, fighters) {
        struct cost *cost = learning_entry(rules, player, npc->archetype);
        double share = npc_strength(npc) *
                       learning_rates(rules, player, npc->archetype).harm_per_s / harm_per_s;
        cost->rates[RATE_HARM].expected +=
            exposed_s * npc_strength(npc) *
            learning_expected(rules, cost, npc->archetype, RATE_HARM);
        cost->rates[RATE_HARM].observed += share * lost;
        cost->exposed_s += exposed_s;
        player->learning.exposed_s += exposed_s;
    }
}

/* A loss with nobody in range is the work of those who have just fallen, or of a shot in flight. */
static void book_late_harm(struct learning *learning, double lost)
{
    double expected = 0;
    FOR_EACH (const struct cost, cost, &learning->costs)
        expected += cost->rates[RATE_HARM].expected;
    FOR_EACH (struct cost, cost, &learning->costs)
        if (expected > 0)
            cost->rates[RATE_HARM].observed += lost * cost->rates[RATE_HARM].expected / expected;
}

static void follow_fight(struct actors *actors, struct player *player)
{
    const struct rules *rules = actors->rules;
    struct fight_sample *sample = &player->learning.sample;
    struct list fighters = {0};
    double size = 0;
    FOR_EACH_FOUND (struct npc, npc, find_armed_about(actors, player, 0)) {
        if (npc->stuck || npc->archetype->threat <= 0 || npc->emitters.count)
            continue;
        bool fights = npc_fights(rules, npc, player) && player->life != LIFE_DEAD;
        if (fights)
            meet(actors, player, npc);
        if (fights && distance_between(npc, player) <= strikes_at_m(npc, player))
            list_push_in(&actors->tick->scratch, &fighters, npc);
        if (fights || npc->sent_player == player || npc->target_player == player)
            size += npc_strength(npc) * learning_cost(&rules->learning, player, npc->archetype);
    }
    double lost = player->meters.lost - sample->lost_before;
    sample->lost_before = player->meters.lost;
    learning_revise(&rules->learning, player);
    if (sample->began_s == 0) {
        *sample = (struct fight_sample){.lost_before = player->meters.lost};
        return;
    }
    if (fighters.count)
        book_harm(actors, player, &fighters, lost);
    else
        book_late_harm(&player->learning, lost);
    book_work(&player->learning);
    learning_revise(&rules->learning, player);
    /* Those who fell before the first decision of the fight were part of it too. */
    sample->peak_size =
        greater(sample->peak_size, sample->peak_size == 0 ? size + sample->beaten_size : size);
    sample->peak_load = greater(sample->peak_load, player->meters.load);
}

static bool is_over(const struct actors *actors, const struct player *player)
{
    const struct fight_sample *sample = &player->learning.sample;
    double clock_s = actors->tick->clock_s;
    return sample->began_s > 0 &&
           (player->dead_s >= sample->began_s || clock_s - sample->fought_s > PAUSE_S ||
            clock_s - sample->began_s > SAMPLE_MAX_S);
}

void evidence_gather(struct actors *actors)
{
    FOR_EACH (struct player, player, &actors->present)
        if (player->group->due && is_over(actors, player))
            learning_close(actors->rules, player,
                           player->dead_s >= player->learning.sample.began_s);
    FOR_EACH (struct npc, npc, &actors->armed)
        watch_approach(actors, npc);
    FOR_EACH (struct player, player, &actors->present)
        if (player->group->due)
            follow_fight(actors, player);
}
