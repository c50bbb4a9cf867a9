#include "meshes/polygons.h"

#include <stdlib.h>

#include "util/binary.h"

enum { FORMAT = 1, WORD_BYTES = 4, HEADER_WORDS = 4, VERTEX_WORDS = 6 };

static const uint32_t MAGIC = 'M' | 'E' << 8 | 'S' << 16 | 'H' << 24;

void polygons_free(struct polygons *polygons)
{
    free(polygons->vertices.items);
    free(polygons->corners.items);
    free(polygons->bounds.items);
    free(polygons->lines.items);
    *polygons = (struct polygons){0};
}

void polygons_refuse(struct polygons *polygons, const char *key, int line, const char *format, ...)
{
    if (polygons_are_refused(polygons))
        return;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(polygons->fault.text, sizeof polygons->fault.text, format, arguments);
    va_end(arguments);
    TEXT_SET(polygons->fault.key, key);
    polygons->fault.line = line;
}

static bool has_room(struct polygons *polygons, size_t count, int most, const char *what, int line)
{
    if (count >= (size_t)most)
        polygons_refuse(polygons, "", line, "has more than %d %s", most, what);
    return !polygons_are_refused(polygons);
}

void polygons_add_vertex(struct polygons *polygons, struct vec vertex, int line)
{
    if (has_room(polygons, polygons->vertices.count, POLYGONS_VERTICES_MAX, "vertices", line))
        ARRAY_NEXT(&polygons->vertices) = vertex;
}

void polygons_add_corner(struct polygons *polygons, int vertex, int line)
{
    if (has_room(polygons, polygons->corners.count, POLYGONS_CORNERS_MAX, "corners in all", line))
        ARRAY_NEXT(&polygons->corners) = vertex;
}

void polygons_end_polygon(struct polygons *polygons, int line)
{
    if (!has_room(polygons, polygons_count(polygons), MESH_POLYGONS_MAX, "polygons", line))
        return;
    if (!polygons->bounds.count)
        ARRAY_NEXT(&polygons->bounds) = 0;
    ARRAY_NEXT(&polygons->bounds) = polygons->corners.count;
    ARRAY_NEXT(&polygons->lines) = line;
}

static unsigned char *put_word(unsigned char *to, uint32_t word)
{
    binary_put(to, word);
    return to + WORD_BYTES;
}

/* Adding 0 turns -0 into 0, so that the two have one digest. */
static unsigned char *put_real(unsigned char *to, double real)
{
    uint64_t bits;
    real += 0.0;
    memcpy(&bits, &real, sizeof bits);
    return put_word(put_word(to, (uint32_t)bits), (uint32_t)(bits >> 32));
}

struct bytes polygons_encode(const struct polygons *polygons)
{
    size_t size = WORD_BYTES * (HEADER_WORDS + VERTEX_WORDS * polygons->vertices.count +
                                polygons_count(polygons) + polygons->corners.count);
    struct bytes encoded = {alloc_zeroed(size), size};
    unsigned char *to = put_word(put_word((unsigned char *)encoded.data, MAGIC), FORMAT);
    to = put_word(to, (uint32_t)polygons->vertices.count);
    to = put_word(to, (uint32_t)polygons_count(polygons));
    for (size_t i = 0; i < polygons->vertices.count; i++) {
        struct vec vertex = polygons->vertices.items[i];
        to = put_real(put_real(put_real(to, vertex.x), vertex.y), vertex.z);
    }
    for (size_t i = 0; i < polygons_count(polygons); i++) {
        const size_t *bounds = &polygons->bounds.items[i];
        to = put_word(to, (uint32_t)(bounds[1] - bounds[0]));
        for (size_t corner = bounds[0]; corner < bounds[1]; corner++)
            to = put_word(to, (uint32_t)polygons->corners.items[corner]);
    }
    return encoded;
}

struct decoder {
    const unsigned char *at;
    size_t bytes_left;
    bool ran_out;
};

static uint32_t take_word(struct decoder *decoder)
{
    decoder->ran_out = decoder->bytes_left < WORD_BYTES;
    if (decoder->ran_out)
        return 0;
    decoder->bytes_left -= WORD_BYTES;
    decoder->at += WORD_BYTES;
    return binary_get(decoder->at - WORD_BYTES);
}

static double take_real(struct decoder *decoder)
{
    double real;
    uint64_t bits = take_word(decoder);
    bits |= (uint64_t)take_word(decoder) << 32;
    memcpy(&real, &bits, sizeof real);
    return real;
}

bool polygons_decode(struct polygons *polygons, struct bytes encoded)
{
    struct decoder decoder = {(const unsigned char *)encoded.data, encoded.size, false};
    if (take_word(&decoder) != MAGIC || take_word(&decoder) != FORMAT)
        return false;
    uint32_t vertex_count = take_word(&decoder);
    uint32_t polygon_count = take_word(&decoder);
    for (uint32_t i = 0; i < vertex_count && !decoder.ran_out; i++) {
        struct vec vertex;
        vertex.x = take_real(&decoder);
        vertex.y = take_real(&decoder);
        vertex.z = take_real(&decoder);
        polygons_add_vertex(polygons, vertex, 0);
    }
    for (uint32_t i = 0; i < polygon_count && !decoder.ran_out; i++) {
        for (uint32_t left = take_word(&decoder); left > 0 && !decoder.ran_out; left--)
            polygons_add_corner(polygons, (int)(take_word(&decoder) & INT32_MAX), 0);
        polygons_end_polygon(polygons, 0);
    }
    return !decoder.ran_out && !decoder.bytes_left && !polygons_are_refused(polygons);
}
