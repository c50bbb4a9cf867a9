#include "engine/telemetry/chronicle.h"

#include "codec/world_write.h"
#include "engine/telemetry/scenery.h"

static const double REPEAT_REFUSAL_S = 60;

void chronicle_begin(struct chronicle *chronicle, const char *variant)
{
    const struct game *game = chronicle->sink.game;
    TEXT_FORMAT(chronicle->sink.epoch, "%s%s", game->epoch, variant);
    chronicle->sink.time_s = game->world->tick.time_s;
    chronicle->fights.last_named = game->world->actors.encounters_made;
    chronicle_setup(chronicle);
}

void chronicle_setup(struct chronicle *chronicle)
{
    sink_send(&chronicle->sink, RECORD_SETUP, scenery_write(&chronicle->sink));
}

/* Those of this moment are the last in the list. */
static void send_verdicts(struct sink *sink)
{
    const struct world *world = sink->game->world;
    const struct list *verdicts = &world->actors.verdicts;
    size_t first = verdicts->count;
    while (first && ((struct verdict *)verdicts->items[first - 1])->clock_s == world->tick.clock_s)
        first--;
    for (size_t i = first; i < verdicts->count; i++) {
        struct verdict *verdict = verdicts->items[i];
        if (verdict->recorded_s > 0 && world->tick.clock_s - verdict->recorded_s < REPEAT_REFUSAL_S)
            continue;
        verdict->recorded_s = world->tick.clock_s;
        json_t *record = sink_begin(sink, RECORD_VERDICT);
        put_verdict(record, verdict);
        sink_send(sink, RECORD_VERDICT, record);
    }
}

void chronicle_frame(struct chronicle *chronicle)
{
    struct sink *sink = &chronicle->sink;
    const struct world *world = sink->game->world;
    sink->time_s = world->tick.time_s;
    sampler_frame(&chronicle->sampler, sink);
    if (world->tick.decided_s == world->tick.clock_s)
        send_verdicts(sink);
    fights_frame(&chronicle->fights, sink);
}

void chronicle_end(struct chronicle *chronicle)
{
    fights_end(&chronicle->fights, &chronicle->sink);
    sampler_clear(&chronicle->sampler);
}
