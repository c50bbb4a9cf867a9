#include "meshes/polygons_json.h"

#include "json/fields.h"
#include "json/json_out.h"

/* The reading of one of the two lists. */
struct list_reader {
    struct polygons *polygons;
    struct reader *reader;
    const char *key;
    const char *counted; /* how far the lines have been counted */
    int line;
};

static int line_now(struct list_reader *list)
{
    for (; list->counted < list->reader->at; list->counted++)
        list->line += *list->counted == '\n';
    return list->line;
}

static void refuse_member(struct list_reader *list, size_t index, const char *why)
{
    char key[NAME_SIZE];
    if (polygons_are_refused(list->polygons))
        return;
    TEXT_FORMAT(key, "%s[%zu]", list->key, index);
    polygons_refuse(list->polygons, key, line_now(list), "%s", why);
}

static void read_vertex(struct list_reader *list, struct reader *reader)
{
    struct vec vertex;
    const char *why = "is empty; write it as [x, y, z]";
    if (field_position(reader, &vertex, &why) == FIELD_GIVEN)
        polygons_add_vertex(list->polygons, vertex, line_now(list));
    else
        refuse_member(list, list->polygons->vertices.count, why);
}

/* Godot writes a whole array of vectors as the one string "[(0, 0, 0), (8, 0, 0)]". */
static void read_vertices_in_text(struct list_reader *list, struct token token)
{
    struct arena arena = {0};
    struct reader inner;
    reader_open(&inner, &arena, token.text, token.length);
    for (char *at = inner.at; (at = strpbrk(at, "()"));)
        *at = *at == '(' ? '[' : ']';
    bool is_list = reader_enter_array(&inner);
    while (is_list && reader_item(&inner))
        read_vertex(list, &inner);
    if (!is_list || !reader_close(&inner, &(struct fault){0}))
        polygons_refuse(list->polygons, list->key, line_now(list), "must be a list, in [ ]");
    arena_free(&arena);
}

static void read_polygon(struct list_reader *list)
{
    struct polygons *polygons = list->polygons;
    size_t index = polygons_count(polygons);
    if (!reader_enter_array(list->reader)) {
        reader_value(list->reader);
        refuse_member(list, index, "must be a list of the indices of its vertices, as [0, 1, 2]");
        return;
    }
    int line = line_now(list);
    while (reader_item(list->reader)) {
        struct token token = reader_value(list->reader);
        if (token.kind == TOKEN_NUMBER && token.number >= 0 && token.number <= INT32_MAX &&
            token.number == floor(token.number))
            polygons_add_corner(polygons, (int)token.number, line);
        else
            refuse_member(list, index, "has an index that is not a whole number, 0 or more");
    }
    polygons_end_polygon(polygons, line);
}

bool polygons_read_key(struct polygons *polygons, const char *key, struct reader *reader)
{
    bool of_vertices = field_name_is(key, "vertices");
    if (!of_vertices && !field_name_is(key, "polygons"))
        return false;
    struct list_reader list = {polygons, reader, of_vertices ? "vertices" : "polygons",
                               reader->start, 1};
    if (of_vertices ? polygons->vertices.count : polygons_count(polygons))
        polygons_refuse(polygons, list.key, line_now(&list), "is given twice");
    if (reader_enter_array(reader)) {
        while (reader_item(reader))
            of_vertices ? read_vertex(&list, reader) : read_polygon(&list);
        return true;
    }
    struct token token = reader_value(reader);
    if (token_is_empty(token) || polygons_are_refused(polygons))
        return true;
    if (of_vertices && token.kind == TOKEN_STRING)
        read_vertices_in_text(&list, token);
    else
        polygons_refuse(polygons, list.key, line_now(&list), "must be a list, in [ ]");
    return true;
}

static json_t *exact_number(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

void polygons_write_keys(const struct polygons *polygons, json_t *mesh)
{
    json_t *vertices = json_array();
    json_t *outlines = json_array();
    for (size_t i = 0; i < polygons->vertices.count; i++) {
        struct vec vertex = polygons->vertices.items[i];
        json_array_append_new(vertices, json_pack("[ooo]", exact_number(vertex.x),
                                                  exact_number(vertex.y), exact_number(vertex.z)));
    }
    for (size_t i = 0; i < polygons_count(polygons); i++) {
        json_t *outline = json_array();
        for (size_t k = polygons->bounds.items[i]; k < polygons->bounds.items[i + 1]; k++)
            json_array_append_new(outline, json_integer(polygons->corners.items[k]));
        json_array_append_new(outlines, outline);
    }
    json_put(mesh, "vertices", vertices);
    json_put(mesh, "polygons", outlines);
}
