#include "telemetry/collector.h"

#include "protocol/world_write.h"
#include "telemetry/marks.h"
#include "telemetry/setup_record.h"

static const double REPEAT_REFUSAL_S = 60;

void collector_begin(struct collector *collector, const char *variant)
{
    const struct session *session = collector->sink.session;
    TEXT_FORMAT(collector->sink.epoch, "%s%s", session->epoch, variant);
    collector->sink.time_s = session->world->tick.time_s;
    collector->fights.last_named = session->world->actors.encounters_made;
    collector->last_command = session->world->actors.outbox.issued;
    collector_setup(collector);
}

void collector_setup(struct collector *collector)
{
    sink_send(&collector->sink, RECORD_SETUP, setup_record_write(&collector->sink));
}

/* Those of this moment are the last in the list. */
static void send_verdicts(struct sink *sink)
{
    const struct world *world = sink->session->world;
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

static void send_turf_marks(struct collector *collector)
{
    const struct outbox *outbox = &collector->sink.session->world->actors.outbox;
    if (outbox->issued > collector->last_command)
        FOR_EACH (const struct command, command, &outbox->commands)
            if (command->id > collector->last_command && command->type == COMMAND_CUE &&
                text_equal(command->name, "turf_changed"))
                marks_turf(&collector->sink, command);
    collector->last_command = outbox->issued;
}

void collector_frame(struct collector *collector)
{
    struct sink *sink = &collector->sink;
    const struct world *world = sink->session->world;
    sink->time_s = world->tick.time_s;
    sampler_frame(&collector->sampler, sink);
    if (world->tick.decided_s == world->tick.clock_s)
        send_verdicts(sink);
    fights_frame(&collector->fights, sink);
    supplies_frame(&collector->supplies, sink);
    marks_outcomes(sink);
    send_turf_marks(collector);
}

void collector_end(struct collector *collector)
{
    fights_end(&collector->fights, &collector->sink);
    sampler_clear(&collector->sampler);
    supplies_clear(&collector->supplies);
}
