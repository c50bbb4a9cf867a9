#include "config/source.h"

#include <stdlib.h>

#include "config/syntax_hints.h"
#include "platform/path.h"
#include "util/utf8.h"

static const char SPACE[] = " \t\r\n";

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
        length += utf8_write(unit ? unit : ' ', text + length);
    }
    return text;
}

/* A config starts with an ASCII character, so a zero byte beside it gives UTF-16 away. */
enum source_encoding source_encoding(const char *data, size_t size)
{
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || (data[0] && !data[1])))
        return SOURCE_UTF16_LE;
    if (size >= 2 && (memcmp(data, "\xfe\xff", 2) == 0 || (!data[0] && data[1])))
        return SOURCE_UTF16_BE;
    return SOURCE_UTF8;
}

char *source_text(const char *data, size_t size)
{
    char *text;
    enum source_encoding encoding = source_encoding(data, size);
    if (encoding != SOURCE_UTF8) {
        text = from_utf16(data, size, encoding == SOURCE_UTF16_BE);
    } else {
        text = alloc_zeroed(size + 1);
        for (size_t i = 0; i < size; i++)
            text[i] = (char)(data[i] ? data[i] : ' ');
    }
    memset(text, ' ', utf8_mark_length(text));
    for (char *at = strchr(text, '\r'); at; at = strchr(at, '\r'))
        *at = at[1] == '\n' ? ' ' : '\n';
    return text;
}

int source_line_of(const char *text, const char *at)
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
            at += *at == '"' ? json_past_string(at) - at : 1;
        }
    }
    return NULL;
}

struct source *source_parse_up_to(const char *name, const char *data, size_t size, size_t most,
                                  struct problems *problems)
{
    size_t errors = problems->errors;
    struct source *source = alloc_zeroed(sizeof *source);
    source->name = alloc_text(name);
    char *text = source_text(data, size);
    const char *open_comment = blank_extras(text);
    source_lift_polygons(text, &source->polygons);
    if (open_comment) {
        problems_add_at(problems, name, source_line_of(text, open_comment),
                        "a /* comment is never closed");
    } else if (!text[strspn(text, SPACE)]) {
        problems_add_at(problems, name, 1, "the file is empty; a config is a JSON object");
    } else if (strlen(text) > most && source->polygons.fault.line) {
        problems_add_at(problems, name, source->polygons.fault.line, "%s",
                        source->polygons.fault.text);
    } else if (strlen(text) > most) {
        problems_add_at(problems, name, 0,
                        "is too large: a config may be 4 MiB, apart from its mesh");
    } else {
        source->json = syntax_parse_with_hints(&text, name, problems);
        if (source->json && !json_is_object(source->json))
            problems_add_at(problems, name, 1, "a config is a JSON object, in { }");
    }
    if (json_is_object(source->json))
        source->line_index = line_index_of(text, source->json, &source->arena);
    free(text);
    source->is_mended = problems->errors > errors;
    if (source->line_index)
        return source;
    source_free(source);
    return NULL;
}

struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems)
{
    return source_parse_up_to(name, data, size, SIZE_MAX, problems);
}

struct source *source_read(const char *file, struct problems *problems)
{
    struct bytes bytes = source_read_bytes(file, problems);
    struct source *source =
        bytes.data ? source_parse_up_to(file, bytes.data, bytes.size, SOURCE_BYTES_MAX, problems)
                   : NULL;
    free(bytes.data);
    return source;
}

void source_free(struct source *source)
{
    json_decref(source->json);
    free(source->name);
    polygons_free(&source->polygons);
    arena_free(&source->arena);
    free(source);
}

void source_path_beside(const struct source *source, const char *name, char path[SOURCE_PATH_SIZE])
{
    int folder = path_is_absolute(name) ? 0 : path_folder_length(source->name);
    text_format(path, SOURCE_PATH_SIZE, "%.*s%s", folder, source->name, name);
}

void sources_locate(const struct list *sources, struct problems *problems)
{
    FOR_EACH (struct problem, problem, &problems->list) {
        if (problem->file[0])
            continue;
        struct text_position best = {0};
        FOR_EACH (const struct source, source, sources) {
            struct text_position location = line_index_locate(source->line_index, problem->path);
            if (source_index == 0 || location.matched > best.matched) {
                best = location;
                TEXT_SET(problem->file, source->name);
            }
        }
        problem->line = best.line;
    }
    problems_sort(problems);
}
