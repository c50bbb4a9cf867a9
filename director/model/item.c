#include "director/model/item.h"

static const char *const presence_words[] = {"lying", "pending", "gone", "failed", NULL};

#define OWNER struct item
static const struct field item_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD("name", name, FIELD_TEXT),
    FIELD_OF("spot", location, FIELD_RECORD, location_record),
    FIELD_AMONG("presence", presence, presence_words),
    FIELD("visible", visible, FIELD_BOOL),
    FIELD("taken", taken, FIELD_BOOL),
    FIELD("changed_s", changed_s, FIELD_REAL),
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("meant_for", meant_for, FIELD_TEXT),
    FIELD("command", command, FIELD_SERIAL),
    FIELD("expires_s", expires_s, FIELD_REAL),
    FIELD("placed_s", placed_s, FIELD_REAL),
    FIELD("near_s", near_s, FIELD_REAL),
    FIELD("removed_s", removed_s, FIELD_REAL),
    {0},
};
const struct record item_record = {sizeof(OWNER), item_fields};
#undef OWNER
