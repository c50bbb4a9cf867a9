#include "director/sense/sense.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/model/item_ledger.h"
#include "director/model/spawn_ledger.h"

enum { REMEMBERED_PLAYERS_MAX = 2048 };

/* A damage event may come this long before the loss that it explains. */
static const double EXCUSE_S = 1;

struct news *sense_news(struct actors *actors, enum news_kind kind, const struct location *location)
{
    struct news *news = arena_take(&actors->tick->scratch, sizeof *news);
    *news = (struct news){.kind = kind, .location = *location};
    list_push_in(&actors->tick->scratch, &actors->news, news);
    return news;
}

void sense_values(struct tick *tick, struct list *values, const struct list *reports)
{
    FOR_EACH (const struct value_report, report, reports) {
        if (values->count >= VALUES_MAX && !table_find(values, report->name)) {
            tick_warn(tick, "values", "more than %d named values; \"%s\" is ignored", VALUES_MAX,
                      report->name);
            continue;
        }
        struct value *value = TABLE_ENSURE(values, struct value, name, report->name);
        value->number = report->number;
        TEXT_SET(value->text, report->text);
    }
}

static void remove_the_missing(struct actors *actors)
{
    FOR_EACH (struct player, player, &actors->players)
        if (player->present && !player->reported)
            sense_departure(player);
    FOR_EACH (struct npc, npc, &actors->npcs)
        if (!npc->reported)
            sense_vanishing(actors->tick, npc);
    sense_missing_items(actors);
}

static int by_absence(const void *first, const void *second)
{
    const struct player *a = *(const struct player *const *)first;
    const struct player *b = *(const struct player *const *)second;
    return a->seen_s != b->seen_s ? (a->seen_s > b->seen_s) - (a->seen_s < b->seen_s)
                                  : strcmp(a->id, b->id);
}

static void forget_longest_absent(struct actors *actors)
{
    struct list *players = &actors->players;
    if (players->count <= REMEMBERED_PLAYERS_MAX || players->count == actors->present.count)
        return;
    struct list absent = {0};
    FOR_EACH (struct player, player, players)
        if (!player->present)
            list_push_in(&actors->tick->scratch, &absent, player);
    qsort(absent.items, absent.count, sizeof *absent.items, by_absence);
    for (size_t i = 0; i < absent.count && players->count > REMEMBERED_PLAYERS_MAX; i++)
        record_free(&player_record, table_take(players, absent.items[i]));
}

static void update_presence(struct actors *actors)
{
    size_t present = 0;
    bool changed = false;
    FOR_EACH (const struct player, player, &actors->players) {
        if (player->present)
            changed |=
                present >= actors->present.count || actors->present.items[present++] != player;
    }
    if (changed || present != actors->present.count)
        actors_list_players(actors);
}

/* Takes out of the spending what damage events put down to a fall, a friend or the player. */
static void excuse_spending(const struct tick *tick, struct player *player)
{
    if (tick->clock_s - player->excused_s > EXCUSE_S)
        player->excused = 0;
    if (player->excused <= 0 || player->defensive_max <= 0)
        return;
    double excused = lesser(player->spending.defensive, player->excused / player->defensive_max);
    player->spending.defensive -= excused;
    player->excused -= excused * player->defensive_max;
}

void sense(struct actors *actors, struct scene *scene, const struct frame *frame)
{
    forget_longest_absent(actors);
    FOR_EACH (struct player, player, &actors->players) {
        player->reported = player->just_died = false;
        player->spending = (struct spending){0};
    }
    FOR_EACH (struct npc, npc, &actors->npcs) {
        npc->reported = npc->in_news = false;
        npc->kill = NULL;
    }

    sense_values(actors->tick, &actors->values, &frame->values);
    FOR_EACH (const struct player_report, report, &frame->players)
        sense_player(actors, scene, report);
    finder_forget(actors);
    sense_npcs(actors, scene, &frame->npcs);
    sense_items(actors, scene, &frame->items);
    sense_events(actors, scene, &frame->events);
    if (!frame->partial)
        remove_the_missing(actors);
    ledger_expire(actors, scene);
    items_expire(actors, scene);

    update_presence(actors);
    actors_list_npcs(actors);
    FOR_EACH (struct player, player, &actors->present)
        excuse_spending(actors->tick, player);
}
