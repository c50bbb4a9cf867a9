#include "lib/save.h"

#include <stdlib.h>

#include "json/json_out.h"
#include "json/pack.h"
#include "lib/state_dump.h"
#include "lib/state_json.h"

/* A save carries a mesh of up to this size. It names a larger one by its digest. */
enum { SAVED_POLYGONS_MAX = 1000 };

static const char SAVE_PREFIX[] = "director.";

/* `map` may be NULL. */
static struct dump begin_with_world(const struct world *world, const json_t *map)
{
    struct dump dump = {.exact = true};
    dump_raw(&dump, "{");
    dump_key(&dump, "format");
    dump_integer(&dump, SAVE_FORMAT);
    dump_key(&dump, "world");
    state_dump_world(&dump, world);
    if (map) {
        dump_key(&dump, "map");
        dump_json(&dump, map);
    }
    return dump;
}

static bool refuse(struct fault *fault, const char *why, const char *detail)
{
    return fault_set(fault, STATUS_BAD_REQUEST, "bad_save", "save", "the save %s%s", why, detail);
}

/* `json` has been migrated. */
static bool check_not_later(const json_t *json, struct fault *fault)
{
    char detail[MESSAGE_SIZE];
    double format = json_get_number(json, "format");
    const char *unknown = state_unknown_in_world(json_object_get(json, "world"));
    if (!unknown)
        unknown = state_unknown(&session_record, json_object_get(json, "game"));
    if (format > SAVE_FORMAT)
        TEXT_FORMAT(detail, "it has format %.15g, and this release reads up to %d", format,
                    SAVE_FORMAT);
    else if (unknown)
        TEXT_FORMAT(detail, "it holds \"%s\", which this release would lose", unknown);
    else
        return true;
    return refuse(fault, "is from a later release of directord: ", detail);
}

/* `json` has been migrated. */
static bool read_world(struct session *session, const json_t *json, struct fault *fault)
{
    const struct rules *rules = &session->config->rules;
    if (!check_not_later(json, fault))
        return false;
    if (json_get_number(json, "format") != SAVE_FORMAT)
        return refuse(fault, "is damaged, or cut short", "");
    const char *bad_field;
    struct world *world = state_read_world(rules, json_object_get(json, "world"), &bad_field);
    if (!world)
        return refuse(fault, "is damaged at ", bad_field);

    json_t *map_json = json_object_get(json, "map");
    const struct own_map *map = map_json ? own_map_restore(map_json, rules) : NULL;
    if (map_json && !map) {
        world_free(world);
        return refuse(fault, "is damaged at ", "map");
    }
    session_adopt(session, world, map);
    return true;
}

static json_t *map_for_save(const struct own_map *own)
{
    json_t *map = json_copy(own->json);
    if (own->mesh.shape) {
        json_t *mesh = json_copy(json_object_get(map, "mesh"));
        map_mesh_write_out(own->mesh.shape, mesh, SAVED_POLYGONS_MAX);
        json_put(map, "mesh", mesh);
    }
    return map;
}

char *save_write(const struct session *session)
{
    /* A view that owns nothing. What is zero in it is left out. */
    struct world saved = *session->world;
    saved.actors.outbox = (struct outbox){0};
    saved.actors.overrides = (struct list){0};
    json_t *map = session->map ? map_for_save(session->map) : NULL;
    struct dump dump = begin_with_world(&saved, map);
    json_decref(map);
    dump_raw(&dump, "}");
    struct bytes text = dump_into_text(&dump);
    struct bytes packed = pack_text(text);
    char *save = pack_ascii(SAVE_PREFIX, packed);
    free(packed.data);
    free(text.data);
    return save;
}

static bool has_prefix(const char *save)
{
    return strncmp(save, SAVE_PREFIX, strlen(SAVE_PREFIX)) == 0;
}

/* In today's format. */
static json_t *unpack_save(const char *save)
{
    struct bytes packed = unpack_ascii(save + strlen(SAVE_PREFIX));
    json_t *json = packed.data ? unpack_json(packed.data, packed.size) : NULL;
    json_t *current = migrate(json, migrations);
    json_decref(json);
    free(packed.data);
    return current;
}

bool save_load(struct session *session, const char *save, struct fault *fault)
{
    if (!has_prefix(save))
        return refuse(fault, "is not a string that the save route gave", "");
    json_t *json = unpack_save(save);
    bool loaded = read_world(session, json, fault);
    json_decref(json);
    return loaded;
}

json_t *save_map(const char *save)
{
    json_t *json = has_prefix(save) ? unpack_save(save) : NULL;
    json_t *map = json_incref(json_object_get(json, "map"));
    json_decref(json);
    return map;
}

struct dump checkpoint_begin(const struct session *session)
{
    struct dump dump = begin_with_world(session->world, session->map ? session->map->json : NULL);
    dump_key(&dump, "game");
    state_dump(&dump, &session_record, session);
    return dump;
}

json_t *checkpoint_write(const struct session *session)
{
    struct dump dump = checkpoint_begin(session);
    dump_raw(&dump, "}");
    return dump_into_tree(&dump);
}

static bool read_game(struct session *session, const json_t *json, struct fault *fault)
{
    const char *bad_field = state_read(&session_record, json_object_get(json, "game"), session);
    return !bad_field || refuse(fault, "is damaged at ", bad_field);
}

struct session *checkpoint_read(const char *id, const struct config *config, const json_t *json,
                                struct fault *fault)
{
    struct session *session = session_new(id, config, "");
    json_t *current = migrate(json, migrations);
    bool read = read_world(session, current, fault) && read_game(session, current, fault);
    json_decref(current);
    if (read)
        return session;
    session_free(session);
    return NULL;
}

bool checkpoint_is_later(const json_t *json)
{
    json_t *current = migrate(json, migrations);
    bool is_later = !check_not_later(current, &(struct fault){0});
    json_decref(current);
    return is_later;
}
