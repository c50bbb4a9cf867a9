#include "telemetry/supplies.h"

#include <stdlib.h>

#include "director/arbiter/bid.h"
#include "telemetry/marks.h"

struct followed {
    char id[ID_SIZE];
    bool arrived;
};

#define OWNER struct followed
static const struct field followed_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD("arrived", arrived, FIELD_BOOL),
    {0},
};
static const struct record followed_record = {sizeof(OWNER), followed_fields};
#undef OWNER

#define OWNER struct supplies
static const struct field supplies_fields[] = {
    FIELD_OF("live", live, FIELD_TABLE, followed_record),
    {0},
};
const struct record supplies_record = {sizeof(OWNER), supplies_fields};
#undef OWNER

static void note_pickup(struct sink *sink, const struct news *news)
{
    const char *taker = news->player ? news->player->id : "";
    const struct item *item = news->item;
    bool was_anothers = item_is_ours(item) && !text_equal(taker, item->meant_for);
    char what[MESSAGE_SIZE];
    TEXT_FORMAT(what, "picked up%s%s%s%s", taker[0] ? " by " : "", taker,
                was_anothers ? ", though meant for " : "", was_anothers ? item->meant_for : "");
    marks_item(sink, "item_picked_up", item, taker, what);
}

static void note_failure(struct sink *sink, const struct item *item)
{
    const struct player *player =
        table_find(&sink->session->world->actors.players, item->meant_for);
    const struct spawner_history *history =
        player && player->present ? table_find(&player->group->spawner_histories, item->spawner)
                                  : NULL;
    const char *reason = history ? history->failure : "";
    char what[MESSAGE_SIZE];
    TEXT_FORMAT(what, "could not be placed%s%s", reason[0] ? ": " : "", reason);
    marks_item(sink, "item_failed", item, item->meant_for, what);
}

static void note_end(struct sink *sink, const struct item *item, bool arrived)
{
    if (item->taken)
        return;
    if (!arrived)
        note_failure(sink, item);
    else
        marks_item(sink, "item_removed", item, item->meant_for,
                   item->removed_s > 0 ? "removed unused" : "went missing unused");
}

void supplies_frame(struct supplies *supplies, struct sink *sink)
{
    const struct world *world = sink->session->world;
    FOR_EACH (const struct news, news, &world->actors.news)
        if (news->kind == NEWS_PICKUP)
            note_pickup(sink, news);
    for (size_t i = supplies->live.count; i-- > 0;) {
        const struct followed *followed = supplies->live.items[i];
        const struct item *item = table_find(&world->actors.items, followed->id);
        if (item && item_is_live(item))
            continue;
        if (item)
            note_end(sink, item, followed->arrived);
        free(list_take(&supplies->live, i));
    }
    FOR_EACH (const struct bid, bid, &world->bids) {
        const struct item *item = bid->result.item;
        if (!item)
            continue;
        char what[MESSAGE_SIZE];
        TEXT_FORMAT(what, "placed for %s", item->meant_for);
        marks_item(sink, "item_placed", item, item->meant_for, what);
    }
    FOR_EACH (const struct item, item, &world->actors.items)
        if (item_is_ours(item) && item_is_live(item))
            TABLE_ENSURE(&supplies->live, struct followed, id, item->id)->arrived =
                item->presence == ITEM_LYING;
}
