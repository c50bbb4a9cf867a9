#include "tests/daemon/town.h"

#include <stdio.h>

#include "tests/support/check.h"

enum { TILE_M = 2, SQUARE_TILES = 12, BLOCK_TILES = 16, HOUSE_TILES = 8, GAP_EVERY = 16 };

/* How one format writes a vertex and a polygon. */
struct style {
    const char *start, *between_lists, *end, *between_items;
    const char *vertex_start, *polygon_start, *between_numbers, *item_end;
    int first_index;
};

static bool is_house(int x, int z)
{
    bool in_square = abs(x) <= SQUARE_TILES && abs(z) <= SQUARE_TILES;
    bool is_gap = (abs(x) / BLOCK_TILES + 3 * (abs(z) / BLOCK_TILES)) % GAP_EVERY == GAP_EVERY / 2;
    return !in_square && !is_gap && abs(x) % BLOCK_TILES >= HOUSE_TILES &&
           abs(z) % BLOCK_TILES >= HOUSE_TILES;
}

static void put_tile(FILE *out, const struct style *style, int tile_x, int tile_z, bool is_first)
{
    for (int corner = 0; corner < 4; corner++) {
        double x = (tile_x + (corner == 1 || corner == 2)) * TILE_M;
        double z = (tile_z + (corner >= 2)) * TILE_M;
        fprintf(out, "%s%s%.2f%s%.3f%s%.2f%s", is_first && !corner ? "" : style->between_items,
                style->vertex_start, x, style->between_numbers, x / 50 + z / 80,
                style->between_numbers, z, style->item_end);
    }
}

static const char *write_town(int side, const struct style *style)
{
    char *text;
    size_t size;
    int tiles = 0;
    FILE *out = open_memstream(&text, &size);
    fputs(style->start, out);
    for (int z = -side / 2; z < side / 2; z++)
        for (int x = -side / 2; x < side / 2; x++)
            if (!is_house(x, z))
                put_tile(out, style, x, z, tiles++ == 0);
    fputs(style->between_lists, out);
    for (int i = 0; i < tiles; i++) {
        fprintf(out, "%s%s", i ? style->between_items : "", style->polygon_start);
        for (int corner = 0; corner < 4; corner++)
            fprintf(out, "%d%s", 4 * i + corner + style->first_index,
                    corner < 3 ? style->between_numbers : style->item_end);
    }
    fputs(style->end, out);
    fclose(out);
    const char *copy = arena_text(test_arena(), text);
    free(text);
    return copy;
}

const char *town_json(int side)
{
    return write_town(side, &(struct style){"{\"vertices\":[", "],\"polygons\":[", "]}", ",", "[",
                                            "[", ",", "]", 0});
}

const char *town_obj(int side)
{
    return write_town(side, &(struct style){"", "", "", "", "v ", "f ", " ", "\n", 1});
}
