#include "embed/recording.h"

#include <stdlib.h>

#include "config/changes.h"
#include "journal/digest.h"
#include "journal/snapshot.h"
#include "telemetry/marks.h"
#include "telemetry/setup_record.h"

static const struct session *session_of(const struct recording *recording)
{
    return recording->collector.sink.session;
}

static void take_record(struct sink *sink, enum record_type type, json_t *record)
{
    struct recording *recording = (struct recording *)sink;
    struct dump line = {0};
    if (type == RECORD_SETUP)
        setup_record_add_mesh_data(record, sink->session, recording->mesh_told);
    dump_json(&line, record);
    dump_raw(&line, "\n");
    dump_bytes(&recording->telemetry.filling, line.text, line.length);
    free(line.text);
}

/* Whether telemetry is on. If so, the sink has been told the time. */
static bool tells(struct recording *recording)
{
    if (recording->telemetry.is_on)
        sink_set_utc(&recording->collector.sink, time(NULL));
    return recording->telemetry.is_on;
}

static void append(struct recording *recording, enum journal_kind kind, const char *body,
                   size_t size)
{
    const struct session *session = session_of(recording);
    struct journal_record record = {kind, journal_digest(session, recording->issued), body, size};
    struct bytes packed = journal_pack(&recording->packer, &record, &recording->last_frame);
    dump_bytes(&recording->journal.filling, packed.data, packed.size);
    recording->issued = session->world->actors.outbox.issued;
}

static void append_text(struct recording *recording, enum journal_kind kind, const char *text)
{
    if (recording->journal.is_on)
        append(recording, kind, text, strlen(text));
}

static void append_mesh(struct recording *recording, const struct mesh_shape *shape)
{
    if (shape)
        append(recording, JOURNAL_MESH, shape->encoded.data, shape->encoded.size);
}

/* Takes the text, which may name the shape by its digest. */
static void append_with_mesh(struct recording *recording, enum journal_kind kind, struct bytes text,
                             const struct mesh_shape *shape)
{
    append_mesh(recording, shape);
    append(recording, kind, text.data, text.size);
    free(text.data);
}

static void append_config(struct recording *recording)
{
    const struct config *config = session_of(recording)->config;
    append_with_mesh(recording, JOURNAL_CONFIG, pack_exact_text(config->effective),
                     config->mesh.shape);
}

static void begin_segment(struct recording *recording)
{
    const struct session *session = session_of(recording);
    unsigned char header[SEGMENT_HEADER_SIZE];
    journal_write_header(header, SEGMENT_LENGTH_OPEN);
    dump_bytes(&recording->journal.filling, (const char *)header, sizeof header);
    recording->last_frame.size = 0;
    recording->issued = session->world->actors.outbox.issued;
    append_config(recording);
    append_with_mesh(
        recording, JOURNAL_STATE,
        snapshot_write(session, &(struct snapshot_header){.collector = &recording->collector}),
        session->map ? session->map->mesh.shape : NULL);
}

void recording_begin(struct recording *recording, const struct session *session, bool is_reset)
{
    recording->collector.sink.take = take_record;
    recording->collector.sink.session = session;
    recording->mesh_told[0] = '\0';
    struct collector *collector = &recording->collector;
    if (tells(recording) && !is_reset && collector_goes_on(collector)) {
        collector_end_level(collector);
        collector_begin_level(collector);
    } else if (recording->telemetry.is_on) {
        collector_end(collector);
        collector_begin(collector, "");
    }
    if (recording->journal.is_on)
        begin_segment(recording);
}

void recording_end(struct recording *recording)
{
    append_text(recording, JOURNAL_END, standing_words[STANDING_CLOSED]);
    if (tells(recording))
        collector_end(&recording->collector);
}

void recording_note_frame(struct recording *recording, const char *json)
{
    append_text(recording, JOURNAL_FRAME, json);
    if (tells(recording))
        collector_frame(&recording->collector);
}

void recording_note_override(struct recording *recording, const char *json,
                             const struct override *override)
{
    append_text(recording, JOURNAL_OVERRIDE, json);
    if (tells(recording))
        marks_override(&recording->collector.sink, override);
}

void recording_note_map(struct recording *recording, const char *json)
{
    const struct own_map *map = session_of(recording)->map;
    if (recording->journal.is_on && map && map->mesh.shape)
        append_with_mesh(recording, JOURNAL_MAP, pack_exact_text(map->json), map->mesh.shape);
    else
        append_text(recording, JOURNAL_MAP, json);
    if (tells(recording))
        collector_setup(&recording->collector);
}

void recording_note_config(struct recording *recording, const struct config *before)
{
    if (recording->journal.is_on)
        append_config(recording);
    if (!tells(recording))
        return;
    json_t *changes = config_changes(before, session_of(recording)->config);
    collector_setup(&recording->collector);
    marks_reload(&recording->collector.sink, changes);
    json_decref(changes);
}

struct bytes tape_take(struct tape *tape)
{
    struct dump spare = tape->taken;
    spare.length = 0;
    tape->taken = tape->filling;
    tape->filling = spare;
    return (struct bytes){tape->taken.text, tape->taken.length};
}

void recording_release(struct recording *recording)
{
    ZSTD_freeCCtx(recording->packer.context);
}
