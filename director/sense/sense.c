#include "director/sense/sense.h"

enum { REMEMBERED_PLAYERS_MAX = 2048 };

/* A damage event may come this long before the loss that it explains. */
static const double EXCUSE_S = 1;

struct news *sense_news(struct world *world, enum news_kind kind, const struct location *location)
{
    struct news *news = arena_take(&world->scratch, sizeof *news);
    *news = (struct news){.kind = kind, .location = *location};
    list_push_in(&world->scratch, &world->news, news);
    return news;
}

void sense_values(struct world *world, struct list *values, const struct list *reports)
{
    FOR_EACH (const struct value_report, report, reports) {
        if (values->count >= VALUES_MAX && !table_find(values, report->name)) {
            world_notice(world, "values", "more than %d named values; \"%s\" is ignored",
                         VALUES_MAX, report->name);
            continue;
        }
        struct value *value = TABLE_ENSURE(values, struct value, name, report->name);
        value->number = report->number;
        TEXT_SET(value->text, report->text);
    }
}

static void remove_the_missing(struct world *world)
{
    FOR_EACH (struct player, player, &world->players)
        if (player->present && !player->reported)
            sense_departure(player);
    FOR_EACH (struct npc, npc, &world->npcs)
        if (!npc->reported)
            sense_vanishing(world, npc);
}

static void forget_longest_absent(struct world *world)
{
    const struct player *oldest = NULL;
    size_t index = 0;
    FOR_EACH (const struct player, player, &world->players) {
        if (!player->present && player->seen_s < world->clock_s &&
            (!oldest || player->seen_s < oldest->seen_s)) {
            oldest = player;
            index = player_index;
        }
    }
    if (oldest)
        record_free(&player_record, list_take(&world->players, index));
}

static void update_presence(struct world *world)
{
    size_t present = 0;
    bool changed = false;
    FOR_EACH (const struct player, player, &world->players) {
        if (player->present)
            changed |= present >= world->present.count || world->present.items[present++] != player;
    }
    if (changed || present != world->present.count)
        world_list_players(world);
}

/* Takes out of the spending what damage events put down to a fall, a friend or the player. */
static void excuse_spending(const struct world *world, struct player *player)
{
    if (world->clock_s - player->excused_s > EXCUSE_S)
        player->excused = 0;
    if (player->excused <= 0 || player->defensive_max <= 0)
        return;
    double excused = lesser(player->spending.defensive, player->excused / player->defensive_max);
    player->spending.defensive -= excused;
    player->excused -= excused * player->defensive_max;
}

void sense(struct world *world, const struct frame *frame)
{
    for (size_t extra = world->players.count; extra > REMEMBERED_PLAYERS_MAX; extra--)
        forget_longest_absent(world);
    FOR_EACH (struct player, player, &world->players) {
        player->reported = false;
        player->spending = (struct spending){0};
    }
    FOR_EACH (struct npc, npc, &world->npcs)
        npc->reported = false;

    sense_values(world, &world->values, &frame->values);
    FOR_EACH (const struct player_report, report, &frame->players)
        sense_player(world, report);
    sense_npcs(world, &frame->npcs);
    FOR_EACH (const struct event, event, &frame->events)
        sense_event(world, event);
    if (!frame->partial)
        remove_the_missing(world);
    ledger_expire(world);

    update_presence(world);
    world_list_npcs(world);
    FOR_EACH (struct player, player, &world->present)
        excuse_spending(world, player);
}
