#include "director/model/item_ledger.h"

#include "director/model/failure_streak.h"
#include "director/model/finder.h"
#include "director/model/spawn_ledger.h"
#include "director/model/view.h"

enum { REMEMBERED_MAX = 128 };
/* These hold whatever the clock does. */
enum { LAPSED_MAX = 4096, PENDING_MAX = 4096 };

static const char ID_PREFIX[] = "di";
/* Long enough for a driver to reach an item, or for a player to step into a house and out again. */
static const double LEFT_BEHIND_S = 10;

static struct command *command_item(struct actors *actors, enum command_type type,
                                    const struct item *item)
{
    struct command *command = outbox_add(
        &actors->outbox, type, actors->tick->time_s + actors->rules->timing.command_life_s);
    TEXT_SET(command->item, item->id);
    return command;
}

struct item *items_place(struct actors *actors, const struct item_kind *kind,
                         const struct place *place, const char *spawner,
                         const struct player *player)
{
    char id[WORD_SIZE];
    do
        TEXT_FORMAT(id, "%s%lld", ID_PREFIX, (long long)++actors->items_made);
    while (table_find(&actors->items, id));
    struct item *item = TABLE_ENSURE(&actors->items, struct item, id, id);
    TEXT_SET(item->name, kind->entry.name);
    TEXT_SET(item->spawner, spawner);
    TEXT_SET(item->meant_for, player->id);
    item->kind = kind;
    item->location = place->location;
    item->presence = ITEM_PENDING;
    item->changed_s = item->placed_s = item->near_s = actors->tick->clock_s;

    finder_add_item(actors, item);

    struct command *command = command_item(actors, COMMAND_PLACE_ITEM, item);
    TEXT_SET(command->name, item->name);
    TEXT_SET(command->player, player->id);
    TEXT_SET(command->area, place->location.area);
    command->has_pos = true;
    command->pos = place->location.pos;
    command->radius_m = place->radius_m;
    item->command = command->id;
    item->expires_s = command->expires_s;
    return item;
}

/* How the item's spawner has fared with the group that it was for; NULL if they have left. */
static struct spawner_history *history_of(const struct actors *actors, const struct item *item)
{
    const struct player *player = table_find(&actors->players, item->meant_for);
    return player && player->present && player->group ? group_history(player->group, item->spawner)
                                                      : NULL;
}

void items_post(struct actors *actors, struct item *item)
{
    if (item->presence == ITEM_LYING)
        return;
    struct spawner_history *history =
        item->presence == ITEM_PENDING ? history_of(actors, item) : NULL;
    if (history)
        history->failures = 0;
    if (item->presence == ITEM_PENDING)
        streaks_note_success(actors, item->spawner);
    item->presence = ITEM_LYING;
    item->taken = false;
    item->changed_s = actors->tick->clock_s;
}

void items_lose(const struct tick *tick, struct item *item)
{
    item->presence = ITEM_GONE;
    item->changed_s = tick->clock_s;
}

void items_fail(struct actors *actors, struct scene *scene, struct item *item, const char *reason)
{
    if (item->presence != ITEM_PENDING)
        return;
    struct spawner_history *history = history_of(actors, item);
    if (history)
        ledger_back_off(actors, history, item->placed_s, reason ? reason : "failed");
    streaks_note_failure(actors, item->spawner, reason);
    place_memory_note_failure(&scene->places, &item->location, reason, actors->tick->clock_s);
    outbox_recall(&actors->outbox, item->command);
    item->presence = ITEM_FAILED;
    item->changed_s = actors->tick->clock_s;
}

void items_fail_command(struct actors *actors, struct scene *scene, int64_t command,
                        const char *reason)
{
    FOR_EACH_FOUND (struct item, item, find_items_commanded(actors, command))
        if (item->command == command)
            items_fail(actors, scene, item, reason);
}

void items_expire(struct actors *actors, struct scene *scene)
{
    double overdue_s = actors->tick->time_s - actors->rules->retry.report_s;
    size_t pending = 0;
    FOR_EACH (struct item, item, &actors->items) {
        if (item->presence != ITEM_PENDING ||
            (++pending <= PENDING_MAX && item->expires_s >= overdue_s))
            continue;
        items_fail(actors, scene, item, "expired before the game reported it");
        items_lose(actors->tick, item); /* the game may have placed it all the same */
        tick_warn(actors->tick, "items unreported",
                  "item \"%s\" was never reported; list each item in the frame's items, or send "
                  "spawn_failed",
                  item->id);
    }
}

bool items_remove_unseen(struct actors *actors, struct item *item)
{
    double now_s = actors->tick->clock_s;
    if (!item_is_ours(item) || item->presence != ITEM_LYING ||
        now_s - item->removed_s <= 2 * actors->rules->timing.command_life_s || item->visible ||
        view_shows_spot(actors, &item->location))
        return false;
    command_item(actors, COMMAND_REMOVE_ITEM, item);
    item->removed_s = now_s;
    return true;
}

static bool is_near_a_player(const struct actors *actors, const struct item *item)
{
    FOR_EACH_FOUND (
        const struct player, player,
        find_players_near(actors, item->location.pos, actors->rules->placement.despawn_distance_m))
        if (locations_within(&player->location, &item->location,
                             actors->rules->placement.despawn_distance_m))
            return true;
    return false;
}

void items_tidy(struct actors *actors)
{
    FOR_EACH (struct item, item, &actors->items) {
        if (!item_is_ours(item) || item->presence != ITEM_LYING)
            continue;
        if (!actors->present.count || is_near_a_player(actors, item))
            item->near_s = actors->tick->clock_s;
        bool is_left_behind = actors->tick->clock_s - item->near_s > LEFT_BEHIND_S;
        if (is_left_behind || !item->kind || item->removed_s > 0)
            items_remove_unseen(actors, item);
    }
}

void items_restart(const struct actors *actors)
{
    FOR_EACH (struct item, item, &actors->items) {
        if (item->presence == ITEM_PENDING)
            items_lose(actors->tick, item);
        item->command = 0;
        item->removed_s = 0;
    }
}

void items_avoid_id(struct actors *actors, const char *id)
{
    int64_t number = ledger_id_number(id, ID_PREFIX);
    if (number > actors->items_made)
        actors->items_made = number;
}

void items_forget(struct actors *actors)
{
    size_t remembered = 0;
    FOR_EACH (const struct item, item, &actors->items)
        remembered += !item_is_live(item) && item_is_ours(item);
    /* Past the bound, only those that went since the last decision are kept, for it to hear of. */
    double oldest_s = actors->tick->decided_s;
    FOR_EACH (const struct group, group, &actors->live_groups)
        oldest_s = lesser(oldest_s, group_decided_s(actors->tick, group));
    if (remembered <= REMEMBERED_MAX)
        oldest_s = lesser(oldest_s, actors->tick->clock_s - actors->rules->retry.remember_s);
    else if (remembered > LAPSED_MAX)
        oldest_s = INFINITY;

    size_t kept = 0;
    FOR_EACH (struct item, item, &actors->items) {
        if (item_is_live(item) || (item_is_ours(item) && item->changed_s >= oldest_s))
            actors->items.items[kept++] = item;
        else
            record_free(&item_record, item);
    }
    actors->items.count = kept;
}
