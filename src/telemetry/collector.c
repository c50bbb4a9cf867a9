#include "telemetry/collector.h"

#include "lib/state_dump.h"
#include "lib/state_json.h"
#include "protocol/world_write.h"
#include "telemetry/marks.h"
#include "telemetry/setup_record.h"

static const double REPEAT_REFUSAL_S = 60;
/* A world that is opened after this long without a frame begins a new play. */
static const double SITTING_LAPSES_S = 1800;
/* A game whose time moves on by no more than this over an `open` has kept its clock. */
static const double SAME_CLOCK_S = 15;

#define OWNER struct collector
static const struct field collector_fields[] = {
    FIELDS_OF(sink, sink_record),
    FIELD_OF("sampler", sampler, FIELD_RECORD, sampler_record),
    FIELD_OF("fights", fights, FIELD_RECORD, fights_record),
    FIELD_OF("supplies", supplies, FIELD_RECORD, supplies_record),
    FIELD("last_command", last_command, FIELD_SERIAL),
    FIELD("level_has_frame", level_has_frame, FIELD_BOOL),
    FIELD("left_time_s", left_time_s, FIELD_REAL),
    FIELD("played_utc_s", played_utc_s, FIELD_REAL),
    {0},
};
const struct record collector_record = {sizeof(OWNER), collector_fields};
#undef OWNER

static void enter_epoch(struct collector *collector)
{
    const struct session *session = collector->sink.session;
    TEXT_SET(collector->sink.epoch, session->epoch);
    collector->fights.last_named = session->world->actors.encounters_made;
    collector->last_command = session->world->actors.outbox.issued;
    collector->level_has_frame = false;
    collector_setup(collector);
}

void collector_begin(struct collector *collector, const char *variant)
{
    struct sink *sink = &collector->sink;
    TEXT_SET(sink->variant, variant);
    TEXT_SET(sink->play, sink->session->epoch);
    sink->level = 1;
    sink->offset_s = 0;
    sink->time_s = sink->session->world->tick.time_s;
    collector->sampler.clock_s = sink->session->world->tick.clock_s;
    enter_epoch(collector);
}

bool collector_goes_on(const struct collector *collector)
{
    return (collector->level_has_frame || collector->sink.level > 1) &&
           (double)collector->sink.utc_of - collector->played_utc_s < SITTING_LAPSES_S;
}

void collector_end_level(struct collector *collector)
{
    fights_end(&collector->fights, &collector->sink);
    sampler_end_level(&collector->sampler, &collector->sink);
    record_clear(&supplies_record, &collector->supplies);
}

void collector_begin_level(struct collector *collector)
{
    struct sink *sink = &collector->sink;
    double time_s = sink->session->world->tick.time_s;
    if (collector->level_has_frame)
        collector->left_time_s = sink->time_s;
    sink->level += collector->level_has_frame;
    sink->offset_s += sink->time_s - time_s; /* the play's time stands until a frame comes */
    sink->time_s = time_s;
    enter_epoch(collector);
}

/* The play's time goes on from where the last level left it. */
static void join_level(struct collector *collector, double time_s)
{
    struct sink *sink = &collector->sink;
    double play_time_s = sink->time_s + sink->offset_s;
    double moved_s = time_s - collector->left_time_s;
    bool kept_clock = moved_s > 0 && moved_s <= SAME_CLOCK_S;
    sink->offset_s = (kept_clock ? play_time_s + moved_s : floor(play_time_s) + 1) - time_s;
    sink->time_s = time_s;
    marks_level(sink);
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
    if (!collector->level_has_frame && sink->level > 1)
        join_level(collector, world->tick.time_s);
    collector->level_has_frame = true;
    collector->played_utc_s = (double)sink->utc_of;
    sink->time_s = world->tick.time_s;
    sampler_frame(&collector->sampler, sink);
    if (world->tick.decided_s == world->tick.clock_s || world->actors.due_groups.count)
        send_verdicts(sink);
    fights_frame(&collector->fights, sink);
    supplies_frame(&collector->supplies, sink);
    marks_runs(sink);
    send_turf_marks(collector);
}

static void forget(struct collector *collector)
{
    record_clear(&collector_record, collector);
    collector->sink.offset_s = collector->sink.time_s = 0;
    collector->sink.level = 0;
    *collector = (struct collector){.sink = collector->sink};
}

void collector_end(struct collector *collector)
{
    collector_end_level(collector);
    forget(collector);
}

json_t *collector_save(const struct collector *collector)
{
    struct dump dump = {.exact = true};
    collector_dump(&dump, collector);
    return dump_into_tree(&dump);
}

void collector_dump(struct dump *dump, const struct collector *collector)
{
    state_dump(dump, &collector_record, collector);
}

bool collector_load(struct collector *collector, const json_t *saved)
{
    if (!state_read(&collector_record, saved, collector) && collector->sink.level)
        return true;
    forget(collector);
    return false;
}

void collector_resume(struct collector *collector)
{
    FOR_EACH (struct fight, fight, &collector->fights.open)
        fight->written_s = 0;
    collector_setup(collector);
}
