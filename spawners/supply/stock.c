/* What each member of a group has, what they need, and what they can find lying about. */
#include "director/model/finder.h"
#include "spawners/supply/supply.h"

/* A player who walks this many times reach_m among items, and takes none, is not going to. */
static const double DOUBT_REACHES = 2.5;

static double wanted_share(const struct spawner *spawner, const struct player *player,
                           const struct resource *resource)
{
    const struct supply *supply = spawner->settings;
    double need =
        resource->kind == RESOURCE_DEFENSIVE ? player->need.defensive : player->need.offensive;
    /* A share of 0 is for the arbiter to refuse, so that the verdict names the phase. */
    double share = phase_share(player->group->phase, spawner->name);
    return lesser(1, clamp(need, supply->stock.low, supply->stock.high) * (share > 0 ? share : 1));
}

static struct stock *open_stock(const struct spawner *spawner, struct player *player)
{
    struct arena *scratch = &spawner->tick->scratch;
    struct stock *stock = arena_take(scratch, sizeof *stock);
    *stock = (struct stock){.player = player, .recipient = supply_recipient(spawner, player)};
    FOR_EACH (const struct resource, resource, &spawner->rules->resources) {
        const struct resource_level *level = table_find(&player->resources, resource->entry.name);
        struct trend *trend = table_find(&stock->recipient->trends, resource->entry.name);
        if (!trend || !level || !level->has_level || level->max <= 0)
            continue;
        struct holding *holding = arena_take(scratch, sizeof *holding);
        *holding = (struct holding){
            .resource = resource,
            .trend = trend,
            .level = clamp(level->level, 0, level->max),
            .max = level->max,
            .wanted = wanted_share(spawner, player, resource) * level->max,
            .returning = trend_returning(spawner, trend, level->max),
        };
        list_push_in(scratch, &stock->holdings, holding);
    }
    return stock;
}

static double expected(const struct holding *holding, enum outlook outlook)
{
    double points = holding->level + (outlook >= OUTLOOK_RETURNING ? holding->returning : 0) +
                    (outlook == OUTLOOK_ALL ? holding->lying : 0);
    return lesser(points, holding->max);
}

/* A shield stands in for health, but rockets are no help to a rifle. */
static bool are_pooled(const struct holding *a, const struct holding *b)
{
    return a == b ||
           (a->resource->kind == RESOURCE_DEFENSIVE && b->resource->kind == RESOURCE_DEFENSIVE);
}

double stock_shortfall(const struct stock *stock, const struct holding *holding,
                       enum outlook outlook)
{
    double shortfall = 0;
    FOR_EACH (const struct holding, other, &stock->holdings)
        if (are_pooled(holding, other))
            shortfall += other->wanted - expected(other, outlook);
    return clamp(shortfall, 0, holding->max - expected(holding, outlook));
}

double stock_depth(const struct stock *stock, const struct holding *holding)
{
    if (stock_shortfall(stock, holding, OUTLOOK_ALL) == 0)
        return 0;
    double wanted = 0;
    double held = 0;
    FOR_EACH (const struct holding, other, &stock->holdings) {
        if (are_pooled(holding, other)) {
            wanted += other->wanted;
            held += expected(other, OUTLOOK_ALL);
        }
    }
    return 1 - held / wanted;
}

static double points_for(const struct holding *holding, const struct item_kind *kind)
{
    return item_kind_restores(kind, holding->resource->entry.name);
}

double stock_use(const struct stock *stock, const struct item_kind *kind)
{
    double given = 0;
    double used = 0;
    FOR_EACH (const struct holding, holding, &stock->holdings) {
        double points = points_for(holding, kind);
        given += points / holding->max;
        used += lesser(points, holding->max - expected(holding, OUTLOOK_ALL)) / holding->max;
    }
    return given > 0 ? used / given : 0;
}

bool stock_counts_on(const struct spawner *spawner, const struct stock *stock,
                     const struct item *item)
{
    if (!item->kind || !item_is_live(item) || item->removed_s > 0)
        return false;
    if (item->presence == ITEM_PENDING && text_equal(item->meant_for, stock->player->id))
        return true;
    if (!course_reaches(spawner, stock, item))
        return false;
    FOR_EACH (const struct holding, holding, &stock->holdings)
        if (points_for(holding, item->kind) > 0 && item->placed_s < holding->trend->doubted_s)
            return false;
    return true;
}

/* The deepest of the member's shortfalls that the item would ease; 0 if there is none. */
static double claim_on(const struct spawner *spawner, const struct stock *stock,
                       const struct item *item)
{
    if (stock->player->life == LIFE_DEAD || !stock_counts_on(spawner, stock, item))
        return 0;
    double deepest = 0;
    FOR_EACH (const struct holding, holding, &stock->holdings)
        if (points_for(holding, item->kind) > 0)
            deepest = greater(deepest, stock_depth(stock, holding));
    return deepest;
}

/* An item counts for one member only: the one it is meant for, or else the one who lacks most. */
static void allot(const struct spawner *spawner, const struct list *stocks, const struct item *item)
{
    const struct stock *taker = NULL;
    double best = 0;
    FOR_EACH (const struct stock, stock, stocks) {
        double claim = claim_on(spawner, stock, item);
        if (claim > 0 && text_equal(item->meant_for, stock->player->id))
            claim += 1;
        if (claim > best) {
            best = claim;
            taker = stock;
        }
    }
    if (taker)
        FOR_EACH (struct holding, holding, &taker->holdings)
            holding->lying += points_for(holding, item->kind);
}

/* What lies near may be behind a wall, or the player may take only what is right in their way. */
static void note_walking_past(const struct spawner *spawner, const struct stock *stock)
{
    const struct supply *supply = spawner->settings;
    bool is_free = stock->player->group->census.fighters == 0;
    FOR_EACH (const struct holding, holding, &stock->holdings) {
        struct trend *trend = holding->trend;
        if (holding->lying == 0)
            trend->unserved_m = 0;
        else if (is_free)
            trend->unserved_m += lesser(vec_length(stock->player->velocity),
                                        spawner->rules->placement.memory.walk_speed_mps) *
                                 group_elapsed_s(spawner->tick, stock->player->group);
        if (trend->unserved_m > DOUBT_REACHES * supply->reach_m) {
            trend->doubted_s = spawner->tick->clock_s;
            trend->unserved_m = 0;
        }
    }
}

struct list stock_take(const struct spawner *spawner, const struct group *group)
{
    struct list stocks = {0};
    double reach_m = 0;
    FOR_EACH (struct player, member, &group->members) {
        list_push_in(&spawner->tick->scratch, &stocks, open_stock(spawner, member));
        reach_m = greater(reach_m, course_reach_m(spawner, member));
    }
    struct lookup items = find_items_about(spawner->actors, group, reach_m);
    FOR_EACH_FOUND (const struct item, item, items)
        if (item_is_ours(item))
            allot(spawner, &stocks, item);
    FOR_EACH_FOUND (const struct item, item, items)
        if (!item_is_ours(item))
            allot(spawner, &stocks, item);
    FOR_EACH (const struct stock, stock, &stocks)
        note_walking_past(spawner, stock);
    return stocks;
}
