/* The protocol's kinds of field, read in all the forms in which engines write them. */
#ifndef JSON_FIELDS_H
#define JSON_FIELDS_H

#include "director/base/vec.h"
#include "json/reader.h"

/* Past this, a number is taken for garbage, as if it were not finite. */
#define FIELD_NUMBER_MAX 1e15
#define FIELD_COORDINATE_MAX 1e12
#define FIELD_SERIAL_MAX 9e18

enum field_status { FIELD_ABSENT, FIELD_GIVEN, FIELD_WRONG };

/* Equal but for letter case and underscores, so that maxHealth is max_health. */
bool field_name_is(const char *given, const char *name);
/* The place of `given` among NULL-ended names, or -1. */
int field_name_index(const char *const *names, const char *given);
/* What follows `prefix` in `given`, or NULL. */
const char *field_name_after(const char *given, const char *prefix);

/* null, false, "", [] and {}. */
bool token_is_empty(struct token token);

/* These set their result only if the field is given. A number that is not finite is wrong. */
enum field_status field_number(struct reader *reader, double *number);
enum field_status field_serial(struct reader *reader, int64_t *serial);
enum field_status field_flag(struct reader *reader, bool *flag);
/* A string, or a number's digits, of fewer than `size` bytes. */
enum field_status field_text(struct reader *reader, size_t size, const char **text);
enum field_status token_text(struct arena *arena, struct token token, size_t size,
                             const char **text);
/* In game units. `*why` is set when it is wrong. */
enum field_status field_position(struct reader *reader, struct vec *pos, const char **why);

#endif
