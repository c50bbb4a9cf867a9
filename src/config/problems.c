#include "config/problems.h"

#include <ctype.h>
#include <stdlib.h>

#include "json/json_out.h"
#include "util/utf8.h"

PRINTF_LIKE(3, 0)
static struct problem *add(struct problems *problems, bool is_error, const char *format,
                           va_list arguments)
{
    /* In a full list, a new problem replaces the last warning, or else the last error. */
    if (problems->list.count >= PROBLEMS_MAX) {
        size_t victim = PROBLEMS_MAX - 1;
        FOR_EACH (const struct problem, kept, &problems->list)
            victim = kept->is_error ? victim : kept_index;
        free(list_take(&problems->list, victim));
    }
    struct problem *problem = list_add(&problems->list, sizeof *problem);
    problem->is_error = is_error;
    problems->errors += is_error;
    text_vformat(problem->text, sizeof problem->text, format, arguments);
    return problem;
}

struct problem *problems_add(struct problems *problems, bool is_error, const char *path,
                             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem = add(problems, is_error, format, arguments);
    va_end(arguments);
    TEXT_SET(problem->path, path);
    return problem;
}

void problems_add_at(struct problems *problems, const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem = add(problems, true, format, arguments);
    va_end(arguments);
    TEXT_SET(problem->file, file);
    problem->line = line;
}

static int compare(const void *left, const void *right)
{
    const struct problem *a = *(void *const *)left;
    const struct problem *b = *(void *const *)right;
    int order = strcmp(a->file, b->file);
    if (!order)
        order = a->line - b->line;
    if (!order)
        order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->text, b->text);
}

void problems_sort(struct problems *problems)
{
    struct list *list = &problems->list;
    if (list->count)
        qsort(list->items, list->count, sizeof(void *), compare);
    for (size_t i = list->count; i-- > 1;)
        if (!((struct problem *)list->items[i])->is_error &&
            compare(&list->items[i], &list->items[i - 1]) == 0)
            free(list_take(list, i));
}

void problems_free(struct problems *problems)
{
    list_free(&problems->list);
    problems->errors = 0;
}

void problem_describe(const struct problem *problem, char *line, size_t size)
{
    char number[WORD_SIZE] = "";
    char raw[sizeof *problem + NAME_SIZE];
    if (problem->line)
        TEXT_FORMAT(number, ":%d", problem->line);
    TEXT_FORMAT(raw, "%s%s: %s%s%s%s", problem->file, number, problem->path,
                problem->path[0] ? ": " : "", problem->is_error ? "" : "warning: ", problem->text);
    utf8_printable(line, size, raw);
}

json_t *problems_write(const struct problems *problems, bool errors)
{
    json_t *array = json_array();
    FOR_EACH (const struct problem, problem, &problems->list) {
        if (problem->is_error != errors)
            continue;
        json_t *out = json_object();
        json_put_text(out, "file", problem->file);
        json_put_number(out, "line", problem->line);
        json_put_text(out, "key", problem->path);
        json_put_text(out, "message", problem->text);
        json_array_append_new(array, out);
    }
    return array;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, without regard to case. Both names are shorter than NAME_SIZE. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t row[NAME_SIZE];
    size_t width = strlen(b);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < width; j++) {
            bool differ = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]);
            size_t replaced = diagonal + differ;
            diagonal = row[j + 1];
            row[j + 1] = least(replaced, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    size_t length = strlen(suggestion->given);
    if (length >= NAME_SIZE || strlen(name) >= NAME_SIZE)
        return;
    size_t distance = edit_distance(suggestion->given, name);
    bool near = distance <= (length < 4 ? 1 : 2 + length / 8) ||
                (length >= 4 && strncmp(suggestion->given, name, length) == 0);
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(const struct suggestion *suggestion, struct arena *arena)
{
    return suggestion->best ? arena_format(arena, "; did you mean \"%s\"?", suggestion->best) : "";
}

const char *suggest_from(const struct list *names, const char *given, struct arena *arena)
{
    struct suggestion suggestion = {.given = given};
    FOR_EACH (const char, name, names)
        suggestion_offer(&suggestion, name);
    return suggestion_text(&suggestion, arena);
}
