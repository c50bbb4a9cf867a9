/* Sensing the items that lie in the world, and who took those that are gone. */
#include "director/model/finder.h"
#include "director/model/item_ledger.h"
#include "director/sense/sense.h"

/* An item that goes missing this near a player, besides a second of their travel, was taken. */
static const double PICKUP_M = 5;

static void sense_item(struct actors *actors, const struct scene *scene,
                       const struct item_report *report)
{
    items_avoid_id(actors, report->id);
    struct item *item = report->unusable
                            ? table_find(&actors->items, report->id)
                            : TABLE_ENSURE(&actors->items, struct item, id, report->id);
    if (!item)
        return;
    if (item->reported) {
        tick_warn(actors->tick, "item twice", "item \"%s\" is listed twice", item->id);
        return;
    }
    item->reported = true;
    if (report->unusable)
        return;
    if (!text_equal(item->name, report->name)) {
        TEXT_SET(item->name, report->name);
        item->kind = entry_find(&actors->rules->items, item->name);
    }
    if (!item->kind && !item_is_ours(item) && actors->rules->items.count)
        tick_warn(actors->tick, arena_format(&actors->tick->scratch, "item %s", item->name),
                  "item \"%s\" is not in the config's items, so it counts for nothing", item->name);
    nav_relocate(&scene->graph, &item->location, report->pos, report->area);
    item->visible = report->visible;
    items_post(actors, item);
}

void sense_items(struct actors *actors, const struct scene *scene, const struct list *reports)
{
    items_forget(actors);
    FOR_EACH (struct item, item, &actors->items)
        item->reported = false;
    FOR_EACH (const struct item_report, report, reports)
        sense_item(actors, scene, report);
}

static struct player *likely_taker(const struct actors *actors, const struct item *item)
{
    struct player *nearest = find_nearest_player(actors, item->location.pos);
    return nearest && locations_within(&nearest->location, &item->location,
                                       PICKUP_M + vec_length(nearest->velocity))
               ? nearest
               : NULL;
}

void sense_pickup(struct actors *actors, struct item *item, struct player *taker)
{
    if (!item_is_live(item))
        return;
    items_post(actors, item);
    items_lose(actors->tick, item);
    item->taken = true;
    struct news *news = sense_news(actors, NEWS_PICKUP, &item->location);
    news->item = item;
    news->player = taker ? taker : likely_taker(actors, item);
}

void sense_missing_items(struct actors *actors)
{
    FOR_EACH (struct item, item, &actors->items) {
        if (item->presence != ITEM_LYING || item->reported)
            continue;
        /* In the first frame of an epoch, what is missing went with the level. */
        bool may_be_taken = actors->tick->begun && item->removed_s == 0;
        if (may_be_taken && likely_taker(actors, item))
            sense_pickup(actors, item, NULL);
        else
            items_lose(actors->tick, item);
    }
}
