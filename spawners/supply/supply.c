/* The supply spawner: places items where they will be found, so that players afford the story. */
#include "spawners/supply/supply.h"

#include <stdlib.h>

/* When no place is found for one member, the others have their turn for this long. */
static const double TURN_S = 2;

/* One member's lack of one resource. */
struct want {
    const struct stock *stock;
    const struct holding *holding;
    double depth;
};

static void describe(const void *settings, struct catalog *catalog, struct arena *arena)
{
    const struct supply *supply = settings;
    choice_picks(supply->roster, arena, &catalog->supplies);
}

static void bind(const struct spawner *spawner)
{
    struct supply_state *state = spawner->state;
    if (!spawner->settings)
        record_clear(&supply_record, state);
    FOR_EACH (struct recipient, recipient, &state->recipients)
        for (size_t i = recipient->trends.count; i-- > 0;)
            if (!entry_find(&spawner->rules->resources, recipient->trends.items[i]))
                free(list_take(&recipient->trends, i));
}

static void observe(const struct spawner *spawner)
{
    if (spawner->tick->skipped_s > 0)
        gifts_skip_time(spawner);
    trends_hear_of_pickups(spawner);
    FOR_EACH (const struct player, player, &spawner->actors->present) {
        trends_observe(spawner, player);
        course_observe(spawner, player);
    }
    struct supply_state *state = spawner->state;
    table_keep_among(&state->recipients, &recipient_record, &spawner->actors->players);
}

static bool is_supplied(const struct rules *rules, const struct holding *holding)
{
    FOR_EACH (const char, name, &rules->catalog.supplies)
        if (item_kind_restores(entry_find(&rules->items, name), holding->resource->entry.name) > 0)
            return true;
    return false;
}

/* Those that an item could meet, if nothing else were on its way; the deepest first. */
static struct list list_wants(const struct spawner *spawner, const struct list *stocks)
{
    struct arena *scratch = &spawner->tick->scratch;
    struct list wants = {0};
    FOR_EACH (const struct stock, stock, stocks) {
        FOR_EACH (const struct holding, holding, &stock->holdings) {
            if (stock->player->life == LIFE_DEAD || !is_supplied(spawner->rules, holding) ||
                stock_shortfall(stock, holding, OUTLOOK_IN_HAND) == 0)
                continue;
            struct want *want = arena_take(scratch, sizeof *want);
            *want = (struct want){stock, holding, stock_depth(stock, holding)};
            list_push_in(scratch, &wants, want);
            size_t at = wants.count - 1;
            for (; at > 0 && ((struct want *)wants.items[at - 1])->depth < want->depth; at--)
                wants.items[at] = wants.items[at - 1];
            wants.items[at] = want;
        }
    }
    return wants;
}

static bool is_dire(const struct spawner *spawner, const struct want *want)
{
    const struct supply *supply = spawner->settings;
    return 1 - want->depth < supply->dire;
}

static struct refusal check_need(const struct spawner *spawner, const struct want *want)
{
    const struct supply *supply = spawner->settings;
    if (stock_shortfall(want->stock, want->holding, OUTLOOK_RETURNING) == 0)
        return supply_refusal(spawner, "regenerates", "regeneration_s",
                              "enough is coming back by itself");
    if (want->depth == 0)
        return supply_refusal(spawner, "lying", "reach_m", "enough is lying within reach");
    if (supply->regeneration_s > 0 &&
        trend_is_unclear(spawner->tick, want->holding->trend, is_dire(spawner, want)))
        return supply_refusal(spawner, "watching", "regeneration_s",
                              "it may yet come back by itself");
    return (struct refusal){0};
}

static struct refusal check_moment(const struct spawner *spawner, const struct want *want)
{
    const struct player *player = want->stock->player;
    const struct group *group = player->group;
    bool is_lull =
        group->census.fighters == 0 && (group->phase->rest || group->census.attackers == 0);
    if (!is_lull && !is_dire(spawner, want))
        return supply_refusal(spawner, "fight", "dire", "that can wait until the fight is over");
    if (player->life == LIFE_DOWNED || player_has_tag(player, "airborne"))
        return (struct refusal){"no_target",
                                rules_spawner(spawner->rules, spawner->name)->entry.path,
                                "the game reports them downed or airborne"};
    if (spawner->tick->clock_s < course_habit(spawner, want->stock)->ready_s)
        return supply_refusal(spawner, "missed", "distance_m", "they passed the last items by");
    if (spawner->tick->clock_s < want->stock->recipient->turn_s)
        return supply_refusal(spawner, "waiting", "reach_m",
                              "there was no place for an item just now");
    return (struct refusal){0};
}

static struct refusal await_course(const struct spawner *spawner, const struct want *want)
{
    const struct supply *supply = spawner->settings;
    struct recipient *recipient = want->stock->recipient;
    if (recipient->wanted_s < group_decided_s(spawner->tick, want->stock->player->group))
        recipient->wanting_s = spawner->tick->clock_s;
    recipient->wanted_s = spawner->tick->clock_s;
    if (is_dire(spawner, want) || course_is_steady(want->stock) ||
        spawner->tick->clock_s - recipient->wanting_s >= supply->patience_s)
        return (struct refusal){0};
    return supply_refusal(spawner, "waiting", "patience_s", "it is not clear where they are going");
}

/* A NULL reason means that a bid is made. */
static struct refusal bid_for(const struct spawner *spawner, const struct want *want,
                              struct list *factors)
{
    const struct supply *supply = spawner->settings;
    struct player *player = want->stock->player;
    struct decision decision;
    struct refusal why = check_need(spawner, want);
    if (!why.reason)
        why = spawner_may_act(spawner, player->group, player);
    if (!why.reason)
        why = check_moment(spawner, want);
    if (!why.reason)
        why = pick_item(spawner, want->stock, want->holding, factors, &decision);
    if (!why.reason && !gifts_make_room(spawner, want->stock))
        why = supply_refusal(spawner, "full", "max_lying", "too many items lie about already");
    if (!why.reason)
        why = await_course(spawner, want);
    if (why.reason)
        return why;

    struct bid *bid = spawner_bid(spawner, BID_SUPPLY, player->group, "supply", decision.pick,
                                  supply->roster->entry.path);
    bid->player = player;
    bid->item.kind = entry_find(&spawner->rules->items, decision.pick);
    bid->chosen = decision;
    bid->factors = *factors;
    course_aim(spawner, want->stock, is_dire(spawner, want), bid);
    return why;
}

static void abstain(const struct spawner *spawner, const struct want *want, struct refusal why,
                    const struct list *factors)
{
    const struct player *player = want->stock->player;
    const char *resource = want->holding->resource->entry.name;
    why.message = arena_format(&spawner->tick->scratch, "%s is short of %s, but %s", player->id,
                               resource, why.message);
    spawner_abstain_with(spawner, player->group, resource, why, factors);
}

/* A group gets at most one item at a decision: for the deepest want that can be met now. */
static void supply_group(const struct spawner *spawner, const struct group *group)
{
    struct list stocks = stock_take(spawner, group);
    FOR_EACH (const struct stock, stock, &stocks)
        gifts_review(spawner, stock);
    struct list wants = list_wants(spawner, &stocks);
    if (!wants.count)
        spawner_abstain(spawner, group, NULL,
                        supply_refusal(spawner, "stocked", "stock",
                                       "nobody is short of anything that the roster restores"));
    FOR_EACH (const struct want, want, &wants) {
        struct list factors = {0};
        struct refusal why = bid_for(spawner, want, &factors);
        if (!why.reason)
            return;
        abstain(spawner, want, why, &factors);
    }
}

static void bid(const struct spawner *spawner)
{
    FOR_EACH (const struct group, group, &spawner->actors->due_groups)
        supply_group(spawner, group);
}

static void settle(const struct spawner *spawner, const struct bid *settled)
{
    struct recipient *recipient = supply_recipient(spawner, settled->player);
    if (!bid_granted(settled)) {
        recipient->turn_s = spawner->tick->clock_s + TURN_S;
        return;
    }
    gifts_add(spawner, settled->player, settled->result.item);
}

const struct spawner_kind supply_spawner = {
    .name = "supply",
    .help =
        "Places items where the players will find them, so that they can afford the next fight.",
    .schema = &supply_schema,
    .record = &supply_record,
    .describe = describe,
    .bind = bind,
    .observe = observe,
    .bid = bid,
    .settle = settle,
};
