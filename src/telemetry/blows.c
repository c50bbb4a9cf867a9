#include "telemetry/blows.h"

#include <stdlib.h>

/* A game may tell of a death a few frames after the damage that caused it. */
static const double BLOW_KEPT_S = 1;

#define OWNER struct blow
static const struct field blow_fields[] = {
    FIELD("player", player, FIELD_TEXT),
    FIELD("source", source, FIELD_TEXT),
    FIELD("by_enemy", by_enemy, FIELD_BOOL),
    FIELD("at_s", at_s, FIELD_REAL),
    {0},
};
const struct record blow_record = {sizeof(OWNER), blow_fields};
#undef OWNER

/* Many games tell only of the damage that enemies did not do. */
static bool is_outdone(const struct blow *blow, const struct player *player, double amount)
{
    return !blow->by_enemy && !player->spending.blamed &&
           player->spending.defensive * player->defensive_max > amount;
}

void blows_frame(struct list *blows, const struct world *world)
{
    static const char *const no_enemy[] = {"self", "friendly", "environment", NULL};
    for (size_t i = blows->count; i-- > 0;) {
        const struct blow *blow = blows->items[i];
        const struct player *player = table_find(&world->actors.players, blow->player);
        if (!player || world->tick.clock_s - blow->at_s > BLOW_KEPT_S ||
            is_outdone(blow, player, 0))
            free(list_take(blows, i));
    }
    FOR_EACH (const struct news, news, &world->actors.news) {
        if (news->kind != NEWS_DAMAGE)
            continue;
        struct blow *blow = TABLE_ENSURE(blows, struct blow, player, news->player->id);
        TEXT_SET(blow->source, news->event->source);
        blow->by_enemy = text_index(no_enemy, blow->source) < 0;
        blow->at_s = world->tick.clock_s;
        if (news->event->amount > 0 && is_outdone(blow, news->player, news->event->amount))
            free(list_remove(blows, blow));
    }
}
