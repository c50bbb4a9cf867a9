#include "codec/outline.h"

#include <stdlib.h>

#include "codec/fill.h"

const char *json_past_string(const char *quote)
{
    const char *at = quote + 1;
    for (; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

const char *json_past_value(const char *at)
{
    for (int depth = 0; *at; at = *at == '"' ? json_past_string(at) : at + 1) {
        if (depth == 0 && strchr(",]}", *at))
            break;
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    return at;
}

struct scan {
    const char *at;
    int line;
    struct arena *arena;
};

static void skip_between(struct scan *scan)
{
    for (; *scan->at && strchr(" \t\n,:]}", *scan->at); scan->at++)
        scan->line += *scan->at == '\n';
}

/* jansson keeps an object's keys in the order of the text, so the two are walked side by side. */
static struct outline *scan_member(struct scan *scan, const char *name, const json_t *json)
{
    struct outline *outline = arena_take(scan->arena, sizeof *outline);
    skip_between(scan);
    outline->entry.name = name;
    outline->line = scan->line;
    if (name) {
        scan->at = json_past_string(scan->at);
        skip_between(scan);
    }
    if (json_is_string(json))
        scan->at = json_past_string(scan->at);
    else
        scan->at += json_is_object(json) || json_is_array(json) ? 1 : strcspn(scan->at, " \t\n,]}");

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)json, key, value)
        list_push_in(scan->arena, &outline->members, scan_member(scan, key, value));
    entries_sort(&outline->members);
    for (size_t i = 0; i < json_array_size(json); i++)
        list_push_in(scan->arena, &outline->members,
                     scan_member(scan, NULL, json_array_get(json, i)));
    return outline;
}

const struct outline *outline_of(const char *text, const json_t *json, struct arena *arena)
{
    return scan_member(&(struct scan){text, 1, arena}, NULL, json);
}

static bool is_list(const struct outline *outline)
{
    return outline->members.count && !((const struct entry *)outline->members.items[0])->name;
}

const struct outline *outline_member(const struct outline *object, const char *name)
{
    return is_list(object) ? NULL : entry_find(&object->members, name);
}

/* A name may itself hold dots, so each place where it could end is tried. */
static const struct outline *step_by_name(const struct outline *object, const char **path)
{
    const char *start = *path + (**path == '.');
    for (const char *end = start; *end;) {
        end += 1 + strcspn(end + 1, ".[");
        char name[PATH_SIZE];
        TEXT_FORMAT(name, "%.*s", (int)(end - start), start);
        const struct outline *member = outline_member(object, name);
        if (member) {
            *path = end;
            return member;
        }
    }
    return NULL;
}

static const struct outline *step_by_index(const struct outline *list, const char **path)
{
    if (**path != '[')
        return NULL;
    char *end;
    size_t index = strtoul(*path + 1, &end, 10);
    if (*end != ']' || index >= list->members.count)
        return NULL;
    *path = end + 1;
    return list->members.items[index];
}

struct text_position outline_locate(const struct outline *outline, const char *path)
{
    const char *rest = path;
    int line = 0;
    while (outline) {
        line = outline->line;
        outline = is_list(outline) ? step_by_index(outline, &rest) : step_by_name(outline, &rest);
    }
    return (struct text_position){line, (size_t)(rest - path)};
}
