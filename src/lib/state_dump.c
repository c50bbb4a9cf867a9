#include "lib/state_dump.h"

#include <inttypes.h>

#include "director/arbiter/spawner.h"
#include "lib/state_json.h"

static void put_list(struct dump *dump, const struct record *record, const struct list *list)
{
    dump_raw(dump, "[");
    FOR_EACH (const void, item, list) {
        dump_raw(dump, item_index ? "," : "");
        state_dump(dump, record, item);
    }
    dump_raw(dump, "]");
}

static void put_real(struct dump *dump, double real)
{
    dump_real(dump, isnan(real) ? 0 : clamp(real, -STATE_REAL_MAX, STATE_REAL_MAX));
}

static void put_reals(struct dump *dump, const double *reals, size_t count)
{
    dump_raw(dump, "[");
    for (size_t i = 0; i < count; i++) {
        dump_raw(dump, i ? "," : "");
        put_real(dump, reals[i]);
    }
    dump_raw(dump, "]");
}

static void put_field(struct dump *dump, const struct field *field, const void *member)
{
    const struct vec *vec = member;
    char hex[WORD_SIZE];
    switch (field->type) {
    case FIELD_REAL:
        put_real(dump, *(const double *)member);
        break;
    case FIELD_REALS:
        put_reals(dump, member, field->size / sizeof(double));
        break;
    case FIELD_INT:
        dump_integer(dump, *(const int *)member);
        break;
    case FIELD_SERIAL:
        dump_integer(dump, *(const int64_t *)member);
        break;
    case FIELD_BITS:
        TEXT_FORMAT(hex, "%" PRIx64, *(const uint64_t *)member);
        dump_text(dump, hex);
        break;
    case FIELD_BOOL:
        dump_raw(dump, *(const bool *)member ? "true" : "false");
        break;
    case FIELD_TEXT:
        dump_text(dump, member);
        break;
    case FIELD_WORD:
        dump_text(dump, field->words[*(const int *)member]);
        break;
    case FIELD_VEC:
        put_reals(dump, (const double[]){vec->x, vec->y, vec->z}, 3);
        break;
    default:
        put_list(dump, field->record, member);
    }
}

/* By their bits, so that -0.0 is kept. */
static bool are_zero_words(const char *bytes, size_t size)
{
    uint64_t word = 0;
    for (size_t at = 0; at < size && !word; at += sizeof word)
        memcpy(&word, bytes + at, sizeof word);
    return !word;
}

/* A field that is no record. */
static bool is_zero(const struct field *field, const void *member)
{
    switch (field->type) {
    case FIELD_LIST:
    case FIELD_TABLE:
        return ((const struct list *)member)->count == 0;
    case FIELD_TEXT:
        return !*(const char *)member;
    case FIELD_BOOL:
        return !*(const bool *)member;
    case FIELD_INT:
    case FIELD_WORD:
        return !*(const int *)member;
    default:
        return are_zero_words(member, field->size);
    }
}

/* A record is written before it is known to be zero, and taken back if so, to visit it once. */
static void put_record_unless_zero(struct dump *dump, const struct field *field, const void *member)
{
    size_t length_before = dump->length;
    dump_plain_key(dump, field->name);
    size_t empty_length = dump->length + strlen("{}");
    state_dump(dump, field->record, member);
    if (dump->length == empty_length)
        dump->length = length_before;
}

static void put_fields(struct dump *dump, const struct record *record, const void *value)
{
    for (const struct field *field = record->fields; field->name; field++) {
        const void *member = (const char *)value + field->offset;
        if (field->type == FIELD_MIXIN) {
            put_fields(dump, field->record, member);
        } else if (field->type == FIELD_RECORD) {
            put_record_unless_zero(dump, field, member);
        } else if (!is_zero(field, member)) {
            dump_plain_key(dump, field->name);
            put_field(dump, field, member);
        }
    }
}

void state_dump(struct dump *dump, const struct record *record, const void *value)
{
    dump_raw(dump, "{");
    put_fields(dump, record, value);
    dump_raw(dump, "}");
}

void state_dump_world(struct dump *dump, const struct world *world)
{
    dump_raw(dump, "{");
    put_fields(dump, &world_record, world);
    dump_key(dump, "spawners");
    dump_raw(dump, "{");
    FOR_EACH (const struct spawner, spawner, &world->spawners) {
        dump_key(dump, spawner->kind->name);
        state_dump(dump, spawner->kind->record, spawner->state);
    }
    dump_raw(dump, "}}");
}
