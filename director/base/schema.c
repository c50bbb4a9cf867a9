#include "director/base/schema.h"

#include "director/base/text.h"

int entry_index(const struct list *map, const char *name)
{
    size_t low = 0;
    size_t high = name ? map->count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct entry *entry = map->items[middle];
        int order = strcmp(entry->name, name);
        if (order == 0)
            return (int)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

const void *entry_find(const struct list *map, const char *name)
{
    int index = entry_index(map, name);
    return index < 0 ? NULL : map->items[index];
}

bool names_have(const struct list *names, const char *name)
{
    FOR_EACH (const struct config_value, item, names)
        if (text_equal(item->text, name))
            return true;
    return false;
}

static void path_of(const struct entry *entry, const char *key, char path[PATH_SIZE])
{
    text_format(path, PATH_SIZE, "%s%s%s", entry->path, key && entry->path[0] ? "." : "",
                key ? key : "");
}

PRINTF_LIKE(5, 0)
static void report(struct findings *findings, bool is_error, const struct entry *entry,
                   const char *key, const char *format, va_list arguments)
{
    char path[PATH_SIZE];
    char text[MESSAGE_SIZE];
    path_of(entry, key, path);
    text_vformat(text, sizeof text, format, arguments);
    findings->report(findings, is_error, path, text);
}

void findings_error(struct findings *findings, const struct entry *entry, const char *key,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(findings, true, entry, key, format, arguments);
    va_end(arguments);
}

void findings_warn(struct findings *findings, const struct entry *entry, const char *key,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(findings, false, entry, key, format, arguments);
    va_end(arguments);
}

bool findings_trust(struct findings *findings, const struct entry *entry, const char *key)
{
    char path[PATH_SIZE];
    path_of(entry, key, path);
    return findings->is_sound(findings, path);
}

void findings_list_labels(struct findings *findings, struct list *labels, const struct entry *entry,
                          const struct list *tags)
{
    list_push_in(findings->arena, labels, (void *)entry->name);
    if (tags)
        FOR_EACH (const struct config_value, tag, tags)
            list_push_in(findings->arena, labels, (void *)tag->text);
}

const char *findings_suggest(struct findings *findings, const struct list *entries,
                             const char *given)
{
    struct list names = {0};
    FOR_EACH (const struct entry, entry, entries)
        findings_list_labels(findings, &names, entry, NULL);
    return findings->suggest(&names, given, findings->arena);
}

void findings_ignored(struct findings *findings, const struct entry *entry, const char *const *keys,
                      const char *because)
{
    FOR_EACH (const char, key, findings->changed)
        if (text_index(keys, key) >= 0)
            findings_warn(findings, entry, key, "has no effect, since %s", because);
}
