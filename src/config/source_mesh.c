/* A mesh may hold a million numbers, so its lists are taken out of a file before jansson sees it.
 */
#include <stdlib.h>

#include "config/source.h"
#include "meshes/polygons_json.h"

enum { CUTS_MAX = 4 }; /* the two ends of two lists */

struct lift {
    struct reader reader;
    struct polygons *polygons;
    ARRAY_OF(size_t) cuts; /* where each list begins and ends in the text */
};

/* A mesh is the whole file, or stands under "mesh", or under "map" and "mesh". */
static void find_lists(struct lift *lift)
{
    struct reader *reader = &lift->reader;
    if (!reader_enter_object(reader)) {
        reader_value(reader);
        return;
    }
    for (const char *key = reader_key(reader); key; key = reader_key(reader)) {
        size_t from = (size_t)(reader->at - reader->start);
        if (text_equal(key, "map") || text_equal(key, "mesh")) {
            find_lists(lift);
        } else if (lift->cuts.count < CUTS_MAX && polygons_read_key(lift->polygons, key, reader)) {
            ARRAY_NEXT(&lift->cuts) = from;
            ARRAY_NEXT(&lift->cuts) = (size_t)(reader->at - reader->start);
        } else {
            reader_value(reader);
        }
    }
}

/* Leaves a 0 and the list's line ends, so that all else stays on its line. A null stays too. */
static void cut_out(char *text, size_t from, size_t to)
{
    if (text[to - 1] == 'l')
        return;
    char *kept = text + from;
    size_t lines = 0;
    for (size_t i = from; i < to; i++)
        lines += text[i] == '\n';
    *kept++ = '0';
    memset(kept, '\n', lines);
    memmove(kept + lines, text + to, strlen(text + to) + 1);
}

void source_lift_polygons(char *text, struct polygons *polygons)
{
    struct arena arena = {0};
    struct lift lift = {.polygons = polygons};
    reader_open(&lift.reader, &arena, text, strlen(text));
    if (text[strspn(text, " \t\n")] == '{')
        find_lists(&lift);
    if (lift.reader.error) {
        polygons_free(polygons);
        polygons_refuse(polygons, "", source_line_of(text, text + lift.reader.error_offset),
                        "is not JSON: %s", lift.reader.error);
    }
    for (size_t i = lift.cuts.count; i > 0 && !lift.reader.error; i -= 2)
        cut_out(text, lift.cuts.items[i - 2], lift.cuts.items[i - 1]);
    free(lift.cuts.items);
    arena_free(&arena);
}
