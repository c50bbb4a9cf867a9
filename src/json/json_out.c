#include "json/json_out.h"

#include <stdlib.h>

#include "director/base/text.h"
#include "util/utf8.h"

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *mended = alloc_text(text);
    for (char *at = mended; *at; at += utf8_valid_length(at))
        if (!utf8_valid_length(at))
            *at = '?';
    string = json_string(mended);
    free(mended);
    return string;
}

double json_round(double number)
{
    if (fabs(number) < 1e9)
        return round(number * 1e6) / 1e6;
    return isnan(number) ? 0 : clamp(number, -1e300, 1e300);
}

json_t *json_rounded(double number)
{
    double rounded = json_round(number);
    return fabs(number) < 1e15 && rounded == floor(rounded) ? json_integer((json_int_t)rounded)
                                                            : json_real(rounded);
}

json_t *json_position(const struct units *units, struct vec metres)
{
    struct vec game = units_to_game(units, metres);
    json_t *position = json_object();
    json_put_number(position, "x", game.x);
    json_put_number(position, "y", game.y);
    json_put_number(position, "z", game.z);
    return position;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

void json_put_text(json_t *object, const char *key, const char *text)
{
    json_put(object, key, json_text(text));
}

void json_put_given(json_t *object, const char *key, const char *text)
{
    if (text_given(text))
        json_put_text(object, key, text);
}

void json_put_number(json_t *object, const char *key, double number)
{
    json_put(object, key, json_rounded(number));
}

const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double json_get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}
