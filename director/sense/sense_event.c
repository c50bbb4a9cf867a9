/* Sensing an event. */
#include <stdlib.h>

#include "director/model/finder.h"
#include "director/model/item_ledger.h"
#include "director/model/spawn_ledger.h"
#include "director/model/travel.h"
#include "director/sense/sense.h"
#include "director/space/influence.h"

enum { EVENT_TIMES_MAX = 128 };

static void note_event_time(struct list *event_times, const char *name, double at_s)
{
    if (event_times->count >= EVENT_TIMES_MAX && !table_find(event_times, name)) {
        size_t oldest = 0;
        FOR_EACH (const struct event_time, event_time, event_times)
            if (event_time->at_s < ((const struct event_time *)event_times->items[oldest])->at_s)
                oldest = event_time_index;
        free(list_take(event_times, oldest));
    }
    TABLE_ENSURE(event_times, struct event_time, name, name)->at_s = at_s;
}

static void sense_damage(struct actors *actors, struct player *player, const struct event *event)
{
    static const char *const no_enemy[] = {"self", "friendly", "environment", NULL};
    if (!event->source)
        return;
    struct news *news = sense_news(actors, NEWS_DAMAGE, &player->location);
    news->player = player;
    news->event = event;
    if (text_index(no_enemy, event->source) < 0) {
        news->npc = table_find(&actors->npcs, event->source);
        player->spending.blamed |= news->npc && stance_may_attack(news->npc->stance);
        return;
    }
    player->excused += greater(0, event->amount);
    player->excused_s = actors->tick->clock_s;
}

static void sense_happening(struct actors *actors, const struct scene *scene,
                            const struct event *event, struct player *player, struct npc *witness)
{
    const struct player *nearest = player ? player : find_nearest_player(actors, event->pos);
    struct location location = nearest ? nearest->location : (struct location){0};
    if (nearest)
        location.pos = travel_footing(nearest);
    if (event->has_pos)
        location = event->area ? nav_locate(&scene->graph, event->pos, event->area)
                               : nav_locate_beside(&scene->graph, event->pos, &location);
    struct news *news =
        sense_news(actors, event->type == EVENT_CRIME ? NEWS_CRIME : NEWS_INCIDENT, &location);
    news->event = event;
    news->player = player;
    news->npc = witness;
}

static void sense_about_player(struct actors *actors, struct scene *scene,
                               const struct event *event, struct player *player, struct npc *npc)
{
    if (event->type == EVENT_CRIME) {
        sense_happening(actors, scene, event, player, npc);
    } else if (event->type == EVENT_DAMAGE) {
        sense_damage(actors, player, event);
    } else {
        /* Levels that still read as alive are from after the respawn. */
        if (player->life != LIFE_DEAD && player->defenses > 0)
            player->spending = (struct spending){0};
        sense_death(actors, scene, player);
    }
}

static void sense_ending(struct actors *actors, const struct event *event, struct player *player)
{
    struct news *news = sense_news(actors, NEWS_ENDING, &(struct location){0});
    news->event = event;
    news->player = player;
}

/* If the clock jumped, so would the arc and every fight. The past is moved back instead. */
static void skip_time(struct actors *actors, struct scene *scene, double skipped_s)
{
    actors->tick->skipped_s = skipped_s;
    event_times_skip(&actors->event_times, skipped_s);
    FOR_EACH (struct player, player, &actors->players) {
        event_times_skip(&player->event_times, skipped_s);
        option_histories_skip(&player->option_histories, skipped_s);
    }
    FOR_EACH (struct run_history, history, &actors->run_histories) {
        history->began_s -= skipped_s;
        history->ended_s -= skipped_s;
    }
    influence_fade(&scene->influences, scene->graph.map, skipped_s);
}

static void dispatch(struct actors *actors, struct scene *scene, const struct event *event,
                     struct player *player, struct npc *npc)
{
    struct item *item = event->item ? table_find(&actors->items, event->item) : NULL;
    switch (event->type) {
    case EVENT_CRIME:
    case EVENT_DAMAGE:
    case EVENT_PLAYER_DIED:
        if (player)
            sense_about_player(actors, scene, event, player, npc);
        break;
    case EVENT_KILLED:
        if (npc)
            sense_kill(actors, scene, npc, player);
        break;
    case EVENT_NEUTRALIZED:
        if (npc)
            sense_capture(actors, scene, npc, player);
        break;

    case EVENT_SPAWN_FAILED:
        if (npc)
            ledger_fail(actors, scene, npc, event->reason);
        if (item)
            items_fail(actors, scene, item, event->reason);
        break;
    case EVENT_COMMAND_FAILED:
        ledger_fail_command(actors, scene, event->command, event->reason);
        items_fail_command(actors, scene, event->command, event->reason);
        break;
    case EVENT_GONE:
        if (npc)
            sense_vanishing(actors->tick, npc);
        else if (item)
            items_lose(actors->tick, item);
        else if (player && !event->npc && !event->item)
            sense_departure(player);
        break;
    case EVENT_INCIDENT:
        sense_happening(actors, scene, event, player, NULL);
        break;
    case EVENT_DOOR:
        if (!scene_set_door(scene, event->name, event->open))
            tick_warn(actors->tick, "doors", "more than %d doors; \"%s\" is ignored", DOORS_MAX,
                      event->name);
        break;
    case EVENT_PICKED_UP:
        if (item)
            sense_pickup(actors, item, player);
        break;
    case EVENT_ENCOUNTER_ENDED:
        sense_ending(actors, event, player);
        break;
    case EVENT_TIME_SKIPPED:
    case EVENT_SIGNAL:
        break;
    }
}

static void sense_event(struct actors *actors, struct scene *scene, const struct event *event,
                        double at_s)
{

    if (event->id > 0)
        actors->last_event = event->id;
    if (event->npc)
        ledger_avoid_id(actors, event->npc);
    if (event->item)
        items_avoid_id(actors, event->item);

    struct player *player = event->player ? table_find(&actors->players, event->player) : NULL;
    if (event->player && !player)
        tick_warn(actors->tick, arena_format(&actors->tick->scratch, "player %s", event->player),
                  "a %s event names \"%s\", who is no known player", event_words[event->type],
                  event->player);
    dispatch(actors, scene, event, player,
             event->npc ? table_find(&actors->npcs, event->npc) : NULL);

    if (event->player && !player)
        return;
    struct list *event_times = player ? &player->event_times : &actors->event_times;
    note_event_time(event_times, event_words[event->type], at_s);
    if (event->name)
        note_event_time(event_times, event->name, at_s);
}

/*
 * Moving the past back and finding ways through doors each go over the whole world, so they are
 * done once for all of a frame's events. What happens between two skips is dated to allow for that.
 */
void sense_events(struct actors *actors, struct scene *scene, const struct list *events)
{
    const struct event *last_skip = NULL;
    FOR_EACH (const struct event, event, events)
        if (event->type == EVENT_TIME_SKIPPED)
            last_skip = event;

    double due_skip_s = 0;
    FOR_EACH (const struct event, event, events) {
        bool is_new = event->id <= 0 || event->id > actors->last_event;
        if (is_new && event->type == EVENT_TIME_SKIPPED)
            due_skip_s += event->seconds;
        if (event == last_skip && due_skip_s > 0) {
            skip_time(actors, scene, due_skip_s);
            due_skip_s = 0;
        }
        if (is_new)
            sense_event(actors, scene, event, actors->tick->clock_s + due_skip_s);
    }
    scene_apply_doors(scene);
}
