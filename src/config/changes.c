#include "config/changes.h"

#include <stdlib.h>

#include "json/json_out.h"

enum { VALUE_SIZE = 120 };

static void add_changes(json_t *changes, const char *path, json_t *before, json_t *after);

static void compare_objects(json_t *changes, const char *path, json_t *before, json_t *after)
{
    json_t *keys = json_copy(before);
    json_object_update_missing(keys, after);
    const char *key;
    json_t *value;
    json_object_foreach (keys, key, value) {
        char inner[PATH_SIZE];
        TEXT_FORMAT(inner, "%s%s%s", path, path[0] ? "." : "", key);
        add_changes(changes, inner, json_object_get(before, key), json_object_get(after, key));
    }
    json_decref(keys);
}

static void compare_lists(json_t *changes, const char *path, json_t *before, json_t *after)
{
    for (size_t i = 0; i < json_array_size(before) || i < json_array_size(after); i++) {
        char inner[PATH_SIZE];
        TEXT_FORMAT(inner, "%s[%zu]", path, i);
        add_changes(changes, inner, json_array_get(before, i), json_array_get(after, i));
    }
}

static bool lists_objects(const json_t *json)
{
    return json_is_object(json_array_get(json, 0));
}

static void add_changes(json_t *changes, const char *path, json_t *before, json_t *after)
{
    if (json_equal(before, after))
        return;
    if (json_is_object(before) && json_is_object(after))
        compare_objects(changes, path, before, after);
    else if (lists_objects(before) && lists_objects(after))
        compare_lists(changes, path, before, after);
    else
        json_array_append_new(
            changes, json_pack("{sosO*sO*}", "key", json_text(path), "from", before, "to", after));
}

json_t *config_changes(const struct config *before, const struct config *after)
{
    json_t *changes = json_array();
    add_changes(changes, "", before->effective, after->effective);
    return changes;
}

static void describe_value(const json_t *value, char text[MESSAGE_SIZE])
{
    char *dumped = value ? json_dumps(value, JSON_OUT_FLAGS | JSON_ENCODE_ANY) : NULL;
    char start[VALUE_SIZE];
    TEXT_SET(start, dumped ? dumped : "(none)");
    text_format(text, MESSAGE_SIZE, "%s%s", start,
                dumped && !text_equal(start, dumped) ? "..." : "");
    free(dumped);
}

void change_describe(const json_t *change, char line[CHANGE_SIZE])
{
    char from[MESSAGE_SIZE];
    char to[MESSAGE_SIZE];
    describe_value(json_object_get(change, "from"), from);
    describe_value(json_object_get(change, "to"), to);
    text_format(line, CHANGE_SIZE, "%s: %s -> %s", json_get_text(change, "key"), from, to);
}
