#include "protocol/map_read.h"

#include "director/space/map.h"
#include "json/json_out.h"
#include "protocol/fields.h"

static json_t *read_section(struct reader *reader, const struct schema *schema, const char **epoch);

/* A value of the wrong type is passed on unchanged, so that the config's checks report it. */
static json_t *json_of(struct token token)
{
    if (token_is_empty(token))
        return NULL;
    if (token.kind == TOKEN_STRING)
        return json_text(token.text);
    return token.kind == TOKEN_NUMBER && isfinite(token.number) ? json_real(token.number)
                                                                : json_true();
}

static json_t *read_one(struct reader *reader, const struct key *key)
{
    if (key->schema)
        return read_section(reader, key->schema, NULL);
    if (key->type == KEY_POSITION) {
        struct vec pos;
        const char *why;
        enum field_status status = field_position(reader, &pos, &why);
        if (status == FIELD_GIVEN)
            return json_pack("[fff]", pos.x, pos.y, pos.z);
        return status == FIELD_WRONG ? json_true() : NULL;
    }
    struct token token = reader_value(reader);
    const char *name;
    if (key->type == KEY_NAME && token_text(reader->arena, token, SIZE_MAX, &name) == FIELD_GIVEN)
        return json_text(name);
    return json_of(token);
}

static json_t *read_key(struct reader *reader, const struct key *key)
{
    if (key->shape == SHAPE_ONE)
        return read_one(reader, key);
    json_t *members = NULL;
    if (key->shape == SHAPE_LIST && reader_enter_array(reader)) {
        members = json_array();
        while (reader_item(reader))
            json_array_append_new(members, read_one(reader, key));
    } else if (key->shape == SHAPE_MAP && reader_enter_object(reader)) {
        members = json_object();
        for (const char *name = reader_key(reader); name; name = reader_key(reader))
            json_put(members, name, read_one(reader, key));
    }
    return members ? members : json_of(reader_value(reader));
}

static json_t *read_section(struct reader *reader, const struct schema *schema, const char **epoch)
{
    if (!reader_enter_object(reader))
        return json_of(reader_value(reader));
    json_t *section = json_object();
    for (const char *name = reader_key(reader); name; name = reader_key(reader)) {
        const struct key *key = schema->keys;
        while (key->name && !field_name_is(name, key->name))
            key++;
        if (key->name)
            json_put(section, key->name, read_key(reader, key));
        else if (epoch && field_name_is(name, "epoch"))
            field_text(reader, SIZE_MAX, epoch);
        else
            json_put(section, name, json_of(reader_value(reader)));
    }
    return section;
}

json_t *map_read(const char *body, size_t length, struct arena *arena, const char **epoch,
                 struct fault *fault)
{
    struct reader reader;
    *epoch = NULL;
    reader_open(&reader, arena, body, length);
    json_t *map = read_section(&reader, &map_schema, epoch);
    if (map && !json_is_object(map))
        fault_set(fault, STATUS_BAD_REQUEST, "bad_map", NULL, "the body must be a JSON object");
    if (reader_close(&reader, fault) && !fault->status)
        return map ? map : json_object();
    json_decref(map);
    return NULL;
}
