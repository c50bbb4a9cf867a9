#include "ctl/rerun.h"

#include "codec/world_write.h"
#include "ctl/outfile.h"
#include "engine/replay.h"
#include "engine/save.h"

static const char *const side_words[] = {"base", "other"};
static const double ROW_EVERY_S = 1;

static void take_record(struct sink *sink, enum record_type type, json_t *record)
{
    (void)type;
    outfile_put_line(((struct rerun *)sink)->telemetry, record);
}

static int last_side(const struct rerun *rerun)
{
    return rerun->other_config ? SIDE_OTHER : SIDE_BASE;
}

static bool has_begun(const struct rerun *rerun)
{
    return rerun->chronicle.sink.game != NULL;
}

uint32_t rerun_hash(const struct config *config, const char *more)
{
    struct bytes text = pack_exact_text(config->effective);
    uint64_t hash = (text_hash(text.data) * 31 + text_hash(more)) * 0x9e3779b97f4a7c15U;
    free(text.data);
    return (uint32_t)(hash >> 32);
}

static void branch_off(struct rerun *rerun)
{
    const struct game *base = rerun->sides[SIDE_BASE].game;
    json_t *state = checkpoint_write(base);
    struct game *other = checkpoint_read(base->id, base->config, state, &(struct fault){0});
    json_decref(state);
    if (!other)
        abort(); /* it has just been written */
    game_use_config(other, rerun->other_config);
    rerun->sides[SIDE_OTHER] =
        (struct side){.game = other, .issued = other->world->actors.outbox.issued};
}

/* Both sides start from the same state, so whatever differs afterwards is the config's doing. */
static void begin_span(struct rerun *rerun)
{
    struct sink *sink = &rerun->chronicle.sink;
    char variant[WORD_SIZE] = "";
    if (rerun->other_config) {
        branch_off(rerun);
        TEXT_FORMAT(variant, "%g", rerun->span_s.low);
        uint32_t hash = rerun_hash(rerun->other_config, variant);
        TEXT_FORMAT(variant, "-%08x", (unsigned)hash);
    } else if (rerun->is_foreign) {
        /* What this release decides must not pass for the play that was recorded. */
        uint32_t hash = rerun_hash(rerun->sides[SIDE_BASE].game->config, PACKAGE_VERSION);
        TEXT_FORMAT(variant, "-%08x", (unsigned)hash);
    }
    *sink = (struct sink){.take = take_record, .game = rerun->sides[last_side(rerun)].game};
    sink_set_utc(sink, time(NULL));
    if (rerun->telemetry)
        chronicle_begin(&rerun->chronicle, variant);
}

void rerun_begin(struct rerun *rerun, struct game *base, const char *release)
{
    const struct world *world = base->world;
    rerun->sides[SIDE_BASE] = (struct side){.game = base, .issued = world->actors.outbox.issued};
    rerun->is_foreign = !text_equal(release, PACKAGE_VERSION);
    rerun->frames = rerun->frames_differing = 0;
    rerun->next_row_s = -INFINITY;
    rerun->play = json_pack("{sssss[]}", "world", base->id, "epoch", base->epoch, "meters");
    if (world->tick.has_time ? world->tick.time_s >= rerun->span_s.low : rerun->span_s.low <= 0)
        begin_span(rerun);
}

void rerun_continue(struct rerun *rerun, struct game *base)
{
    rerun->sides[SIDE_BASE].game = base;
    rerun->sides[SIDE_BASE].issued = base->world->actors.outbox.issued;
    if (has_begun(rerun) && !rerun->other_config)
        rerun->chronicle.sink.game = base;
}

static json_t *take_commands(struct side *side)
{
    const struct world *world = side->game->world;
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

static void note_difference(struct rerun *rerun, json_t *const commands[SIDES])
{
    if (rerun->frames_differing++ > 0)
        return;
    json_t *difference = json_object();
    json_put_number(difference, "time", rerun->sides[SIDE_BASE].game->world->tick.time_s);
    for (int i = 0; i < SIDES; i++)
        json_put(difference, side_words[i],
                 json_pack("{sOso}", "commands", commands[i], "verdicts",
                           verdicts_now(rerun->sides[i].game->world)));
    json_put(rerun->play, "first_difference", difference);
}

static void add_row(struct rerun *rerun, double time_s)
{
    json_t *row = json_object();
    json_put_number(row, "time", time_s);
    for (int i = 0; i <= last_side(rerun); i++)
        json_put(row, side_words[i], write_players(rerun->sides[i].game->world, false));
    json_array_append_new(json_object_get(rerun->play, "meters"), row);
    rerun->next_row_s = floor(time_s / ROW_EVERY_S + 1e-6) * ROW_EVERY_S + ROW_EVERY_S - 1e-6;
}

static void compare(struct rerun *rerun, double time_s)
{
    json_t *commands[SIDES] = {0};
    for (int i = 0; i <= last_side(rerun); i++)
        commands[i] = take_commands(&rerun->sides[i]);
    if (commands[SIDE_OTHER] && !json_equal(commands[SIDE_BASE], commands[SIDE_OTHER]))
        note_difference(rerun, commands);
    json_decref(commands[SIDE_BASE]);
    json_decref(commands[SIDE_OTHER]);
    if (rerun->frames++ == 0)
        json_put_number(rerun->play, "from", time_s);
    json_put_number(rerun->play, "to", time_s);
    if (rerun->keeps_meters && time_s >= rerun->next_row_s)
        add_row(rerun, time_s);
}

/* Recorded reloads pass it by. What it refuses, such as a phase that it lacks, is counted. */
static bool apply_to_other(struct rerun *rerun, const struct journal_record *input)
{
    struct frame_message message;
    if (input->kind != JOURNAL_FRAME && input->kind != JOURNAL_OVERRIDE &&
        input->kind != JOURNAL_MAP)
        return true;
    arena_rewind(&rerun->arena);
    if (replay_input(rerun->sides[SIDE_OTHER].game, input, &rerun->arena, &message,
                     &(struct fault){0}))
        return true;
    json_put_number(rerun->play, "refused", json_get_number(rerun->play, "refused") + 1);
    return false;
}

void rerun_step(struct rerun *rerun, const struct journal_record *input)
{
    struct side *base = &rerun->sides[SIDE_BASE];
    double time_s = base->game->world->tick.time_s;
    if (!has_begun(rerun)) {
        base->issued = base->game->world->actors.outbox.issued;
        /* The next frame's time is not known yet, so it is taken to come about as the last did. */
        if (time_s + 1.5 * base->game->world->tick.step_s >= rerun->span_s.low)
            begin_span(rerun);
        return;
    }
    if (time_s > rerun->span_s.high)
        return;
    bool applied = !rerun->other_config || apply_to_other(rerun, input);
    if (input->kind == JOURNAL_FRAME)
        compare(rerun, time_s);
    if (rerun->telemetry && applied && input->kind == JOURNAL_FRAME)
        chronicle_frame(&rerun->chronicle);
    else if (rerun->telemetry && applied && input->kind != JOURNAL_END)
        chronicle_setup(&rerun->chronicle);
}

json_t *rerun_end(struct rerun *rerun)
{
    json_t *play = rerun->play;
    chronicle_end(&rerun->chronicle);
    json_put_number(play, "frames", rerun->frames);
    if (rerun->other_config)
        json_put_number(play, "frames_differing", rerun->frames_differing);
    json_put_number(play, "commands", rerun->sides[SIDE_BASE].commands);
    game_free(rerun->sides[SIDE_OTHER].game);
    arena_free(&rerun->arena);
    *rerun = (struct rerun){.other_config = rerun->other_config,
                            .span_s = rerun->span_s,
                            .keeps_meters = rerun->keeps_meters,
                            .telemetry = rerun->telemetry};
    return play;
}
