/* Meshes as configs, OBJ files and the bodies of requests give them. */
#include "config/config.h"
#include "json/pack.h"
#include "lib/session.h"
#include "protocol/map_read.h"
#include "tests/support/edit.h"
#include "tests/support/process.h"
#include "util/sha256.h"

#define TEXT(...) arena_format(test_arena(), __VA_ARGS__)
#define CORNERS "'vertices': [[0, 0, 0], [8, 0, 0], [8, 0, 6], [0, 0, 6]]"
#define ROOM CORNERS ", 'polygons': [[0, 1, 2, 3]]"
#define OBJ_CORNERS "v 0 0 0\nv 8 0 0\nv 8 0 6\nv 0 0 6\n"

static struct config *loaded(const char *file)
{
    struct problems problems = {0};
    struct config *config = config_load(file, &problems);
    problems_print(&problems, stderr);
    assert_non_null(config);
    problems_free(&problems);
    return config;
}

static struct config *config_of(const char *text)
{
    return loaded(temp_file("my.json", quoted("%s", text)));
}

static const char *refusal_of(const char *text)
{
    text = quoted("%s", text);
    return problems_in(text, strlen(text), false);
}

TEST(a_config_s_mesh_is_in_game_units_and_axes)
{
    struct config *config =
        config_of("{'space': {'units_per_meter': 2}, 'map': {'mesh': {" ROOM "}}}");
    const struct mesh *mesh = config->rules.map.mesh;
    assert_near(mesh->step_m, 0.5, 0);
    assert_near(mesh->cells.items[0].ground_m2, 12, 1e-9);
    assert_near(mesh->cells.items[0].center.y, 1.5, 1e-9);
    assert_near(number_at(config->effective, "map.mesh.vertices.2.2"), 6, 0);
    config_free(config);
}

TEST(a_bad_polygon_is_named_with_its_line)
{
    static const char *const cases[][2] = {{"[0, 2, 1, 3]", "is not convex"},
                                           {"[0, 1, 4]", "names vertex 4"},
                                           {"[0, 1]", "has 2 corners"},
                                           {"[0, 1, 2.5]", "has an index that is not"},
                                           {"3", "must be a list of the indices"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problems = refusal_of(TEXT("{'map': {'mesh': {" CORNERS ", // floor\n"
                                               "'polygons': [[0, 1, 2],\n%s,\n]}},\n'limts': 1}",
                                               cases[i][0]));
        assert_contains(problems, TEXT("my.json:3: map.mesh.polygons[1]: %s", cases[i][1]));
        assert_contains(problems, "my.json:5: limts");
    }
    assert_contains(refusal_of("{'map': {'mesh': {'vertices': [[0, 0, 0],\n[1]]}}}"),
                    "my.json:2: map.mesh.vertices[1]: is not {x, y, z}");
    assert_contains(refusal_of("{'map': {'mesh': {}}}"), "map.mesh: needs vertices");
    assert_contains(refusal_of("{'map': {'mesh': {'file': 'a.obj', " ROOM "}}}"), "only one");
    assert_contains(refusal_of("{'map': {'mesh': {'file': 'none.obj'}}}"),
                    "my.json:1: map.mesh.file: there is no file none.obj");
}

/* Returns the error's message, or "". */
static const char *post(struct session *session, const char *body)
{
    struct fault fault = {0};
    struct map_message message;
    body = quoted("%s", body);
    if (map_read(body, strlen(body), test_arena(), &message, &fault))
        session_set_map(session, message.map, &fault);
    map_message_free(&message);
    return TEXT("%s", fault.message);
}

TEST(each_engine_s_form_gives_the_one_shared_mesh)
{
    static const char *const bodies[] = {
        "{'mesh': {" ROOM "}}",
        "{'Mesh': {'stepM': 0.5, 'Polygons': [[0.0, 1.0, 2.0, 3.0]], 'Vertices': [{'x':0,'y':-0.0,"
        "'z':0}, {'X': 8, 'Y': 0, 'Z': 0, 'magnitude': 8}, '(8, 0, 6)', [0, 0, 6e0]], 'file': ''}}",
        "{'mesh': {'vertices': '[(0, 0, 0), (8, 0, 0), (8, 0, 6), (0, 0, 6)]', "
        "'polygons': [[0, 1, 2, 3]]}}"};
    static const char *const empty[] = {"null", "{}", "[]",
                                        "{'step_m': 0, 'vertices': [], 'polygons': []}"};
    struct config *config = config_of("{'map': {'mesh': {" ROOM "}}}");
    struct session *session = session_new("w", config, "e");
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        assert_string_equal(post(session, bodies[i]), "");
        assert_ptr_equal(session->map->map.mesh, config->rules.map.mesh);
    }
    assert_contains(post(session, "{'mesh': {" CORNERS ", 'polygons': [[0, 1, 2], [1, 2, 9]]}}"),
                    "map.mesh.polygons[1]: names vertex 9");
    assert_contains(post(session, "{'mesh': {'vertices': [{}], 'polygons': [[0, 0, 0]]}}"),
                    "map.mesh.vertices[0]: is empty");
    assert_contains(post(session, "{'mesh': {'vertices': [], 'polygons': []}}"), "has 0 polygons");
    assert_contains(
        post(session, TEXT("{'mesh': {'file': '%s'}}", temp_file("a.obj", OBJ_CORNERS "f 1 2 3"))),
        "only a config may name a file");
    assert_ptr_equal(session->world->scene.graph.map->mesh, config->rules.map.mesh);

    assert_string_equal(post(session, "{'mesh': {'step_m': 1, " ROOM "}}"), "");
    assert_near(session->map->map.mesh->step_m, 1, 0);
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_string_equal(post(session, TEXT("{'mesh': %s}", empty[i])), "");
        assert_null(session->map);
    }
    session_free(session);
    config_free(config);
}

TEST(worlds_share_a_map_only_while_it_is_equal_and_in_the_same_units)
{
    static const char map[] = "{'areas': {'hall': {'pos': [100, 0, 0]}}, 'mesh': {" ROOM "}}";
    struct config *metres = config_of("{}");
    struct config *halves = config_of("{'space': {'units_per_meter': 2}}");
    struct session *first = session_new("a", metres, "e");
    struct session *second = session_new("b", metres, "e");
    assert_string_equal(post(first, map), "");
    assert_string_equal(post(second, "{'areas': {'hall': {'pos': [101, 0, 0]}}}"), "");
    assert_ptr_not_equal(first->map, second->map);
    assert_string_equal(post(second, map), "");
    assert_ptr_equal(first->map, second->map);

    session_use_config(second, halves);
    assert_near(nav_area(&first->world->scene.graph, 0)->pos.x, 100, 0);
    assert_near(nav_area(&second->world->scene.graph, 0)->pos.x, 50, 0);
    session_use_config(first, halves);
    assert_ptr_equal(first->map, second->map);
    session_free(first);
    assert_near(nav_area(&second->world->scene.graph, 0)->pos.x, 50, 0);
    session_free(second);
    config_free(metres);
    config_free(halves);
}

TEST(each_form_of_file_gives_the_one_shared_mesh)
{
    static const char *const files[] = {
        OBJ_CORNERS "f 1 2 3 4",
        "\xef\xbb\xbfv 0 0 0\r\nv 8 0 0\r\nv 8 0 6\r\nv 0 0 6\r\nf 1/1 2/1 \\\r\n 3/1 4/1\r\n",
        "# C:\\levels\\\nmtllib a.mtl\no Room\n" OBJ_CORNERS
        "vn 0 1 0\nvt 0 0\ng floor\nusemtl v\ns off\nf -4//1 -3//1 -2//1 -1//1 # all\nl 1 2\n",
        "f 1/1/1 2/1/1 3/1/1\\\n4/1/1\r\tv\t-0.000000 .0 +0 1\rv 8. 0 0 .5 .5 .5\rv 0.8e1 0 6\rv 0 "
        "0 6",
        "{" ROOM "}",
        "// a map\n{'mesh': {" ROOM "}, 'fade_s': 9}",
        "{'map': {'mesh': {" ROOM "}}}"};
    struct config *config = config_of("{'map': {'mesh': {" ROOM "}}}");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct problems problems = {0};
        struct map_mesh held = map_mesh_load(temp_file("level", quoted("%s", files[i])),
                                             &config->rules.units, &problems);
        problems_print(&problems, stderr);
        assert_ptr_equal(held.mesh, config->rules.map.mesh);
        map_mesh_release(&held);
    }
    config_free(config);
}

TEST(a_fault_of_an_obj_file_names_its_line_and_face)
{
    static const char *const cases[][2] = {
        {OBJ_CORNERS "f 1 2 \\\n3\nf 1 3 2 4\n", ":7: map.mesh: face 2 is not convex"},
        {OBJ_CORNERS "f 1 2 5\n", ":5: map.mesh: face 1 names vertex 5, but the file has 4"},
        {OBJ_CORNERS "f 0 1 2\n", ":5: map.mesh: face 1 has \"0\", which names no vertex"},
        {OBJ_CORNERS "f -5 1 2\n", ":5: map.mesh: face 1 has \"-5\""},
        {"v 0 0 0\nv 1,5 0 0\n", "vertex 2 has \"1,5\", which is not a finite number; is that a"},
        {"v 0 nan 0\n", ":1: map.mesh: vertex 1 has \"nan\""},
        {"v 0 0\n", ":1: map.mesh: vertex 1 has 2 coordinates"},
        {"solid cube\n", "a.obj: map.mesh: has no faces"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            refusal_of(TEXT("{'map': {'mesh': {'file': '%s'}}}", temp_file("a.obj", cases[i][0]))),
            cases[i][1]);
}

TEST(a_file_is_found_beside_the_config_that_names_it)
{
    const char *folder = temp_path("levels");
    out_of(process_run((const char *[]){"/bin/mkdir", folder, NULL}));
    write_text(TEXT("%s/room.obj", folder), OBJ_CORNERS "f 1 2 3 4\n");
    write_text(TEXT("%s/base.json", folder), quoted("{'map': {'mesh': {'file': 'room.obj'}}}"));
    const char *extends = TEXT("'extends': '%s/base.json'", folder);
    struct config *config = config_of(TEXT("{%s, 'map': {'mesh': {'step_m': 2}}}", extends));
    assert_near(config->rules.map.mesh->step_m, 2, 0);
    assert_near(config->rules.map.mesh->cells.items[0].ground_m2, 48, 1e-9);

    /* The effective config names the mesh that was in force, whatever becomes of the file. */
    struct problems problems = {0};
    write_text(TEXT("%s/room.obj", folder), "");
    struct bytes text = pack_exact_text(config->effective);
    struct config *again = config_parse("journal", text.data, text.size, &problems);
    assert_ptr_equal(again->rules.map.mesh, config->rules.map.mesh);
    assert_true(json_equal(again->effective, config->effective));
    free(text.data);
    config_free(again);
    config_free(config);

    config =
        config_of(TEXT("{%s, 'map': {'mesh': {" CORNERS ", 'polygons': [[0,1,2]]}}}", extends));
    assert_near(config->rules.map.mesh->cells.items[0].ground_m2, 24, 1e-9);
    assert_null(json_at(config->effective, "map.mesh.file"));
    config_free(config);
    config = config_of(TEXT("{%s, 'map': {'mesh': null}}", extends));
    assert_null(config->rules.map.mesh);
    config_free(config);
}

#define PLACES \
    "'areas': {'in': {'pos': [1, 0, 1]}, 'out': {'pos': [40, 0, 1]}}, " \
    "'links': [{'from': 'in', 'to': 'out', 'door': 'gate'}], 'objectives': {'exit': {'pos': [1, " \
    "-9, 1]}}, " \
    "'spawn_points': [{'pos': [9, 1, 1]}, {'pos': [40, 0, 1], 'area': 'shop'}, {'pos': [40, 0, " \
    "1]}]"

static const char *warnings_of(const char *map)
{
    const char *text = quoted("{'extends': 'city', 'map': {%s}}", map);
    return problems_in(text, strlen(text), true);
}

TEST(places_off_the_mesh_draw_warnings)
{
    const char *warnings = warnings_of(PLACES ", 'mesh': {" ROOM "}");
    assert_contains(warnings, "map.areas.out.pos: warning: lies off the navigation mesh");
    assert_contains(warnings, "map.links[0].to: warning: \"out\" lies off");
    assert_contains(warnings, "its door bars none");
    assert_contains(warnings, "map.objectives.exit.pos: warning: lies off");
    assert_contains(warnings, "map.spawn_points[2].pos: warning: lies off");
    assert_contains(warnings, "sites.docks.pos: warning: lies off");
    assert_false(strstr(warnings, "areas.in") || strstr(warnings, "points[0]") ||
                 strstr(warnings, "points[1]"));
    assert_null(strstr(warnings_of(PLACES), "lies off"));
}

/* The sums are those of Python's hashlib. */
TEST(the_hash_is_sha256_on_each_side_of_a_block_s_end)
{
    static const struct {
        size_t size;
        const char *sum;
    } cases[] = {
        {0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
        {55, "c7d053ff9b2f821dec7e62ccc69fcbb4c87e6160886f4e00c97785b0ecbeca09"},
        {56, "ad33529839481919ab4435bc653a1e85b72fe0c585b8807fecb54774dc141093"},
        {64, "bf86051d941bc496b3a75d2229962c216e614e8e67b4b73e293aa6960db28aba"},
        {1000, "85d77e68b56c45e7107d2aad9583a69bc7bbb5331f1738353665b8db214b03ce"},
    };
    unsigned char bytes[1000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)~i;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char sum[SHA256_HEX_SIZE];
        sha256_hex(bytes, cases[i].size, sum);
        assert_string_equal(sum, cases[i].sum);
    }
}

/* No two meshes are known to have one digest, so a held one is altered behind the pool's back. */
TEST(meshes_with_one_digest_are_not_taken_for_each_other)
{
    struct config *first = config_of("{'map': {'mesh': {" ROOM "}}}");
    struct bytes held = first->mesh.shape->encoded;
    held.data[held.size - 1] ^= 1;
    struct config *second = config_of("{'map': {'mesh': {" ROOM "}}}");
    assert_string_not_equal(second->mesh.shape->digest, first->mesh.shape->digest);
    assert_false(mesh_shape_is(second->mesh.shape, held));
    assert_ptr_not_equal(second->mesh.mesh, first->mesh.mesh);
    config_free(first);
    config_free(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_s_mesh_is_in_game_units_and_axes),
        cmocka_unit_test(the_hash_is_sha256_on_each_side_of_a_block_s_end),
        cmocka_unit_test(meshes_with_one_digest_are_not_taken_for_each_other),
        cmocka_unit_test(places_off_the_mesh_draw_warnings),
        cmocka_unit_test(a_bad_polygon_is_named_with_its_line),
        cmocka_unit_test(each_engine_s_form_gives_the_one_shared_mesh),
        cmocka_unit_test(worlds_share_a_map_only_while_it_is_equal_and_in_the_same_units),
        cmocka_unit_test(each_form_of_file_gives_the_one_shared_mesh),
        cmocka_unit_test(a_fault_of_an_obj_file_names_its_line_and_face),
        cmocka_unit_test(a_file_is_found_beside_the_config_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
