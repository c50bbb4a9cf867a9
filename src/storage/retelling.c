#include "storage/retelling.h"

#include <stdlib.h>

#include "platform/folder.h"
#include "storage/telemetry_files.h"

enum { TAIL_BYTES = 1 << 16 };

/* Records give times to a thousandth. */
static const double ROUNDING_S = 0.0006;

struct retelling {
    struct collector collector;
    json_t *untold;
};

void telemetry_left_clear(struct telemetry_left *left)
{
    json_decref(left->collector);
    json_decref(left->untold);
    *left = (struct telemetry_left){0};
}

static void keep_record(struct sink *sink, enum record_type type, json_t *record)
{
    (void)type;
    json_array_append(((struct retelling *)sink)->untold, record);
}

/* The game time up to which the level's records are on the disk. A frame's are written together. */
static double find_told_s(const struct store *store, const struct sink *sink)
{
    struct bytes tail =
        telemetry_files_tail(store->folder, sink->session->id, sink->play, TAIL_BYTES);
    double told_s = -INFINITY;
    for (size_t end = tail.size; end > 0 && isinf(told_s);) {
        size_t start = end - 1;
        while (start > 0 && tail.data[start - 1] != '\n')
            start--;
        json_t *record = json_loadb(tail.data + start, end - start, 0, NULL);
        if (text_equal(json_get_text(record, "epoch"), sink->epoch) &&
            !text_equal(json_get_text(record, "type"), record_type_words[RECORD_SETUP]))
            told_s = json_get_number(record, "time");
        json_decref(record);
        end = start;
    }
    free(tail.data);
    return told_s;
}

static time_t find_last_written(const struct store *store, const struct sink *sink)
{
    struct list files = {0};
    telemetry_files_of_play(store->folder, sink->session->id, sink->play, &files);
    const struct folder_file *last = files.count ? files.items[files.count - 1] : NULL;
    time_t written = last ? (time_t)last->written_s : time(NULL);
    list_free(&files);
    return written;
}

struct telemetry_left retell(struct replay *replay, const struct store *store)
{
    struct retelling retelling = {
        .collector.sink = {.take = keep_record, .session = replay->session}};
    struct collector *collector = &retelling.collector;
    struct sink *sink = &collector->sink;
    if (!replay->session || !collector_load(collector, replay->telemetry)) {
        while (replay_next(replay))
            continue;
        return (struct telemetry_left){0};
    }
    retelling.untold = json_array();
    /* The crash may be long past, and the play must then be seen to have lapsed. */
    sink_set_utc(sink, find_last_written(store, sink));
    double told_s = find_told_s(store, sink);
    while (replay_next(replay)) {
        if (replay->record.kind != JOURNAL_FRAME || replay->refused)
            continue;
        sink->muted = replay->session->world->tick.time_s <= told_s + ROUNDING_S ||
                      !replay->session->config->telemetry.on_disk;
        collector_frame(collector);
    }
    struct telemetry_left left = {collector_save(collector), retelling.untold};
    sink->muted = true;
    collector_end(collector);
    return left;
}
