#include "config/text_edit.h"

#include <math.h>
#include <stdlib.h>

#include "config/source.h"
#include "json/json_dump.h"
#include "util/utf8.h"

/* A new list is wrapped after this many items. */
enum { ITEMS_ON_A_LINE = 6 };

static const char SPACE[] = " \t\r\n";

/* The edits are made in the order of the text, so the result grows from front to back. */
struct editor {
    struct bytes file;
    size_t unit_bytes; /* 2 for UTF-16 */
    bool big_endian;
    char *text;       /* one byte for each unit of the file, which is right wherever it is ASCII */
    const char *done; /* the text before this has been copied or dropped */
    const char *line_end;
    struct dump out;
};

/* A member of an object or a list. */
struct member {
    const char *start, *value, *end; /* it starts with its name, if it has one */
    const char *comma;               /* the one after it, or NULL */
};

static void narrow_utf16(struct editor *editor)
{
    const unsigned char *bytes = (const unsigned char *)editor->file.data;
    for (size_t i = 0; i < editor->file.size / 2; i++) {
        unsigned unit =
            (unsigned)bytes[2 * i + !editor->big_endian] << 8 | bytes[2 * i + editor->big_endian];
        bool is_blank = unit == 0 || unit == 0xa0 || unit == 0xfeff;
        editor->text[i] = (char)(is_blank ? ' ' : unit < 0x80 ? unit : '?');
    }
}

static void narrow_utf8(struct editor *editor)
{
    char *text = editor->text;
    for (size_t i = 0; i < editor->file.size; i++)
        text[i] = (char)(editor->file.data[i] ? editor->file.data[i] : ' ');
    memset(text, ' ', utf8_mark_length(text));
    for (char *at = strstr(text, "\xc2\xa0"); at; at = strstr(at, "\xc2\xa0"))
        memset(at, ' ', 2);
}

static struct editor editor_open(struct bytes file)
{
    enum source_encoding encoding = source_encoding(file.data, file.size);
    struct editor editor = {.file = file,
                            .unit_bytes = encoding == SOURCE_UTF8 ? 1 : 2,
                            .big_endian = encoding == SOURCE_UTF16_BE,
                            .text = alloc_zeroed(file.size + 1)};
    (encoding == SOURCE_UTF8 ? narrow_utf8 : narrow_utf16)(&editor);
    editor.done = editor.text;
    editor.line_end = strstr(editor.text, "\r\n") ? "\r\n" : "\n";
    return editor;
}

static void copy_up_to(struct editor *editor, const char *at)
{
    if (at <= editor->done)
        return;
    dump_bytes(&editor->out,
               editor->file.data + (size_t)(editor->done - editor->text) * editor->unit_bytes,
               (size_t)(at - editor->done) * editor->unit_bytes);
    editor->done = at;
}

static void drop(struct editor *editor, const char *from, const char *to)
{
    copy_up_to(editor, from);
    editor->done = to > editor->done ? to : editor->done;
}

static void write_ascii(struct editor *editor, const char *text)
{
    for (; *text; text++) {
        const char unit[] = {'\0', *text, '\0'};
        dump_bytes(&editor->out, unit + !editor->big_endian, editor->unit_bytes);
    }
}

static void write_new_line(struct editor *editor, size_t indent)
{
    write_ascii(editor, editor->line_end);
    while (indent--)
        write_ascii(editor, " ");
}

static void write_scalar(struct editor *editor, const json_t *json)
{
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    write_ascii(editor, text);
    free(text);
}

static void write_value(struct editor *editor, const json_t *json, size_t indent);

static void write_member(struct editor *editor, const char *name, const json_t *json, size_t indent)
{
    json_t *quoted = json_string(name);
    write_scalar(editor, quoted);
    json_decref(quoted);
    write_ascii(editor, ": ");
    write_value(editor, json, indent);
}

static void write_value(struct editor *editor, const json_t *json, size_t indent)
{
    if (json_is_array(json)) {
        write_ascii(editor, "[");
        for (size_t i = 0; i < json_array_size(json); i++) {
            write_ascii(editor, !i ? "" : i % ITEMS_ON_A_LINE ? ", " : ",");
            if (i && i % ITEMS_ON_A_LINE == 0)
                write_new_line(editor, indent + 2);
            write_value(editor, json_array_get(json, i), indent + 2);
        }
        write_ascii(editor, "]");
    } else if (json_is_object(json)) {
        const char *name;
        json_t *value;
        const char *lead = "{";
        json_object_foreach ((json_t *)json, name, value) {
            write_ascii(editor, lead);
            write_new_line(editor, indent + 2);
            write_member(editor, name, value, indent + 2);
            lead = ",";
        }
        write_new_line(editor, indent);
        write_ascii(editor, json_object_size(json) ? "}" : "{}");
    } else {
        write_scalar(editor, json);
    }
}

/* `at` itself if no comment begins there. */
static const char *past_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

static const char *past_blanks(const char *at)
{
    for (at += strspn(at, SPACE); past_comment(at) > at; at += strspn(at, SPACE))
        at = past_comment(at);
    return at;
}

static const char *past_value(const char *at)
{
    if (*at != '{' && *at != '[')
        return *at == '"' ? json_past_string(at) : at + strcspn(at, " \t\r\n,]}/");
    int depth = 0;
    do {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at = *at == '"' ? json_past_string(at) : at + 1;
        at = depth ? past_blanks(at) : at;
    } while (depth && *at);
    return at;
}

/* Lists the members, and returns the closing bracket. */
static const char *scan_members(const char *open, struct list *members)
{
    const char *at = past_blanks(open + 1);
    while (*at && *at != '}' && *at != ']') {
        struct member *member = list_add(members, sizeof *member);
        member->start = at;
        member->value = *open == '{' ? past_blanks(past_blanks(json_past_string(at)) + 1) : at;
        member->end = past_value(member->value);
        at = past_blanks(member->end);
        member->comma = *at == ',' ? at : NULL;
        at = member->comma ? past_blanks(at + 1) : at;
    }
    return at;
}

static const char *start_of_line(const struct editor *editor, const char *at)
{
    while (at > editor->text && at[-1] != '\n' && at[-1] != '\r')
        at--;
    return at;
}

static size_t column_of(const struct editor *editor, const char *at)
{
    return (size_t)(at - start_of_line(editor, at));
}

static bool begins_line(const struct editor *editor, const char *at)
{
    return strspn(start_of_line(editor, at), " \t") == column_of(editor, at);
}

/* A comment of the // kind keeps the end of its line. */
static void drop_all_but_comments(struct editor *editor, const char *from, const char *to)
{
    while (from < to) {
        const char *past = past_comment(from);
        if (past > from) {
            from = from[1] == '/' ? past + strspn(past, SPACE) : past;
            continue;
        }
        past = *from == '"' ? json_past_string(from) : from + 1;
        drop(editor, from, past);
        from = past;
    }
}

/* It takes the spaces after it along, or if no member stays after it, those before it. */
static void drop_member(struct editor *editor, const struct member *member, bool is_at_end)
{
    const char *start = member->start;
    const char *end = member->comma ? member->comma + 1 : member->end;
    const char *next = end + strspn(end, " \t");
    bool ends_line = *next == '\r' || *next == '\n';
    if (ends_line && begins_line(editor, start)) {
        start = start_of_line(editor, start);
        end = next + 1 + (next[0] == '\r' && next[1] == '\n');
    } else if (!is_at_end && !ends_line) {
        end = next;
    } else {
        while (start > editor->done && start[-1] == ' ')
            start--;
    }
    drop_all_but_comments(editor, start, end);
}

static void write_gap_like(struct editor *editor, const struct member *member)
{
    if (begins_line(editor, member->start))
        write_new_line(editor, column_of(editor, member->start));
    else
        write_ascii(editor, " ");
}

/* Begins one more member after `last`, and after the comments that go with that. */
static size_t begin_appending(struct editor *editor, const struct member *last, const char *close,
                              bool is_first)
{
    const char *end = close;
    while (strchr(SPACE, end[-1]))
        end--;
    if (is_first && last && !last->comma)
        copy_up_to(editor, last->end);
    if (!is_first || (last && !last->comma))
        write_ascii(editor, ",");
    copy_up_to(editor, end);
    const char *tokens_end = !last ? end : last->comma ? last->comma + 1 : last->end;
    size_t indent = strspn(start_of_line(editor, last ? last->start : close), " \t");
    if (last && end == tokens_end)
        write_gap_like(editor, last);
    else if (last || !strchr("[{", end[-1]) || end != close)
        write_new_line(editor, indent += last ? 0 : 2);
    return indent;
}

bool text_edit_alike(const json_t *left, const json_t *right)
{
    if (json_is_number(left) && json_is_number(right))
        return json_number_value(left) == json_number_value(right);
    if (!json_is_array(left) || json_array_size(left) != json_array_size(right))
        return json_equal(left, right);
    for (size_t i = 0; i < json_array_size(left); i++)
        if (!text_edit_alike(json_array_get(left, i), json_array_get(right, i)))
            return false;
    return json_is_array(right);
}

static void edit_value(struct editor *editor, const struct member *member, const json_t *before,
                       const json_t *after);

/* jansson keeps an object's keys in the order of the text, so the two are walked side by side. */
static void edit_object(struct editor *editor, const char *open, const json_t *before,
                        const json_t *after)
{
    struct list members = {0};
    const char *close = scan_members(open, &members);
    const char *name;
    json_t *value;
    void *key = json_object_iter((json_t *)before);
    const struct member *last = NULL;
    FOR_EACH (const struct member, member, &members) {
        const json_t *wanted = json_object_get(after, json_object_iter_key(key));
        if (wanted)
            edit_value(editor, member, json_object_iter_value(key), wanted);
        key = json_object_iter_next((json_t *)before, key);
        last = member;
    }
    bool is_first = true;
    json_object_foreach ((json_t *)after, name, value) {
        if (json_object_get(before, name))
            continue;
        write_member(editor, name, value, begin_appending(editor, last, close, is_first));
        is_first = false;
    }
    list_free(&members);
}

/* How far apart two points [position, value] lie. Any other items are equally far apart. */
static double distance(const json_t *left, const json_t *right)
{
    return fabs(json_number_value(json_array_get(left, 0)) -
                json_number_value(json_array_get(right, 0)));
}

/* Whether the longer list's item is one that the shorter lacks, as its successor fits better. */
static bool is_extra(const json_t *longer, size_t index, const json_t *item)
{
    const json_t *own = json_array_get(longer, index);
    const json_t *next = json_array_get(longer, index + 1);
    return !item || (!text_edit_alike(own, item) &&
                     (text_edit_alike(next, item) || distance(next, item) < distance(own, item)));
}

/* Items that stay keep their place in the text, and so stay beside their comments. */
static void edit_list(struct editor *editor, const char *open, const json_t *before,
                      const json_t *after)
{
    struct list members = {0};
    const char *close = scan_members(open, &members);
    const struct member *last = members.count ? members.items[members.count - 1] : NULL;
    size_t count = json_array_size(after);
    size_t next = 0;
    FOR_EACH (const struct member, member, &members) {
        const json_t *item = json_array_get(before, member_index);
        size_t left = members.count - member_index;
        for (; count - next > left && is_extra(after, next, item); next++) {
            copy_up_to(editor, member->start);
            write_value(editor, json_array_get(after, next), 0);
            write_ascii(editor, ",");
            write_gap_like(editor, member);
        }
        if (left > count - next && is_extra(before, member_index, json_array_get(after, next))) {
            drop_member(editor, member, next == count);
            continue;
        }
        edit_value(editor, member, item, json_array_get(after, next++));
        if (next == count && member != last && !last->comma)
            drop(editor, member->comma, member->comma + 1);
    }
    for (size_t i = next; i < count; i++)
        write_value(editor, json_array_get(after, i),
                    begin_appending(editor, last, close, i == next));
    list_free(&members);
}

static void edit_value(struct editor *editor, const struct member *member, const json_t *before,
                       const json_t *after)
{
    if (text_edit_alike(before, after))
        return;
    if (json_is_object(before) && json_is_object(after)) {
        edit_object(editor, member->value, before, after);
    } else if (json_is_array(before) && json_is_array(after)) {
        edit_list(editor, member->value, before, after);
    } else {
        drop_all_but_comments(editor, member->value, member->end);
        copy_up_to(editor, member->end);
        write_value(editor, after, strspn(start_of_line(editor, member->start), " \t"));
    }
}

struct bytes text_edit_set(struct bytes file, const json_t *before, const char *key,
                           const json_t *value)
{
    struct editor editor = editor_open(file);
    json_t *after = json_pack("{sO}", key, value);
    edit_object(&editor, past_blanks(editor.text), before, after);
    json_decref(after);
    copy_up_to(&editor, editor.text + file.size / editor.unit_bytes);
    free(editor.text);
    return (struct bytes){editor.out.text, editor.out.length};
}
