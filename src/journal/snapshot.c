#include "journal/snapshot.h"

#include "json/json_out.h"
#include "lib/release.h"
#include "lib/save.h"

static const double SEGMENT_MAX = 1e15;

const char *const standing_words[] = {"running", "stopped", "idle", "closed", NULL};

struct bytes snapshot_write(const struct session *session, const struct snapshot_header *header)
{
    json_t *json = checkpoint_write(session);
    json_put_text(json, "standing", standing_words[header->standing]);
    json_put(json, "segment", json_integer(header->segment));
    json_put_text(json, "lineage", header->lineage);
    json_put_text(json, RELEASE_KEY, PACKAGE_VERSION);
    if (header->unlogged)
        json_put(json, "unlogged", json_true());
    if (header->collector)
        json_put(json, SNAPSHOT_TELEMETRY, collector_save(header->collector));
    struct bytes text = pack_exact_text(json);
    json_decref(json);
    return text;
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
