#include "meshes/polygons_obj.h"

#include <stdlib.h>

#include "json/fields.h"

enum { QUOTED_BYTES_MAX = 40 };

static const char BLANKS[] = " \t";

struct obj_reader {
    struct polygons *polygons;
    const char *word; /* the last that was read */
    size_t length;
    int line, statement_line;
};

/* A backslash at the end of a line joins the next to it. */
static size_t continuation_length(const char *at)
{
    size_t length = *at == '\\' ? 1 + strspn(at + 1, BLANKS) : 0;
    return length && at[length] == '\n' ? length + 1 : 0;
}

/* False at the end of the statement. */
static bool next_word(struct obj_reader *obj)
{
    const char *at = obj->word + obj->length;
    at += strspn(at, BLANKS);
    for (; continuation_length(at); obj->line++) {
        at += continuation_length(at);
        at += strspn(at, BLANKS);
    }
    obj->word = at;
    while (*at && *at != ' ' && *at != '\t' && *at != '\n' && *at != '#' &&
           !continuation_length(at))
        at++;
    obj->length = (size_t)(at - obj->word);
    return obj->length > 0;
}

static int quoted_length(const struct obj_reader *obj)
{
    return obj->length < QUOTED_BYTES_MAX ? (int)obj->length : QUOTED_BYTES_MAX;
}

static bool word_as_coordinate(const struct obj_reader *obj, double *number)
{
    size_t length = reader_number(obj->word, number);
    if (length != obj->length) { /* forms that JSON lacks, such as +1 and .5 */
        char *end;
        *number = strtod(obj->word, &end);
        length = (size_t)(end - obj->word);
    }
    return length == obj->length && fabs(*number) <= FIELD_COORDINATE_MAX;
}

/* A weight or a colour may follow the three coordinates. */
static void read_vertex(struct obj_reader *obj)
{
    struct polygons *polygons = obj->polygons;
    size_t number = polygons->vertices.count + 1;
    double axes[3] = {0};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (!next_word(obj))
            polygons_refuse(polygons, "", obj->line, "vertex %zu has %zu coordinates, and needs 3",
                            number, i);
        else if (!word_as_coordinate(obj, &axes[i]))
            polygons_refuse(
                polygons, "", obj->line, "vertex %zu has \"%.*s\", which is not a finite number%s",
                number, quoted_length(obj), obj->word,
                memchr(obj->word, ',', obj->length) ? "; is that a decimal comma?" : "");
    }
    polygons_add_vertex(polygons, (struct vec){axes[0], axes[1], axes[2]}, obj->line);
}

/* A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the last vertex so far. */
static void read_face(struct obj_reader *obj)
{
    struct polygons *polygons = obj->polygons;
    while (!polygons_are_refused(polygons) && next_word(obj)) {
        char *end;
        long given = strtol(obj->word, &end, 10);
        long index = given < 0 ? (long)polygons->vertices.count + given : given - 1;
        if ((end == obj->word + obj->length || *end == '/') && index >= 0 && index < INT32_MAX)
            polygons_add_corner(polygons, (int)index, obj->line);
        else
            polygons_refuse(polygons, "", obj->line,
                            "face %zu has \"%.*s\", which names no vertex; they are counted from 1",
                            polygons_count(polygons) + 1, quoted_length(obj), obj->word);
    }
    polygons_end_polygon(polygons, obj->statement_line);
}

/* A face may come before its vertices, so this waits for the end. */
static void check_indices(struct polygons *polygons)
{
    for (size_t i = 0; i < polygons_count(polygons); i++)
        for (size_t k = polygons->bounds.items[i]; k < polygons->bounds.items[i + 1]; k++)
            if ((size_t)polygons->corners.items[k] >= polygons->vertices.count)
                polygons_refuse(polygons, "", polygons->lines.items[i],
                                "face %zu names vertex %d, but the file has %zu", i + 1,
                                polygons->corners.items[k] + 1, polygons->vertices.count);
}

void polygons_read_obj(struct polygons *polygons, const char *text)
{
    struct obj_reader obj = {.polygons = polygons, .word = text, .line = 1};
    for (; *obj.word && !polygons_are_refused(polygons); obj.line++) {
        bool is_letter = next_word(&obj) && obj.length == 1;
        obj.statement_line = obj.line;
        if (is_letter && *obj.word == 'v')
            read_vertex(&obj);
        else if (is_letter && *obj.word == 'f')
            read_face(&obj);
        while (next_word(&obj))
            continue;
        obj.word += strcspn(obj.word, "\n");
        obj.word += *obj.word == '\n';
    }
    if (!polygons_count(polygons))
        polygons_refuse(polygons, "", 0, "has no faces; is it a Wavefront OBJ file?");
    check_indices(polygons);
}
