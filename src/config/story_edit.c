#include "config/story_edit.h"

#include <stdlib.h>

#include "config/config.h"
#include "config/source.h"
#include "config/text_edit.h"

/* Each optional key that the config would have otherwise, from a default or a file it extends. */
static bool add_what_differs(json_t *written, const json_t *story, const struct config *config)
{
    const json_t *in_force = json_object_get(config->effective, "story");
    size_t before = json_object_size(written);
    const char *key;
    json_t *wanted;
    json_object_foreach ((json_t *)story, key, wanted) {
        const json_t *value = json_object_get(in_force, key);
        bool is_met = value ? text_edit_alike(value, wanted)
                            : json_is_array(wanted) && !json_array_size(wanted);
        if (!is_met)
            json_object_set(written, key, wanted);
    }
    return json_object_size(written) > before;
}

/* The peaks, and whatever else the file states already. */
static json_t *keys_to_write(const struct source *source, const json_t *story)
{
    json_t *written = json_object();
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)story, key, value)
        if (text_equal(key, "peaks") ||
            json_object_get(json_object_get(source->json, "story"), key))
            json_object_set(written, key, value);
    return written;
}

struct bytes story_edit(const char *name, struct bytes file, const json_t *story,
                        struct problems *problems)
{
    struct bytes edited = {0};
    struct source *source = source_parse(name, file.data, file.size, problems);
    if (!source)
        return edited;
    json_t *written = keys_to_write(source, story);
    for (bool is_short = !problems->errors; is_short;) {
        free(edited.data);
        edited = text_edit_set(file, source->json, "story", written);
        struct config *config = config_parse(name, edited.data, edited.size, problems);
        is_short = config && add_what_differs(written, story, config);
        config_free(config);
    }
    json_decref(written);
    source_free(source);
    if (!problems->errors)
        return edited;
    free(edited.data);
    return (struct bytes){0};
}
