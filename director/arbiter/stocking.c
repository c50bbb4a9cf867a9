#include "director/arbiter/stocking.h"

#include "director/arbiter/placement.h"
#include "director/model/item_ledger.h"
#include "director/model/situation.h"

/* An item does not land on top of the other players, who would take it without meaning to. */
static const double CLEARANCE_M = 3;

struct refusal stocking_place(struct actors *actors, struct scene *scene, struct bid *bid)
{
    const struct item_order *order = &bid->item;
    struct place_request request = {
        .situation = situation_of(actors, scene, bid->group, bid->player),
        .center = bid->zone.center,
        .inner_m = bid->zone.inner_m,
        .outer_m = bid->zone.outer_m,
        .keep_m = lesser(CLEARANCE_M, bid->zone.inner_m),
        .view = VIEW_ANY,
        .prefer = {bid->prefer},
        .way = &order->way,
    };
    request.situation.factors = &bid->factors;
    struct place place;
    struct refusal refusal = placement_find(&request, &place);
    if (refusal.reason)
        return refusal;

    /* Once an item has failed, good ground matters more than the exact spot. */
    const struct spawner_history *history =
        table_find(&bid->group->spawner_histories, bid->claim.spawner);
    if (!history || history->failures == 0)
        place.radius_m = lesser(place.radius_m, order->radius_m);
    bid->result.item = items_place(actors, order->kind, &place, bid->claim.spawner, bid->player);
    return refusal;
}
