#include "config/map_mesh.h"

#include <stdlib.h>

#include "config/bind.h"
#include "config/source.h"
#include "json/json_out.h"
#include "json/pack.h"
#include "meshes/polygons_json.h"
#include "meshes/polygons_obj.h"

/* A larger mesh stands in the effective config as its digest, which keeps that readable. */
enum { LISTED_POLYGONS_MAX = 64, LISTED_VERTICES_PER_POLYGON = 4 };

static const char MESH_PATH[] = "map.mesh";

/* The loading of one mesh. */
struct load {
    const struct units *units;
    double step_m;
    struct problems *problems;
    struct list *watched;
    const char *file; /* the one that holds the polygons; "" if they are not from a file */
    bool is_obj;
    struct map_mesh held;
};

void map_mesh_release(struct map_mesh *held)
{
    mesh_release(held->mesh);
    mesh_shape_release(held->shape);
    *held = (struct map_mesh){0};
}

json_t *map_mesh_describe(const struct map_mesh *held)
{
    return held->mesh
               ? json_pack("{sssIsi}", "digest", held->shape->digest, "polygons",
                           (json_int_t)held->shape->polygon_count, "islands", held->mesh->islands)
               : NULL;
}

/* With no line, the problem is later placed at its key. */
static void refuse(const struct load *load, const char *key, int line, const char *text)
{
    char path[PATH_SIZE];
    TEXT_FORMAT(path, "%s%s%s", MESH_PATH, key[0] ? "." : "", key);
    struct problem *problem = problems_add(load->problems, true, path, "%s", text);
    if (load->file[0] && (line || load->is_obj)) {
        TEXT_SET(problem->file, load->file);
        problem->line = line;
    }
}

/* `polygons` are those of the held shape as they were read, or NULL. */
static void build(struct load *load, const struct polygons *polygons)
{
    struct mesh_fault fault;
    load->held.mesh = mesh_shape_build(load->held.shape, load->units, load->step_m, &fault);
    if (load->held.mesh)
        return;
    char words[2 * MESSAGE_SIZE];
    bool has_line = polygons && fault.polygon >= 0 && polygons->lines.items;
    int line = has_line ? polygons->lines.items[fault.polygon] : 0;
    if (fault.polygon < 0) {
        refuse(load, "", 0, fault.text);
    } else if (load->is_obj) {
        TEXT_FORMAT(words, "face %d %s", fault.polygon + 1, fault.text);
        refuse(load, "", line, words);
    } else {
        TEXT_FORMAT(words, "polygons[%d]", fault.polygon);
        refuse(load, words, line, fault.text);
    }
}

static void load_polygons(struct load *load, const struct polygons *polygons)
{
    if (polygons_are_refused(polygons)) {
        refuse(load, polygons->fault.key, polygons->fault.line, polygons->fault.text);
        return;
    }
    load->held.shape = mesh_shape_of(polygons);
    build(load, polygons);
}

static bool lists_polygons(const json_t *mesh)
{
    const json_t *vertices = json_object_get(mesh, "vertices");
    const json_t *polygons = json_object_get(mesh, "polygons");
    return (vertices && !json_is_null(vertices)) || (polygons && !json_is_null(polygons));
}

static json_t *mesh_in_config(const json_t *config)
{
    return json_object_get(json_object_get(config, "map"), "mesh");
}

static json_t *without_polygons(const json_t *mesh)
{
    json_t *copy = json_copy((json_t *)mesh);
    json_object_del(copy, "vertices");
    json_object_del(copy, "polygons");
    return copy;
}

void map_drop_polygons(json_t *map)
{
    json_object_set_new(map, "mesh", without_polygons(json_object_get(map, "mesh")));
}

/* Returns the file as a source if it is JSON, for the caller to load. */
static struct source *load_obj_or_parse(struct load *load, const char *file)
{
    source_file_watch(load->watched, file);
    struct bytes bytes = source_read_bytes(file, load->problems);
    if (!bytes.data)
        return NULL;
    struct source *source = NULL;
    char *text = source_text(bytes.data, bytes.size);
    char first = text[strspn(text, " \t\n")];
    if (first == '{' || first == '/') {
        source = source_parse_up_to(file, bytes.data, bytes.size, SOURCE_BYTES_MAX, load->problems);
    } else {
        struct polygons polygons = {0};
        load->file = file;
        load->is_obj = true;
        polygons_read_obj(&polygons, text);
        load_polygons(load, &polygons);
        polygons_free(&polygons);
    }
    free(text);
    free(bytes.data);
    return source;
}

static void load_listed(struct load *load, struct source *source)
{
    load->file = source->name;
    if (!source->is_mended)
        load_polygons(load, &source->polygons);
    polygons_free(&source->polygons);
}

static void load_file(struct load *load, const struct source *namer, const char *name)
{
    char path[SOURCE_PATH_SIZE];
    source_path_beside(namer, name, path);
    if (!source_file_exists(path)) {
        char text[2 * MESSAGE_SIZE];
        source_file_watch(load->watched, path);
        TEXT_FORMAT(text, "there is no file %s", path);
        refuse(load, "file", 0, text);
        return;
    }
    struct source *source = load_obj_or_parse(load, path);
    if (source) {
        load_listed(load, source);
        source_free(source);
    }
    load->file = "";
}

static bool load_digest(struct load *load, const char *digest)
{
    load->held.shape = mesh_shape_find(digest);
    if (load->held.shape)
        build(load, NULL);
    return load->held.shape != NULL;
}

static void refuse_digest(const struct load *load)
{
    refuse(load, "digest", 0, "no mesh with this digest is known here; give the mesh itself");
}

/* A digest beside a file pins the mesh, so that a journal's config outlives edits of the file. */
static void load_stated(struct load *load, struct source *source, const json_t *mesh)
{
    const char *file = json_get_text(mesh, "file");
    const char *digest = json_get_text(mesh, "digest");
    if (lists_polygons(mesh) && (file[0] || digest[0]))
        refuse(load, file[0] ? "file" : "digest", 0,
               "stands beside vertices or polygons; keep only one of the two");
    else if (source && lists_polygons(mesh))
        load_listed(load, source);
    else if (digest[0] && load_digest(load, digest))
        return;
    else if (file[0])
        load_file(load, source, file);
    else if (digest[0])
        refuse_digest(load);
    else
        refuse(load, "", 0, "needs vertices and polygons, or a file");
    if (digest[0] && load->held.shape && !text_equal(digest, load->held.shape->digest))
        refuse(load, "digest", 0, "is not that of the file; remove it to use the file as it is");
}

/* `merged` lacks a key that a later file has removed with null. */
static bool gives_ground(const json_t *mesh, const struct mesh_rules *merged)
{
    return json_is_null(mesh) || lists_polygons(mesh) ||
           (merged->file && json_object_get(mesh, "file")) ||
           (merged->digest && json_object_get(mesh, "digest"));
}

struct map_mesh map_mesh_of_config(struct map *map, const struct units *units,
                                   const struct list *sources, json_t *effective,
                                   struct problems *problems, struct list *watched)
{
    struct load load = {.units = units,
                        .step_m = map->mesh_rules->step_m,
                        .problems = problems,
                        .watched = watched,
                        .file = ""};
    struct source *giver = NULL;
    const json_t *mesh = NULL;
    FOR_EACH (struct source, source, sources) {
        const json_t *stated = mesh_in_config(source->json);
        if (!giver && gives_ground(stated, map->mesh_rules)) {
            giver = source;
            mesh = stated;
        }
    }
    load_stated(&load, giver, mesh);
    map->mesh = load.held.mesh;
    if (!map->mesh)
        return load.held;
    json_put_text(effective, "digest", load.held.shape->digest);
    if (!json_get_text(mesh, "file")[0])
        json_object_del(effective, "file");
    if (lists_polygons(mesh))
        map_mesh_write_out(load.held.shape, effective, LISTED_POLYGONS_MAX);
    return load.held;
}

static void load_from_tree(struct load *load, const json_t *mesh)
{
    struct bytes text = pack_exact_text(mesh);
    struct polygons polygons = {0};
    struct arena arena = {0};
    struct reader reader;
    reader_open(&reader, &arena, text.data, text.size);
    reader_enter_object(&reader);
    for (const char *key = reader_key(&reader); key; key = reader_key(&reader))
        if (!polygons_read_key(&polygons, key, &reader))
            reader_value(&reader);
    load_polygons(load, &polygons);
    polygons_free(&polygons);
    arena_free(&arena);
    free(text.data);
}

/* Sets the step. False if any key is wrong. */
static bool bind_keys(struct load *load, const json_t *mesh)
{
    struct arena arena = {0};
    struct mesh_rules rules = {0};
    struct binder binder = {.arena = &arena, .problems = load->problems};
    json_t *keys = without_polygons(mesh);
    json_decref(bind_section(&binder, &mesh_schema, keys, &rules, MESH_PATH));
    json_decref(keys);
    arena_free(&arena);
    load->step_m = rules.step_m;
    return !load->problems->errors;
}

struct map_mesh map_mesh_of_world(const json_t *mesh, const struct units *units,
                                  struct problems *problems)
{
    struct load load = {.units = units, .problems = problems, .file = ""};
    const char *digest = json_get_text(mesh, "digest");
    if (!bind_keys(&load, mesh))
        return load.held;
    if (json_get_text(mesh, "file")[0])
        refuse(&load, "file", 0, "only a config may name a file; send vertices and polygons");
    else if (lists_polygons(mesh))
        load_from_tree(&load, mesh);
    else if (!digest[0])
        refuse(&load, "", 0, "needs vertices and polygons");
    else if (!load_digest(&load, digest))
        refuse_digest(&load);
    return load.held;
}

static void load_alone(struct load *load, struct source *source)
{
    json_t *mesh = mesh_in_config(source->json);
    if (!mesh)
        mesh = json_object_get(source->json, "mesh");
    if (!mesh)
        mesh = source->json;
    if (bind_keys(load, mesh))
        load_stated(load, source, mesh);
    sources_locate(&(struct list){.items = (void *[]){source}, .count = 1}, load->problems);
}

struct map_mesh map_mesh_load(const char *file, const struct units *units,
                              struct problems *problems)
{
    struct load load = {.units = units, .step_m = MESH_STEP_M, .problems = problems, .file = ""};
    struct source *source = load_obj_or_parse(&load, file);
    if (source) {
        load_alone(&load, source);
        source_free(source);
    }
    if (problems->errors)
        map_mesh_release(&load.held);
    return load.held;
}

void map_mesh_write_out(const struct mesh_shape *shape, json_t *mesh, size_t most_polygons)
{
    if (shape->polygon_count > most_polygons ||
        shape->vertex_count > LISTED_VERTICES_PER_POLYGON * most_polygons)
        return;
    struct polygons polygons = {0};
    polygons_decode(&polygons, shape->encoded);
    polygons_write_keys(&polygons, mesh);
    json_object_del(mesh, "digest");
    polygons_free(&polygons);
}
