#include "journal/snapshot.h"

#include "json/json_out.h"
#include "lib/release.h"
#include "lib/save.h"

static const double SEGMENT_MAX = 1e15;

const char *const standing_words[] = {"running", "stopped", "idle", "closed", NULL};

struct bytes snapshot_write(const struct session *session, const struct snapshot_header *header)
{
    struct dump dump = checkpoint_begin(session);
    dump_key(&dump, "standing");
    dump_text(&dump, standing_words[header->standing]);
    dump_key(&dump, "segment");
    dump_integer(&dump, header->segment);
    dump_key(&dump, "lineage");
    dump_text(&dump, header->lineage);
    dump_key(&dump, RELEASE_KEY);
    dump_text(&dump, PACKAGE_VERSION);
    if (header->unlogged) {
        dump_key(&dump, "unlogged");
        dump_raw(&dump, "true");
    }
    if (header->collector) {
        dump_key(&dump, SNAPSHOT_TELEMETRY);
        collector_dump(&dump, header->collector);
    }
    dump_raw(&dump, "}");
    return dump_into_text(&dump);
}

struct snapshot_header snapshot_header(const json_t *snapshot)
{
    int known = text_index(standing_words, json_get_text(snapshot, "standing"));
    struct snapshot_header header = {
        .standing = known < 0 ? STANDING_RUNNING : (enum world_standing)known,
        .segment = (int64_t)clamp(json_get_number(snapshot, "segment"), 0, SEGMENT_MAX)};
    TEXT_SET(header.lineage, json_get_text(snapshot, "lineage"));
    TEXT_SET(header.release, release_of(snapshot));
    header.unlogged = json_is_true(json_object_get(snapshot, "unlogged"));
    return header;
}

bool snapshot_is_later(const json_t *snapshot)
{
    return checkpoint_is_later(snapshot);
}
