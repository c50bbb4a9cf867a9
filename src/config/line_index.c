#include "config/line_index.h"

#include <stdlib.h>

#include "config/bind.h"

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
static struct line_index *scan_member(struct scan *scan, const char *name, const json_t *json)
{
    struct line_index *line_index = arena_take(scan->arena, sizeof *line_index);
    skip_between(scan);
    line_index->entry.name = name;
    line_index->line = scan->line;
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
        list_push_in(scan->arena, &line_index->members, scan_member(scan, key, value));
    entries_sort(&line_index->members);
    for (size_t i = 0; i < json_array_size(json); i++)
        list_push_in(scan->arena, &line_index->members,
                     scan_member(scan, NULL, json_array_get(json, i)));
    return line_index;
}

const struct line_index *line_index_of(const char *text, const json_t *json, struct arena *arena)
{
    return scan_member(&(struct scan){text, 1, arena}, NULL, json);
}

static bool is_list(const struct line_index *line_index)
{
    return line_index->members.count && !((const struct entry *)line_index->members.items[0])->name;
}

const struct line_index *line_index_member(const struct line_index *object, const char *name)
{
    return is_list(object) ? NULL : entry_find(&object->members, name);
}

/* A name may itself hold dots, so each place where it could end is tried. */
static const struct line_index *step_by_name(const struct line_index *object, const char **path)
{
    const char *start = *path + (**path == '.');
    for (const char *end = start; *end;) {
        end += 1 + strcspn(end + 1, ".[");
        char name[PATH_SIZE];
        TEXT_FORMAT(name, "%.*s", (int)(end - start), start);
        const struct line_index *member = line_index_member(object, name);
        if (member) {
            *path = end;
            return member;
        }
    }
    return NULL;
}

static const struct line_index *step_by_index(const struct line_index *list, const char **path)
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

struct text_position line_index_locate(const struct line_index *line_index, const char *path)
{
    const char *rest = path;
    int line = 0;
    while (line_index) {
        line = line_index->line;
        line_index = is_list(line_index) ? step_by_index(line_index, &rest)
                                         : step_by_name(line_index, &rest);
    }
    return (struct text_position){line, (size_t)(rest - path)};
}
