/* What has been placed for a player, and whether they found it. */
#include <stdlib.h>

#include "director/model/finder.h"
#include "director/model/item_ledger.h"
#include "spawners/supply/supply.h"

enum { DOUBLINGS_MAX = 20 };

static const double HOUR_S = 3600;
/* With these steps, items settle at the distance where about one in eleven is missed. */
static const double FOUND_STEP = 0.05, MISSED_STEP = 0.5;
/* The wait after a miss doubles with each further one, from the first figure up to the second. */
static const struct span WAIT_ON_FOOT_S = {0.25, 45}, WAIT_AT_SPEED_S = {10, 600};

void gifts_add(const struct spawner *spawner, const struct player *player, const struct item *item)
{
    struct gift *gift = list_add_bounded(&supply_recipient(spawner, player)->gifts, sizeof *gift,
                                         ITEMS_PER_HOUR_MAX);
    TEXT_SET(gift->item, item->id);
    TEXT_SET(gift->name, item->name);
    gift->placed_s = item->placed_s;
    gift->at_speed = course_is_fast(spawner, player);
}

static void note_found(struct habit *habit)
{
    *habit = (struct habit){.keenness = lesser(1, habit->keenness + FOUND_STEP)};
}

static void note_missed(struct habit *habit, struct span wait_s, double now_s)
{
    habit->keenness = greater(-1, habit->keenness - MISSED_STEP);
    habit->ready_s = now_s + lesser(wait_s.low * exp2(habit->misses), wait_s.high);
    habit->misses += habit->misses < DOUBLINGS_MAX;
}

/* The item no longer counts for the player. If they died before they reached it, that is no miss.
 */
static void learn_from(const struct stock *stock, const struct gift *gift, const struct item *item,
                       double now_s)
{
    struct habit *habit = gift->at_speed ? &stock->recipient->at_speed : &stock->recipient->on_foot;
    if (item->taken)
        note_found(habit);
    else if (item->presence == ITEM_LYING && stock->player->dead_s < gift->placed_s)
        note_missed(habit, gift->at_speed ? WAIT_AT_SPEED_S : WAIT_ON_FOOT_S, now_s);
}

/* Returns whether the gift is still worth remembering. */
static bool review(const struct spawner *spawner, const struct stock *stock, struct gift *gift)
{
    double now_s = spawner->tick->clock_s;
    const struct item *item = table_find(&spawner->actors->items, gift->item);
    if (item && item->presence == ITEM_FAILED)
        return false;
    if (item && !gift->settled) {
        if (stock_counts_on(spawner, stock, item))
            return true;
        learn_from(stock, gift, item, now_s);
    }
    gift->settled = true;
    const struct item_kind *kind = entry_find(&spawner->rules->items, gift->name);
    return kind && kind->max_per_hour < ITEMS_PER_HOUR_MAX && now_s - gift->placed_s <= HOUR_S;
}

void gifts_review(const struct spawner *spawner, const struct stock *stock)
{
    struct list *gifts = &stock->recipient->gifts;
    for (size_t i = gifts->count; i-- > 0;)
        if (!review(spawner, stock, gifts->items[i]))
            free(list_take(gifts, i));
}

void gifts_skip_time(const struct spawner *spawner)
{
    const struct supply_state *state = spawner->state;
    double skipped_s = spawner->tick->skipped_s;
    FOR_EACH (struct recipient, recipient, &state->recipients) {
        recipient->on_foot.ready_s -= skipped_s;
        recipient->at_speed.ready_s -= skipped_s;
        FOR_EACH (struct gift, gift, &recipient->gifts)
            gift->placed_s -= skipped_s;
    }
}

bool gifts_are_capped(const struct recipient *recipient, const struct item_kind *kind)
{
    int count = 0;
    FOR_EACH (const struct gift, gift, &recipient->gifts)
        count += text_equal(gift->name, kind->entry.name);
    return count >= kind->max_per_hour;
}

static bool is_live_for(const struct item *item, const struct player *player)
{
    return item_is_live(item) && text_equal(item->meant_for, player->id);
}

bool gifts_make_room(const struct spawner *spawner, const struct stock *stock)
{
    const struct supply *supply = spawner->settings;
    int count = 0;
    FOR_EACH_FOUND (const struct item, item, find_items_for(spawner->actors, stock->player))
        count += is_live_for(item, stock->player);
    if (count < supply->max_lying)
        return true;
    FOR_EACH_FOUND (struct item, item, find_items_for(spawner->actors, stock->player))
        if (is_live_for(item, stock->player) && !stock_counts_on(spawner, stock, item))
            items_remove_unseen(spawner->actors, item);
    return false;
}
