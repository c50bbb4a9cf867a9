#include "storage/telemetry_history.h"

#include <stdlib.h>

#include "platform/file.h"
#include "platform/folder.h"
#include "platform/path.h"

enum { PAGE_BYTES = 512 << 10 };

/* A line that is longer than a page makes the page grow. Moves `*end` to the page's start. */
static struct bytes read_whole_lines(const char *path, size_t *end)
{
    struct bytes page = {0};
    int file = file_open(path, OPEN_TO_READ);
    for (size_t room = PAGE_BYTES; file >= 0; room *= 2) {
        size_t start = *end > room ? *end - room : 0;
        page.data = alloc_resize(page.data, *end - start);
        if (file_read_at(file, page.data, *end - start, start) != (int64_t)(*end - start))
            break;
        const char *cut = start ? memchr(page.data, '\n', *end - start - 1) : NULL;
        if (start && !cut)
            continue;
        size_t skipped = cut ? (size_t)(cut + 1 - page.data) : 0;
        page.size = *end - start - skipped;
        memmove(page.data, page.data + skipped, page.size);
        break;
    }
    if (file >= 0)
        file_close(file, true);
    *end = page.size ? *end - page.size : 0;
    return page;
}

static json_t *parse_lines(struct bytes page)
{
    json_t *records = json_array();
    for (size_t start = 0, end = 0; end < page.size; end++) {
        if (page.data[end] != '\n')
            continue;
        json_t *record = json_loadb(page.data + start, end - start, 0, NULL);
        if (json_is_object(record))
            json_array_append(records, record);
        json_decref(record);
        start = end + 1;
    }
    return records;
}

json_t *telemetry_history_read(const char *state_dir, const char *world, const char *play,
                               struct history_place *place)
{
    struct list files = {0};
    json_t *records = NULL;
    telemetry_files_of_play(state_dir, world, play, &files);
    for (size_t i = files.count; !records && i-- > 0;) {
        const struct folder_file *file = files.items[i];
        int order = place->file[0] ? strcmp(path_name(file->path), place->file) : -1;
        size_t end =
            (size_t)(order == 0 ? lesser(file->bytes, (double)place->offset) : file->bytes);
        if (order > 0 || end == 0)
            continue;
        struct bytes page = read_whole_lines(file->path, &end);
        records = parse_lines(page);
        free(page.data);
        TEXT_SET(place->file, path_name(file->path));
        place->offset = end;
    }
    list_free(&files);
    return records;
}
