/* Sensing an event. */
#include <stdlib.h>

#include "director/sense/sense.h"

enum { EVENT_TIMES_MAX = 128 };

static void note_event_time(const struct world *world, struct list *event_times, const char *name)
{
    if (event_times->count >= EVENT_TIMES_MAX && !table_find(event_times, name)) {
        size_t oldest = 0;
        FOR_EACH (const struct event_time, event_time, event_times)
            if (event_time->at_s < ((const struct event_time *)event_times->items[oldest])->at_s)
                oldest = event_time_index;
        free(list_take(event_times, oldest));
    }
    TABLE_ENSURE(event_times, struct event_time, name, name)->at_s = world->clock_s;
}

static void sense_damage(struct world *world, struct player *player, const struct event *event)
{
    static const char *const no_enemy[] = {"self", "friendly", "environment", NULL};
    if (!event->source)
        return;
    struct news *news = sense_news(world, NEWS_DAMAGE, &player->location);
    news->player = player;
    news->event = event;
    if (text_index(no_enemy, event->source) < 0) {
        news->npc = table_find(&world->npcs, event->source);
        player->spending.blamed |= news->npc && news->npc->stance != STANCE_NEUTRAL;
        return;
    }
    player->excused += greater(0, event->amount);
    player->excused_s = world->clock_s;
}

static void sense_door(struct world *world, const struct event *event)
{
    if (world->doors.count >= DOORS_MAX && !table_find(&world->doors, event->name)) {
        world_notice(world, "doors", "more than %d doors; \"%s\" is ignored", DOORS_MAX,
                     event->name);
        return;
    }
    TABLE_ENSURE(&world->doors, struct door, name, event->name)->open = event->open;
    nav_set_doors(&world->graph, &world->doors);
}

static void sense_happening(struct world *world, const struct event *event, struct player *player,
                            struct npc *witness)
{
    const struct player *nearest = player ? player : world_nearest_player(world, event->pos);
    struct location location = nearest ? nearest->location : (struct location){0};
    if (event->has_pos)
        location = event->area ? nav_locate(&world->graph, event->pos, event->area)
                               : nav_locate_beside(&world->graph, event->pos, &location);
    struct news *news =
        sense_news(world, event->type == EVENT_CRIME ? NEWS_CRIME : NEWS_INCIDENT, &location);
    news->event = event;
    news->player = player;
    news->npc = witness;
}

static void sense_about_player(struct world *world, const struct event *event,
                               struct player *player, struct npc *npc)
{
    if (event->type == EVENT_CRIME) {
        sense_happening(world, event, player, npc);
    } else if (event->type == EVENT_DAMAGE) {
        sense_damage(world, player, event);
    } else {
        /* Levels that still read as alive are from after the respawn. */
        if (player->life != LIFE_DEAD && player->defenses > 0)
            player->spending = (struct spending){0};
        sense_death(world, player);
    }
}

static void dispatch(struct world *world, const struct event *event, struct player *player,
                     struct npc *npc)
{
    switch (event->type) {
    case EVENT_CRIME:
    case EVENT_DAMAGE:
    case EVENT_PLAYER_DIED:
        if (player)
            sense_about_player(world, event, player, npc);
        break;
    case EVENT_KILLED:
        if (npc)
            sense_kill(world, npc, player);
        break;
    case EVENT_SPAWN_FAILED:
        if (npc)
            ledger_fail(world, npc, event->reason);
        break;
    case EVENT_COMMAND_FAILED:
        ledger_fail_command(world, event->command, event->reason);
        break;
    case EVENT_GONE:
        if (npc)
            sense_vanishing(world, npc);
        else if (player && !event->npc)
            sense_departure(player);
        break;
    case EVENT_INCIDENT:
        sense_happening(world, event, player, NULL);
        break;
    case EVENT_DOOR:
        sense_door(world, event);
        break;
    case EVENT_SIGNAL:
        break;
    }
}

void sense_event(struct world *world, const struct event *event)
{
    if (event->id > 0 && event->id <= world->last_event)
        return;
    if (event->id > 0)
        world->last_event = event->id;
    if (event->npc)
        ledger_avoid_id(world, event->npc);

    struct player *player = event->player ? table_find(&world->players, event->player) : NULL;
    if (event->player && !player)
        world_notice(world, arena_format(&world->scratch, "player %s", event->player),
                     "a %s event names \"%s\", who is no known player", event_words[event->type],
                     event->player);
    dispatch(world, event, player, event->npc ? table_find(&world->npcs, event->npc) : NULL);

    if (event->player && !player)
        return;
    struct list *event_times = player ? &player->event_times : &world->event_times;
    note_event_time(world, event_times, event_words[event->type]);
    if (event->name)
        note_event_time(world, event_times, event->name);
}
