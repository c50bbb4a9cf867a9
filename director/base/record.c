#include "director/base/record.h"

#include <stdlib.h>

#include "director/base/list.h"

void record_clear(const struct record *record, void *value)
{
    for (const struct field *field = record->fields; field->name; field++) {
        void *member = (char *)value + field->offset;
        if (field->type == FIELD_RECORD || field->type == FIELD_MIXIN)
            record_clear(field->record, member);
        if (field->type != FIELD_LIST && field->type != FIELD_TABLE)
            continue;
        struct list *list = member;
        FOR_EACH (void, item, list)
            record_clear(field->record, item);
        list_free(list);
    }
}

void record_free(const struct record *record, void *value)
{
    record_clear(record, value);
    free(value);
}

void table_keep_among(struct list *table, const struct record *record, const struct list *among)
{
    if (table->count <= among->count)
        return;
    size_t kept = 0;
    FOR_EACH (char, key, table) {
        if (table_find(among, key))
            table->items[kept++] = key;
        else
            record_free(record, key);
    }
    table->count = kept;
}
