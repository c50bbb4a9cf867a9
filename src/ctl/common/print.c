#include "ctl/common/print.h"

#include "platform/terminal.h"
#include "util/utf8.h"

enum { LINE_SIZE = 2048 };

void print_vline(FILE *out, const char *format, va_list arguments)
{
    char raw[LINE_SIZE];
    char line[LINE_SIZE];
    text_vformat(raw, sizeof raw, format, arguments);
    utf8_printable(line, sizeof line, raw);
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    fprintf(out, "%.*s\n", (int)length, line);
}

PRINTF_LIKE(2, 3) static void print_line_to(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_vline(out, format, arguments);
    va_end(arguments);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_vline(stdout, format, arguments);
    va_end(arguments);
}

void print_json(const json_t *json)
{
    json_dumpf(json, stdout, JSON_OUT_FLAGS | JSON_ENSURE_ASCII);
    putchar('\n');
}

int print_answer(const struct ctl *ctl, json_t *json,
                 void (*show)(const struct ctl *, const json_t *))
{
    if (!json)
        return EXIT_FAILURE;
    if (ctl->json)
        print_json(json);
    else
        show(ctl, json);
    json_decref(json);
    return EXIT_SUCCESS;
}

void format_problem(char *text, size_t size, const json_t *problem)
{
    const char *key = json_get_text(problem, "key");
    char line[WORD_SIZE] = "";
    if (json_get_number(problem, "line") > 0)
        TEXT_FORMAT(line, ":%.0f", json_get_number(problem, "line"));
    text_format(text, size, "%s%s: %s%s%s", json_get_text(problem, "file"), line, key,
                key[0] ? ": " : "", json_get_text(problem, "message"));
}

void print_problems(FILE *out, const json_t *problems, const char *label)
{
    for (size_t i = 0; i < json_array_size(problems); i++) {
        char text[LINE_SIZE];
        format_problem(text, sizeof text, json_array_get(problems, i));
        print_line_to(out, "%s%s", label, text);
    }
}

void print_warnings(const json_t *world)
{
    const json_t *warnings = json_object_get(world, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *warning = json_array_get(warnings, i);
        print_line("warning: %s: %s (x%.0f)", json_get_text(world, "world"),
                   json_get_text(warning, "message"), json_get_number(warning, "count"));
    }
}

void format_bar(char bar[BAR_SIZE], double value, int cells)
{
    int filled = (int)(clamp(value, 0, 1) * cells + 0.5);
    for (int i = 0; i < cells; i++)
        bar[i] = i < filled ? '#' : '.';
    bar[cells] = '\0';
}

void format_time(char text[WORD_SIZE], double time_s)
{
    long long seconds = (long long)fabs(time_s + 1e-6);
    const char *sign = time_s <= -1 ? "-" : "";
    if (seconds < 3600)
        text_format(text, WORD_SIZE, "%s%lld:%02lld", sign, seconds / 60, seconds % 60);
    else
        text_format(text, WORD_SIZE, "%s%lld:%02lld:%02lld", sign, seconds / 3600,
                    seconds / 60 % 60, seconds % 60);
}

bool output_is_live(void)
{
    const char *terminal = getenv("TERM");
    return terminal_shows(stdout) && !(terminal && text_equal(terminal, "dumb"));
}

void format_tracks(char text[MESSAGE_SIZE], const json_t *player)
{
    const json_t *tracks = json_object_get(player, "tracks");
    text[0] = '\0';
    for (size_t i = 0; json_array_size(tracks) > 1 && i < json_array_size(tracks); i++)
        text_join(text, MESSAGE_SIZE, "%s %.0f", json_get_text(json_array_get(tracks, i), "name"),
                  json_get_number(json_array_get(tracks, i), "level"));
}
