#include "sim/items.h"

#include <stdlib.h>

#include "sim/sim.h"

static const double REACH_M = 1;

struct sim_item {
    char id[ID_SIZE];
    const struct item_kind *kind;
    struct vec pos;
    bool seen; /* by any of the party, at some time */
};

void supply_tally_add(struct supply_tally *sum, const struct supply_tally *part)
{
    sum->placed += part->placed;
    sum->picked_up += part->picked_up;
    sum->points_placed += part->points_placed;
    sum->points_gained += part->points_gained;
    sum->unarmed_s += part->unarmed_s;
}

void sim_item_place(struct sim *sim, const struct command *command)
{
    const struct item_kind *kind = entry_find(&sim->rules->items, command->name);
    struct vec pos = command->pos;
    if (!kind || !sim_can_stand(sim, &pos, command->radius_m)) {
        struct event *event = sim_event(sim, EVENT_SPAWN_FAILED, NULL);
        event->item = arena_text(&sim->passing, command->item);
        event->reason = kind ? "no ground" : "unknown item";
        return;
    }
    struct sim_item *item = list_add(&sim->items, sizeof *item);
    TEXT_SET(item->id, command->item);
    item->kind = kind;
    item->pos = pos;
    sim->supplies.placed++;
    FOR_EACH (const struct config_value, restored, &kind->restores)
        sim->supplies.points_placed += restored->number;
}

void sim_item_remove(struct sim *sim, const char *id)
{
    for (size_t i = sim->items.count; i-- > 0;)
        if (text_equal(((const struct sim_item *)sim->items.items[i])->id, id))
            free(list_take(&sim->items, i));
}

void sim_items_report(struct sim *sim, struct frame *frame)
{
    FOR_EACH (const struct sim_item, item, &sim->items) {
        struct item_report *report = arena_take(&sim->passing, sizeof *report);
        report->id = arena_text(&sim->passing, item->id);
        report->name = item->kind->entry.name;
        report->pos = item->pos;
        report->visible = sim_is_watched(sim, item->pos);
        list_push_in(&sim->passing, &frame->items, report);
    }
}

/* The lowest share that the player has of anything that it restores; 1 if it is out of sight. */
static double share_held(const struct sim *sim, const struct sim_player *player,
                         const struct sim_item *item)
{
    double lowest = 1;
    if (player->dead || !item->seen ||
        !vec_within(player->pos, item->pos, sim->setup.params->player.item_notice_m))
        return lowest;
    FOR_EACH (const struct resource, resource, &sim->rules->resources)
        if (item_kind_restores(item->kind, resource->entry.name) > 0)
            lowest = lesser(lowest, player->levels[resource_index] / resource->max);
    return lowest;
}

/* A player leaves an item to a companion who needs it more. */
static bool wants(const struct sim *sim, const struct sim_player *player,
                  const struct sim_item *item)
{
    double held = share_held(sim, player, item);
    if (held >= sim->setup.params->player.needs_item_below)
        return false;
    for (int i = 0; i < sim->setup.players; i++)
        if (share_held(sim, &sim->players[i], item) < held)
            return false;
    return true;
}

static void pick_up(struct sim *sim, struct sim_player *player, struct sim_item *item)
{
    FOR_EACH (const struct resource, resource, &sim->rules->resources) {
        double *level = &player->levels[resource_index];
        double gained =
            lesser(item_kind_restores(item->kind, resource->entry.name), resource->max - *level);
        *level += gained;
        sim->supplies.points_gained += gained;
    }
    sim->supplies.picked_up++;
    struct event *event = sim_event(sim, EVENT_PICKED_UP, player);
    event->item = arena_text(&sim->passing, item->id);
    event->name = item->kind->entry.name;
    free(list_remove(&sim->items, item));
}

static void look_for_items(const struct sim *sim)
{
    for (const struct sim_player *player = sim->players; player < sim->players + sim->setup.players;
         player++)
        FOR_EACH (struct sim_item, item, &sim->items)
            item->seen = item->seen || (vec_within(player->pos, item->pos,
                                                   sim->setup.params->player.item_notice_m) &&
                                        sim_can_see(sim, player->pos, item->pos));
}

bool sim_item_fetch(struct sim *sim, struct sim_player *player, double step_s)
{
    look_for_items(sim);
    struct sim_item *nearest = NULL;
    FOR_EACH (struct sim_item, item, &sim->items)
        if (wants(sim, player, item) && (!nearest || vec_distance(player->pos, item->pos) <
                                                         vec_distance(player->pos, nearest->pos)))
            nearest = item;
    if (!nearest || sim->trip.travel == TRAVEL_FLYING)
        return false;
    sim->trip.travel = TRAVEL_ON_FOOT;
    if (!vec_within(player->pos, nearest->pos, REACH_M))
        player->facing = vec_unit(vec_sub(nearest->pos, player->pos));
    if (sim_player_walk(sim, player, nearest->pos, sim->setup.params->player.walk_mps * step_s,
                        REACH_M))
        pick_up(sim, player, nearest);
    return true;
}
