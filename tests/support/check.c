#include "tests/support/check.h"

#include <unistd.h>

enum { TEXT_SIZE = 65536 };

static struct arena arena;
static json_t *kept_json;

static void free_all(void)
{
    arena_free(&arena);
    json_decref(kept_json);
}

struct arena *test_arena(void)
{
    if (!kept_json) {
        kept_json = json_array();
        atexit(free_all);
    }
    return &arena;
}

json_t *kept(json_t *json)
{
    test_arena();
    json_array_append_new(kept_json, json);
    return json;
}

void check_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    if (!(value >= low && value <= high))
        check_fail(file, line, "%s is %g, not between %g and %g", what, value, low, high);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        check_fail(file, line, "\"%s\" is not in: %.900s", part, text ? text : "(null)");
}

json_t *json_at(const json_t *json, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, ".");
        char key[NAME_SIZE];
        TEXT_FORMAT(key, "%.*s", (int)length, path);
        json = json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                                   : json_object_get(json, key);
        path += length + (path[length] == '.');
    }
    return (json_t *)json;
}

const char *text_at(const json_t *json, const char *path)
{
    const char *text = json_string_value(json_at(json, path));
    return text ? text : "";
}

double number_at(const json_t *json, const char *path)
{
    return json_is_number(json_at(json, path)) ? json_number_value(json_at(json, path)) : NAN;
}

const char *quoted(const char *format, ...)
{
    static char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return arena_text(test_arena(), text);
}

static const char *path_in(const char *variable, const char *relative)
{
    const char *folder = getenv(variable);
    if (!folder)
        FAIL("%s is not set; run this through `make check`", variable);
    return arena_format(test_arena(), "%s/%s", folder, relative);
}

struct bytes pack_json(const json_t *json)
{
    struct bytes text = pack_exact_text(json);
    struct bytes packed = pack_text(text);
    free(text.data);
    return packed;
}

const char *source_path(const char *relative)
{
    return path_in("DIRECTOR_SOURCE_DIR", relative);
}

const char *build_path(const char *relative)
{
    return path_in("DIRECTOR_BUILD_DIR", relative);
}

const char *shared_path(const char *relative)
{
    const char *path = source_path(arena_format(test_arena(), "../shared/%s", relative));
    if (access(path, R_OK) != 0) {
        print_message("skipped: there is no ../shared/%s\n", relative);
        skip();
    }
    return path;
}
