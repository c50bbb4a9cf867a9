/* Choosing the item that fits a shortfall. */
#include "director/model/situation.h"
#include "spawners/supply/supply.h"

/* A player who lacks this share of a resource's maximum gets an item even if some goes to waste. */
static const double WELL_SHORT = 0.25;
/* An item that fits half as well as another is a sixteenth as likely. */
static const double FIT_POWER = 4;
static const double LEAST_FIT = 0.01;

struct fitting {
    const struct spawner *spawner;
    const struct stock *stock;
    const struct holding *holding;
    double shortfall;
    struct refusal refusal; /* of the first item that would have helped */
};

static struct refusal check_kind(const struct fitting *fitting, const struct item_kind *kind)
{
    const struct spawner *spawner = fitting->spawner;
    const struct supply *supply = spawner->settings;
    if (gifts_are_capped(fitting->stock->recipient, kind))
        return (struct refusal){"capped", spawner_key(spawner, &kind->entry, "max_per_hour"),
                                "the item has been placed as often as an hour allows"};
    if (stock_use(fitting->stock, kind) < supply->min_use &&
        fitting->shortfall < WELL_SHORT * fitting->holding->max)
        return supply_refusal(spawner, "wasteful", "min_use",
                              "too much of an item would go to waste");
    return (struct refusal){0};
}

static struct offer offer_item(void *context, const char *pick)
{
    struct fitting *fitting = context;
    const struct spawner *spawner = fitting->spawner;
    const struct item_kind *kind = entry_find(&spawner->rules->items, pick);
    double points = item_kind_restores(kind, fitting->holding->resource->entry.name);
    if (points == 0)
        return (struct offer){.veto_key = kind->entry.path};
    struct refusal refusal = check_kind(fitting, kind);
    if (refusal.reason) {
        fitting->refusal = fitting->refusal.reason ? fitting->refusal : refusal;
        return (struct offer){.veto_key = refusal.key};
    }

    struct situation situation = situation_of(
        spawner->actors, spawner->scene, fitting->stock->player->group, fitting->stock->player);
    const char *veto_key = option_score(&situation, &kind->option, pick).veto_key;
    if (veto_key && !fitting->refusal.reason)
        fitting->refusal =
            (struct refusal){"vetoed", veto_key, "the item's conditions do not hold"};

    double fit = lesser(points, fitting->shortfall) / greater(points, fitting->shortfall) *
                 stock_use(fitting->stock, kind);
    struct option *weighted = arena_take(&spawner->tick->scratch, sizeof *weighted);
    *weighted = kind->option;
    weighted->weight *= pow(greater(fit, LEAST_FIT), FIT_POWER);
    return (struct offer){.option = weighted};
}

struct refusal pick_item(const struct spawner *spawner, const struct stock *stock,
                         const struct holding *holding, struct list *factors,
                         struct decision *decision)
{
    const struct supply *supply = spawner->settings;
    struct fitting fitting = {.spawner = spawner,
                              .stock = stock,
                              .holding = holding,
                              .shortfall = stock_shortfall(stock, holding, OUTLOOK_ALL)};
    struct chooser chooser = {
        situation_of(spawner->actors, spawner->scene, stock->player->group, stock->player),
        offer_item, &fitting};
    chooser.situation.factors = factors;
    *decision = reasoner_choose(&chooser, supply->roster);
    if (decision->made)
        return (struct refusal){0};
    if (fitting.refusal.reason)
        return fitting.refusal;
    return (struct refusal){"vetoed", decision->veto_key, "the roster's conditions do not hold"};
}
