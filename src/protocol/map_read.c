#include "protocol/map_read.h"

#include "director/space/map.h"
#include "json/fields.h"
#include "json/json_out.h"
#include "meshes/polygons_json.h"

struct map_reader {
    struct reader json;
    struct map_message *message;
    struct polygons polygons;
    bool lists_polygons;
};

static json_t *read_section(struct map_reader *map, const struct schema *schema);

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

static json_t *read_one(struct map_reader *map, const struct key *key)
{
    struct reader *reader = &map->json;
    if (key->schema)
        return read_section(map, key->schema);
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

static json_t *read_key(struct map_reader *map, const struct key *key)
{
    struct reader *reader = &map->json;
    if (key->shape == SHAPE_ONE)
        return read_one(map, key);
    json_t *members = NULL;
    if (key->shape == SHAPE_LIST && reader_enter_array(reader)) {
        members = json_array();
        while (reader_item(reader))
            json_array_append_new(members, read_one(map, key));
    } else if (key->shape == SHAPE_MAP && reader_enter_object(reader)) {
        members = json_object();
        for (const char *name = reader_key(reader); name; name = reader_key(reader))
            json_put(members, name, read_one(map, key));
    }
    return members ? members : json_of(reader_value(reader));
}

static json_t *read_section(struct map_reader *map, const struct schema *schema)
{
    struct reader *reader = &map->json;
    if (!reader_enter_object(reader))
        return json_of(reader_value(reader));
    json_t *section = json_object();
    for (const char *name = reader_key(reader); name; name = reader_key(reader)) {
        const struct key *key = schema->keys;
        while (key->name && !field_name_is(name, key->name))
            key++;
        if (schema == &mesh_schema && polygons_read_key(&map->polygons, name, reader))
            map->lists_polygons = true;
        else if (key->name)
            json_put(section, key->name, read_key(map, key));
        else if (schema == &map_schema && field_name_is(name, "epoch"))
            field_text(reader, SIZE_MAX, &map->message->epoch);
        else
            json_put(section, name, json_of(reader_value(reader)));
    }
    return section;
}

/* An empty object is no mesh, and nor are the defaults that Unity writes in place of null. */
static bool means_no_mesh(const struct map_reader *map, const json_t *mesh)
{
    const json_t *step_m = json_object_get(mesh, "step_m");
    if (!map->lists_polygons)
        return json_is_object(mesh) && !json_object_size(mesh);
    return !map->polygons.vertices.count && !polygons_count(&map->polygons) &&
           json_is_number(step_m) && json_number_value(step_m) == 0;
}

static void take_polygons(const struct map_reader *map, struct fault *fault)
{
    struct map_message *message = map->message;
    json_t *mesh = json_object_get(message->map, "mesh");
    const struct polygons_fault *bad = &map->polygons.fault;
    if (polygons_are_refused(&map->polygons)) {
        char path[PATH_SIZE];
        TEXT_FORMAT(path, "map.mesh%s%s", bad->key[0] ? "." : "", bad->key);
        fault_set(fault, STATUS_BAD_REQUEST, "bad_map", path, "%s: %s", path, bad->text);
    } else if (means_no_mesh(map, mesh)) {
        json_object_del(message->map, "mesh");
    } else if (map->lists_polygons) {
        message->shape = mesh_shape_of(&map->polygons);
        json_put_text(mesh, "digest", message->shape->digest);
    }
}

bool map_read(const char *body, size_t length, struct arena *arena, struct map_message *message,
              struct fault *fault)
{
    struct map_reader map = {.message = message};
    *message = (struct map_message){0};
    reader_open(&map.json, arena, body, length);
    message->map = read_section(&map, &map_schema);
    if (!message->map)
        message->map = json_object();
    if (!json_is_object(message->map))
        fault_set(fault, STATUS_BAD_REQUEST, "bad_map", NULL, "the body must be a JSON object");
    if (reader_close(&map.json, fault) && !fault->status)
        take_polygons(&map, fault);
    polygons_free(&map.polygons);
    return !fault->status;
}

void map_message_free(struct map_message *message)
{
    json_decref(message->map);
    mesh_shape_release(message->shape);
    *message = (struct map_message){0};
}
