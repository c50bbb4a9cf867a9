#include "codec/source.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "codec/utf8.h"

static const char SPACE[] = " \t\r\n";

struct bytes file_read(const char *path, size_t most)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return (struct bytes){0};
    struct bytes bytes = {0};
    size_t room = 0;
    while (bytes.size == room && bytes.size <= most) {
        room = room ? room * 2 : 16384;
        bytes.data = alloc_resize(bytes.data, room + 1);
        bytes.size += fread(bytes.data + bytes.size, 1, room - bytes.size, file);
        bytes.data[bytes.size] = '\0';
    }
    int error = bytes.size > most ? EFBIG : 0;
    if (ferror(file))
        error = errno;
    fclose(file);
    if (!error)
        return bytes;
    free(bytes.data);
    errno = error;
    return (struct bytes){0};
}

static uint32_t utf16_unit(const char *data, bool big_endian)
{
    const unsigned char *bytes = (const unsigned char *)data;
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static char *from_utf16(const char *data, size_t size, bool big_endian)
{
    char *text = alloc_zeroed(size * 2 + 1);
    size_t length = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = utf16_unit(data + i, big_endian);
        if (unit >= 0xd800 && unit < 0xdc00 && i + 3 < size) {
            i += 2;
            unit = 0x10000 + ((unit - 0xd800) << 10) + (utf16_unit(data + i, big_endian) & 0x3ff);
        }
        length += utf8_encode(unit ? unit : ' ', text + length);
    }
    return text;
}

/* A config starts with an ASCII character, so a zero byte beside it gives UTF-16 away. */
static char *to_utf8(const char *data, size_t size)
{
    char *text;
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || (data[0] && !data[1]))) {
        text = from_utf16(data, size, false);
    } else if (size >= 2 && (memcmp(data, "\xfe\xff", 2) == 0 || (!data[0] && data[1]))) {
        text = from_utf16(data, size, true);
    } else {
        text = alloc_zeroed(size + 1);
        for (size_t i = 0; i < size; i++)
            text[i] = (char)(data[i] ? data[i] : ' ');
    }
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        memset(text, ' ', 3);
    for (char *at = strchr(text, '\r'); at; at = strchr(at, '\r'))
        *at = at[1] == '\n' ? ' ' : '\n';
    return text;
}

static const char *past_string(const char *at)
{
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static int line_of(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static char *blank(char *from, const char *to)
{
    for (; from < to; from++)
        if (*from != '\n')
            *from = ' ';
    return from;
}

/* Blanks comments, trailing commas and no-break spaces. Returns a comment that never ends. */
static const char *blank_extras(char *at)
{
    char *comma = NULL;
    char last = '\0';
    while (*at) {
        if (at[0] == '/' && at[1] == '/') {
            at = blank(at, at + strcspn(at, "\n"));
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return at;
            at = blank(at, end + 2);
        } else if (strncmp(at, "\xc2\xa0", 2) == 0) {
            at = blank(at, at + 2);
        } else if (strchr(SPACE, *at)) {
            at++;
        } else {
            if (comma && (*at == '}' || *at == ']'))
                *comma = ' ';
            comma = *at == ',' && !strchr("[{,:", last) ? at : NULL;
            last = *at;
            at += *at == '"' ? past_string(at) - at : 1;
        }
    }
    return NULL;
}

static bool has_decimal_comma(const char *line, const char *end)
{
    for (const char *at = line; at < end; at = *at == '"' ? past_string(at) : at + 1) {
        if (*at != ':')
            continue;
        const char *number = at + 1 + strspn(at + 1, " \t-");
        const char *after = number + strspn(number, "0123456789");
        if (after > number && after[0] == ',' && isdigit((unsigned char)after[1]))
            return true;
    }
    return false;
}

static bool line_has(const char *line, const char *end, const char *text)
{
    const char *found = strstr(line, text);
    return found && found < end;
}

/* jansson says where it stopped; this says why, for the slips that people make. */
static const char *diagnose(const char *text, const json_error_t *error)
{
    const char *line = text;
    for (int i = 1; i < error->line && strchr(line, '\n'); i++)
        line = strchr(line, '\n') + 1;
    const char *end = line + strcspn(line, "\n");
    enum json_error_code code = json_error_code(error);
    if (code == json_error_duplicate_key)
        return "a duplicate key: it is given twice in one object";
    if (code == json_error_invalid_utf8)
        return "the file is not UTF-8; save it as UTF-8";
    if (line_has(line, end, "\xe2\x80\x9c") || line_has(line, end, "\xe2\x80\x9d") ||
        line_has(line, end, "\xe2\x80\x9e"))
        return "curly quotes; JSON needs straight ones (\")";
    if (has_decimal_comma(line, end))
        return "a decimal comma; write numbers with a point, as in 1.5";
    if (strstr(error->text, "near '''"))
        return "single quotes; JSON needs double ones (\")";
    if (code == json_error_premature_end_of_input)
        return "the file ends too soon; a closing bracket or quote is missing";
    if (strstr(error->text, "' expected near '\"") && !strstr(error->text, "':'"))
        return "a comma is missing before this";
    return "not valid JSON";
}

struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems)
{
    struct source *source = alloc_zeroed(sizeof *source);
    source->name = alloc_text(name);
    char *text = source->text = to_utf8(data, size);
    const char *open_comment = blank_extras(text);
    json_error_t error;
    if (open_comment) {
        problems_add_at(problems, name, line_of(text, open_comment),
                        "a /* comment is never closed");
    } else if (!text[strspn(text, SPACE)]) {
        problems_add_at(problems, name, 1, "the file is empty; a config is a JSON object");
    } else {
        source->json = json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
        if (!source->json)
            problems_add_at(problems, name, error.line, "%s (%s)", diagnose(text, &error),
                            error.text);
        else if (!json_is_object(source->json))
            problems_add_at(problems, name, 1, "a config is a JSON object, in { }");
    }
    if (json_is_object(source->json))
        return source;
    source_free(source);
    return NULL;
}

struct source *source_read(const char *file, struct problems *problems)
{
    struct bytes bytes = file_read(file, SOURCE_BYTES_MAX);
    if (!bytes.data) {
        problems_add_at(problems, file, 0, "cannot be read: %s%s", strerror(errno),
                        errno == EFBIG ? " (a config may be 4 MiB)" : "");
        return NULL;
    }
    struct source *source = source_parse(file, bytes.data, bytes.size, problems);
    free(bytes.data);
    return source;
}

void source_free(struct source *source)
{
    json_decref(source->json);
    free(source->name);
    free(source->text);
    free(source);
}

/* The text is known to be valid JSON from here on. Returns the next comma or closing bracket. */
static const char *past_value(const char *at)
{
    for (int depth = 0; *at; at = *at == '"' ? past_string(at) : at + 1) {
        if (depth == 0 && strchr(",]}", *at))
            break;
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    return at;
}

static const char *past_space(const char *at)
{
    return at + strspn(at, SPACE);
}

/* How much of `path` names the member at `at`, the index-th of its container; 0 if it does not. */
static size_t step_length(const char *at, bool in_object, size_t index, const char *path)
{
    char step[WORD_SIZE];
    TEXT_FORMAT(step, "[%zu]", index);
    size_t dot = in_object && *path == '.';
    size_t length = in_object ? (size_t)(past_string(at) - at) - 2 : strlen(step);
    if (strncmp(path + dot, in_object ? at + 1 : step, length) != 0)
        return 0;
    char next = path[dot + length];
    return !next || next == '.' || next == '[' ? dot + length : 0;
}

struct location source_locate(const struct source *source, const char *path)
{
    const char *value = past_space(source->text);
    const char *found = value;
    size_t matched = 0;
    while (path[matched] && (*value == '{' || *value == '[')) {
        bool in_object = *value == '{';
        const char *at = past_space(value + 1);
        size_t length = 0;
        for (size_t index = 0; !strchr("]}", *at); index++) {
            length = step_length(at, in_object, index, path + matched);
            if (length)
                break;
            at = past_value(at);
            at = past_space(at + (*at == ','));
        }
        if (!length)
            break;
        matched += length;
        found = at;
        value = in_object ? past_space(past_space(past_string(at)) + 1) : at;
    }
    return (struct location){line_of(source->text, found), matched};
}

void sources_locate(const struct list *sources, struct problems *problems)
{
    FOR_EACH (struct problem, problem, &problems->list) {
        if (problem->file[0])
            continue;
        struct location best = {0};
        FOR_EACH (const struct source, source, sources) {
            struct location location = source_locate(source, problem->path);
            if (source_index == 0 || location.matched > best.matched) {
                best = location;
                TEXT_SET(problem->file, source->name);
            }
        }
        problem->line = best.line;
    }
    problems_sort(problems);
}
