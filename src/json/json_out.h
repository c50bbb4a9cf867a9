/* Building JSON with jansson, in the forms that every reply shares. */
#ifndef JSON_JSON_OUT_H
#define JSON_JSON_OUT_H

#include <jansson.h>

#include "director/space/units.h"

/* Enough digits for any time or position, and few enough that 0.1 prints as 0.1. */
#define JSON_OUT_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* Bytes that are not UTF-8 become question marks, where json_string would fail. */
json_t *json_text(const char *text);
/* To a millionth, and finite. */
double json_round(double number);
/* Rounded so; a whole number is written as an integer. */
json_t *json_rounded(double number);
json_t *json_position(const struct units *units, struct vec metres);

void json_put(json_t *object, const char *key, json_t *value);
void json_put_text(json_t *object, const char *key, const char *text);
/* Leaves the key out if the text is NULL or empty. */
void json_put_given(json_t *object, const char *key, const char *text);
void json_put_number(json_t *object, const char *key, double number);

/* Reading, with "" and 0 for what is missing. */
const char *json_get_text(const json_t *object, const char *key);
double json_get_number(const json_t *object, const char *key);

#endif
