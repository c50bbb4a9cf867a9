/* Meshes: the input is read as an OBJ file, as the body of a posted map, and as a stored mesh. */
#include "config/source.h"
#include "meshes/polygons_obj.h"
#include "protocol/map_read.h"
#include "tests/fuzz/fuzz.h"

static void check_encoding(const struct mesh_shape *shape)
{
    struct polygons polygons = {0};
    fuzz_require(polygons_decode(&polygons, shape->encoded), "what was read can be stored");
    const struct mesh_shape *again = mesh_shape_of(&polygons);
    fuzz_require(again == shape, "a stored mesh keeps its digest");
    mesh_shape_release(again);
    polygons_free(&polygons);
}

static void play_on(json_t *map)
{
    struct fault fault = {0};
    struct session *session = session_new("fuzz", fuzz_config(), "first");
    if (session_set_map(session, map, &fault))
        fuzz_play_on(session);
    else
        fuzz_require(fault.message[0] && !session->map, "a refusal says why, and changes nothing");
    session_free(session);
}

/* Releases the shape. */
static void play_on_shape(const struct mesh_shape *shape)
{
    json_t *map = json_pack("{s{ss}}", "mesh", "digest", shape->digest);
    play_on(map);
    json_decref(map);
    mesh_shape_release(shape);
}

static void read_as_obj(const char *data, size_t size)
{
    struct polygons polygons = {0};
    char *text = source_text(data, size);
    polygons_read_obj(&polygons, text);
    if (!polygons_are_refused(&polygons)) {
        const struct mesh_shape *shape = mesh_shape_of(&polygons);
        check_encoding(shape);
        play_on_shape(shape);
    }
    polygons_free(&polygons);
    free(text);
}

static void read_as_body(const char *data, size_t size)
{
    struct arena arena = {0};
    struct map_message message;
    if (map_read(data, size, &arena, &message, &(struct fault){0}) && message.shape) {
        check_encoding(message.shape);
        play_on(message.map);
    }
    map_message_free(&message);
    arena_free(&arena);
}

static void read_as_stored(const char *data, size_t size)
{
    struct bytes encoded = {memcpy(alloc_zeroed(size), data, size), size};
    const struct mesh_shape *shape = mesh_shape_of_encoded(encoded);
    if (shape)
        play_on_shape(shape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_obj((const char *)data, size);
    read_as_body((const char *)data, size);
    read_as_stored((const char *)data, size);
    return 0;
}
