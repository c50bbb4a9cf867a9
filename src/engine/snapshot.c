#include "engine/snapshot.h"

#include "codec/json_out.h"
#include "engine/release.h"
#include "engine/save.h"

static const double SEGMENT_MAX = 1e15;

const char *const standing_words[] = {"running", "stopped", "idle", "closed", NULL};

struct bytes snapshot_write(const struct game *game, const struct stamp *stamp)
{
    json_t *json = checkpoint_write(game);
    json_put_text(json, "standing", standing_words[stamp->standing]);
    json_put(json, "segment", json_integer(stamp->segment));
    json_put_text(json, "lineage", stamp->lineage);
    json_put_text(json, RELEASE_KEY, PACKAGE_VERSION);
    if (stamp->unlogged)
        json_put(json, "unlogged", json_true());
    struct bytes text = pack_exact_text(json);
    json_decref(json);
    return text;
}

struct stamp snapshot_stamp(const json_t *snapshot)
{
    int known = text_index(standing_words, json_get_text(snapshot, "standing"));
    struct stamp stamp = {.standing = known < 0 ? STANDING_RUNNING : (enum world_standing)known,
                          .segment =
                              (int64_t)clamp(json_get_number(snapshot, "segment"), 0, SEGMENT_MAX)};
    TEXT_SET(stamp.lineage, json_get_text(snapshot, "lineage"));
    TEXT_SET(stamp.release, release_of(snapshot));
    stamp.unlogged = json_is_true(json_object_get(snapshot, "unlogged"));
    return stamp;
}

bool snapshot_is_later(const json_t *snapshot)
{
    return checkpoint_is_later(snapshot);
}
