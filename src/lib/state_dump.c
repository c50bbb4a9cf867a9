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
    case FIELD_RECORD:
        state_dump(dump, field->record, member);
        break;
    default:
        put_list(dump, field->record, member);
    }
}

static bool is_zero(const struct field *field, const void *member)
{
    if (field->type == FIELD_LIST || field->type == FIELD_TABLE)
        return ((const struct list *)member)->count == 0;
    if (field->type == FIELD_RECORD || field->type == FIELD_MIXIN) {
        for (const struct field *inner = field->record->fields; inner->name; inner++)
            if (!is_zero(inner, (const char *)member + inner->offset))
                return false;
        return true;
    }
    size_t size = field->type == FIELD_TEXT ? 1 : field->size;
    for (size_t i = 0; i < size; i++)
        if (((const char *)member)[i])
            return false;
    return true;
}

static void put_fields(struct dump *dump, const struct record *record, const void *value)
{
    for (const struct field *field = record->fields; field->name; field++) {
        const void *member = (const char *)value + field->offset;
        if (field->type == FIELD_MIXIN) {
            put_fields(dump, field->record, member);
        } else if (!is_zero(field, member)) {
            dump_key(dump, field->name);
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
