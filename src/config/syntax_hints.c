#include "config/syntax_hints.h"

#include <ctype.h>
#include <stdlib.h>

#include "config/line_index.h"

/* Each syntax error costs one more parse, so fewer are reported in a long file. */
enum { SLIPS_MAX = 50, REPARSED_BYTES_MAX = 4 << 20 };

/* Where jansson stopped. The text has room for one more byte. */
struct stop {
    const json_error_t *error;
    char *text, *line, *token_end;
    bool mended;
};

static bool says(const struct stop *stop, const char *words)
{
    return strstr(stop->error->text, words) != NULL;
}

/* The opening quote of the string that jansson stopped after, or NULL. */
static char *last_string(const struct stop *stop)
{
    for (char *at = stop->line; at < stop->token_end; at++) {
        if (*at != '"')
            continue;
        if (json_past_string(at) == stop->token_end)
            return at;
        at += json_past_string(at) - at - 1;
    }
    return NULL;
}

static void drop_member(struct stop *stop)
{
    char *at = last_string(stop);
    if (!at)
        return;
    const char *end = json_past_value(at);
    while (at > stop->text && *at != ',')
        at--;
    for (; at < end; at++)
        *at = *at == '\n' ? '\n' : ' ';
    stop->mended = true;
}

static size_t quote_length(const char *at, const char *const *quotes)
{
    for (; *quotes; quotes++)
        if (strncmp(at, *quotes, strlen(*quotes)) == 0)
            return strlen(*quotes);
    return 0;
}

static bool straighten(struct stop *stop, const char *const *quotes)
{
    char *to = stop->line;
    const char *from = stop->line;
    while (*from && *from != '\n') {
        size_t length = quote_length(from, quotes);
        *to++ = (char)(length ? '"' : *from);
        from += length ? length : 1;
        stop->mended |= length > 0;
    }
    memset(to, ' ', (size_t)(from - to));
    return stop->mended;
}

static bool mend_decimal_comma(struct stop *stop)
{
    for (char *at = stop->line; at < stop->token_end && !stop->mended;
         at += *at == '"' ? json_past_string(at) - at : 1) {
        if (*at != ':')
            continue;
        char *number = at + 1 + strspn(at + 1, " \t-");
        char *after = number + strspn(number, "0123456789");
        stop->mended = after > number && after[0] == ',' && isdigit((unsigned char)after[1]);
        if (stop->mended)
            *after = '.';
    }
    return stop->mended;
}

static bool mend_missing_comma(struct stop *stop)
{
    if (!says(stop, "' expected near") || says(stop, "':' expected") || says(stop, "string or"))
        return false;
    char *token = stop->token_end[-1] == '{' ? stop->token_end - 1 : last_string(stop);
    if (!token)
        return false;
    memmove(token + 1, token, strlen(token) + 1);
    *token = ',';
    stop->mended = true;
    return true;
}

/* jansson says where it stopped; this says why. */
static const char *diagnose(struct stop *stop)
{
    static const char *const curly[] = {"“", "”", "„", NULL};
    static const char *const single[] = {"'", "‘", "’", NULL};
    enum json_error_code code = json_error_code(stop->error);
    if (code == json_error_duplicate_key) {
        drop_member(stop);
        return "a duplicate key: it is given twice in one object";
    }
    if (code == json_error_invalid_utf8)
        return "the file is not UTF-8; save it as UTF-8";
    if (mend_decimal_comma(stop))
        return "a decimal comma; write numbers with a point, as in 1.5";
    if (straighten(stop, curly))
        return "curly quotes; JSON needs straight ones (\")";
    if ((says(stop, "near '''") || says(stop, "near '‘")) && straighten(stop, single))
        return "single quotes; JSON needs double ones (\")";
    if (code == json_error_premature_end_of_input)
        return "the file ends too soon; a closing bracket or quote is missing";
    if (code == json_error_end_of_input_expected)
        return "the config has ended before this; is there a closing bracket too many?";
    if (mend_missing_comma(stop))
        return "a comma is missing before this";
    if (says(stop, "near '`'"))
        return "a line of backticks, as around pasted code; remove it";
    if (says(stop, "near '#'"))
        return "a comment begins with //, not with #";
    if (says(stop, "invalid token") || says(stop, "string or '}'"))
        return "not valid JSON; keys and names go in double quotes, numbers are written as 0.5, "
               "and true and false in lower case";
    return "not valid JSON";
}

static struct stop stop_at(char *text, const json_error_t *error)
{
    struct stop stop = {error, text, text, text + error->position, false};
    for (int i = 1; i < error->line && strchr(stop.line, '\n'); i++)
        stop.line = strchr(stop.line, '\n') + 1;
    return stop;
}

json_t *syntax_parse_with_hints(char **text, const char *file, struct problems *problems)
{
    size_t length = strlen(*text);
    *text = alloc_resize(*text, length + SLIPS_MAX + 1);
    for (size_t slips = 0; slips < SLIPS_MAX && slips * length <= REPARSED_BYTES_MAX; slips++) {
        json_error_t error;
        json_t *json = json_loads(*text, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
        if (json)
            return json;
        struct stop stop = stop_at(*text, &error);
        problems_add_at(problems, file, error.line, "%s (%s)", diagnose(&stop), error.text);
        if (!stop.mended)
            break;
    }
    return NULL;
}
