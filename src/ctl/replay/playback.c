#include "ctl/replay/playback.h"

#include "ctl/common/outfile.h"
#include "lib/save.h"
#include "protocol/world_write.h"
#include "storage/replay.h"
#include "telemetry/setup_record.h"

static const char *const side_words[] = {"base", "other"};
static const double ROW_EVERY_S = 1;

static void take_record(struct sink *sink, enum record_type type, json_t *record)
{
    if (type == RECORD_SETUP)
        setup_record_add_mesh_data(record, sink->session, ((struct playback *)sink)->mesh_written);
    outfile_put_line(((struct playback *)sink)->telemetry, record);
}

static int last_side(const struct playback *playback)
{
    return playback->other_config ? SIDE_OTHER : SIDE_BASE;
}

static bool has_begun(const struct playback *playback)
{
    return !playback->collector.sink.muted;
}

uint32_t playback_hash(const struct config *config, const char *more)
{
    struct bytes text = pack_exact_text(config->effective);
    uint64_t hash = (text_hash(text.data) * 31 + text_hash(more)) * 0x9e3779b97f4a7c15U;
    free(text.data);
    return (uint32_t)(hash >> 32);
}

static void branch_off(struct playback *playback)
{
    const struct session *base = playback->sides[SIDE_BASE].session;
    json_t *state = checkpoint_write(base);
    struct session *other = checkpoint_read(base->id, base->config, state, &(struct fault){0});
    json_decref(state);
    if (!other)
        abort(); /* it has just been written */
    session_use_config(other, playback->other_config);
    playback->sides[SIDE_OTHER] =
        (struct side){.session = other, .issued = other->world->actors.outbox.issued};
}

/* Both sides start from the same state, so whatever differs afterwards is the config's doing. */
static void begin_span(struct playback *playback)
{
    struct sink *sink = &playback->collector.sink;
    char variant[WORD_SIZE] = "";
    if (playback->other_config) {
        branch_off(playback);
        TEXT_FORMAT(variant, "%g", playback->span_s.low);
        uint32_t hash = playback_hash(playback->other_config, variant);
        TEXT_FORMAT(variant, "-%08x", (unsigned)hash);
    } else if (playback->is_foreign) {
        /* This release's decisions must not be mistaken for those of the recorded play. */
        uint32_t hash = playback_hash(playback->sides[SIDE_BASE].session->config, PACKAGE_VERSION);
        TEXT_FORMAT(variant, "-%08x", (unsigned)hash);
    }
    sink->session = playback->sides[last_side(playback)].session;
    sink->muted = false;
    TEXT_SET(sink->variant, variant);
    if (playback->telemetry)
        collector_resume(&playback->collector);
}

/* It follows the play from the start, so that a span begins with the fights that were on. */
static void begin_collector(struct collector *collector, const struct session *base,
                            const json_t *saved)
{
    collector->sink = (struct sink){.take = take_record, .session = base, .muted = true};
    sink_set_utc(&collector->sink, time(NULL));
    if (!collector_load(collector, saved))
        collector_begin(collector, "");
}

void playback_begin(struct playback *playback, struct session *base, const char *release,
                    const json_t *telemetry)
{
    const struct world *world = base->world;
    playback->sides[SIDE_BASE] =
        (struct side){.session = base, .issued = world->actors.outbox.issued};
    playback->is_foreign = !text_equal(release, PACKAGE_VERSION);
    playback->frames = playback->frames_differing = 0;
    playback->next_row_s = -INFINITY;
    playback->play = json_pack("{sssss[]}", "world", base->id, "epoch", base->epoch, "meters");
    begin_collector(&playback->collector, base, playback->telemetry ? telemetry : NULL);
    if (world->tick.has_time ? world->tick.time_s >= playback->span_s.low
                             : playback->span_s.low <= 0)
        begin_span(playback);
}

void playback_continue(struct playback *playback, struct session *base)
{
    playback->sides[SIDE_BASE].session = base;
    playback->sides[SIDE_BASE].issued = base->world->actors.outbox.issued;
    if (!has_begun(playback) || !playback->other_config)
        playback->collector.sink.session = base;
}

static json_t *take_commands(struct side *side)
{
    const struct world *world = side->session->world;
    json_t *commands = write_commands(world, side->issued, SIZE_MAX);
    side->commands += (double)json_array_size(commands);
    side->issued = world->actors.outbox.issued;
    return commands;
}

static json_t *verdicts_now(const struct world *world)
{
    json_t *verdicts = json_array();
    FOR_EACH (const struct verdict, verdict, &world->actors.verdicts) {
        if (verdict->clock_s != world->tick.clock_s)
            continue;
        json_t *out = json_object();
        put_verdict(out, verdict);
        json_array_append_new(verdicts, out);
    }
    return verdicts;
}

static void note_difference(struct playback *playback, json_t *const commands[SIDES])
{
    if (playback->frames_differing++ > 0)
        return;
    json_t *difference = json_object();
    json_put_number(difference, "time", playback->sides[SIDE_BASE].session->world->tick.time_s);
    for (int i = 0; i < SIDES; i++)
        json_put(difference, side_words[i],
                 json_pack("{sOso}", "commands", commands[i], "verdicts",
                           verdicts_now(playback->sides[i].session->world)));
    json_put(playback->play, "first_difference", difference);
}

static void add_row(struct playback *playback, double time_s)
{
    json_t *row = json_object();
    json_put_number(row, "time", time_s);
    for (int i = 0; i <= last_side(playback); i++)
        json_put(row, side_words[i], write_players(playback->sides[i].session->world, false));
    json_array_append_new(json_object_get(playback->play, "meters"), row);
    playback->next_row_s = floor(time_s / ROW_EVERY_S + 1e-6) * ROW_EVERY_S + ROW_EVERY_S - 1e-6;
}

static void compare(struct playback *playback, double time_s)
{
    json_t *commands[SIDES] = {0};
    for (int i = 0; i <= last_side(playback); i++)
        commands[i] = take_commands(&playback->sides[i]);
    if (commands[SIDE_OTHER] && !json_equal(commands[SIDE_BASE], commands[SIDE_OTHER]))
        note_difference(playback, commands);
    json_decref(commands[SIDE_BASE]);
    json_decref(commands[SIDE_OTHER]);
    if (playback->frames++ == 0)
        json_put_number(playback->play, "from", time_s);
    json_put_number(playback->play, "to", time_s);
    if (playback->keeps_meters && time_s >= playback->next_row_s)
        add_row(playback, time_s);
}

/* The other side ignores recorded reloads. Inputs that it refuses are counted. */
static bool apply_to_other(struct playback *playback, const struct journal_record *input)
{
    struct frame_message message;
    if (input->kind != JOURNAL_FRAME && input->kind != JOURNAL_OVERRIDE &&
        input->kind != JOURNAL_MAP)
        return true;
    arena_rewind(&playback->arena);
    if (replay_input(playback->sides[SIDE_OTHER].session, input, &playback->arena, &message,
                     &(struct fault){0}))
        return true;
    json_put_number(playback->play, "refused", json_get_number(playback->play, "refused") + 1);
    return false;
}

void playback_step(struct playback *playback, const struct journal_record *input)
{
    struct side *base = &playback->sides[SIDE_BASE];
    double time_s = base->session->world->tick.time_s;
    if (!has_begun(playback)) {
        base->issued = base->session->world->actors.outbox.issued;
        if (playback->telemetry && input->kind == JOURNAL_FRAME)
            collector_frame(&playback->collector);
        /* The next frame's time is not known yet, so the last interval is assumed. */
        if (time_s + 1.5 * base->session->world->tick.step_s >= playback->span_s.low)
            begin_span(playback);
        return;
    }
    if (time_s > playback->span_s.high)
        return;
    bool applied = !playback->other_config || apply_to_other(playback, input);
    if (input->kind == JOURNAL_FRAME)
        compare(playback, time_s);
    if (playback->telemetry && applied && input->kind == JOURNAL_FRAME)
        collector_frame(&playback->collector);
    else if (playback->telemetry && applied && input->kind != JOURNAL_END)
        collector_setup(&playback->collector);
}

json_t *playback_end(struct playback *playback)
{
    json_t *play = playback->play;
    collector_end(&playback->collector);
    json_put_number(play, "frames", playback->frames);
    if (playback->other_config)
        json_put_number(play, "frames_differing", playback->frames_differing);
    json_put_number(play, "commands", playback->sides[SIDE_BASE].commands);
    session_free(playback->sides[SIDE_OTHER].session);
    arena_free(&playback->arena);
    *playback = (struct playback){.other_config = playback->other_config,
                                  .span_s = playback->span_s,
                                  .keeps_meters = playback->keeps_meters,
                                  .telemetry = playback->telemetry};
    return play;
}
