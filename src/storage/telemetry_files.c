#include "storage/telemetry_files.h"

#include <errno.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "storage/recover.h"
#include "storage/world_folder.h"

void telemetry_file_new_name(char name[TELEMETRY_NAME_SIZE], const char *play)
{
    struct timespec now = clock_utc();
    struct tm parts;
    char second[WORD_SIZE];
    strftime(second, sizeof second, "%Y%m%dT%H%M%S", gmtime_r(&now.tv_sec, &parts));
    text_format(name, TELEMETRY_NAME_SIZE, "%s.%06ldZ-%s" TELEMETRY_SUFFIX, second,
                now.tv_nsec / 1000, play);
}

void telemetry_folder(char path[STORE_PATH_SIZE], const char *state_dir, const char *world)
{
    text_format(path, STORE_PATH_SIZE, "%s/" TELEMETRY_FOLDER "/%s", state_dir,
                world_folder_of(world ? world : "").name);
}

bool telemetry_file_append(const char *state_dir, const struct telemetry_file *file,
                           struct bytes lines, bool *made)
{
    char folder[STORE_PATH_SIZE];
    char path[STORE_PATH_SIZE];
    telemetry_folder(folder, state_dir, file->world);
    TEXT_FORMAT(path, "%s/%s", folder, file->name);
    int out = file_open(path, OPEN_TO_UPDATE);
    *made = out < 0 && errno == ENOENT;
    if (*made && folder_make(folder))
        out = file_open(path, OPEN_OR_MAKE);
    if (out < 0)
        return false;
    int64_t end = file_size(out);
    bool written = end >= 0 && bytes_write_at(out, lines.data, lines.size, (size_t)end);
    int error = errno;
    if (!written && end >= 0 && !file_truncate(out, (size_t)end))
        error = errno;
    file_close(out, true);
    errno = error;
    return written;
}

/* Puts the file's last whole lines before `*from`, as many as there is room for. */
static void prepend_tail(const struct folder_file *file, const char *room, char **from)
{
    size_t size = (size_t)lesser(file->bytes, (double)(*from - room));
    char *start = *from - size;
    int in = file_open(file->path, OPEN_TO_READ);
    if (in < 0)
        return;
    int64_t got = file_read_at(in, start, size, (size_t)file->bytes - size);
    file_close(in, true);
    char *end = start + (got > 0 ? got : 0);
    while (end > start && end[-1] != '\n')
        end--;
    if ((double)size < file->bytes && end > start)
        start = (char *)memchr(start, '\n', (size_t)(end - start)) + 1;
    *from = memmove(*from - (end - start), start, (size_t)(end - start));
}

void telemetry_files_of_play(const char *state_dir, const char *world, const char *play,
                             struct list *files)
{
    char folder[STORE_PATH_SIZE];
    char suffix[TELEMETRY_NAME_SIZE];
    telemetry_folder(folder, state_dir, world);
    TEXT_FORMAT(suffix, "-%s" TELEMETRY_SUFFIX, play);
    folder_list(folder, suffix, files);
}

struct bytes telemetry_files_tail(const char *state_dir, const char *world, const char *play,
                                  size_t most_bytes)
{
    struct list files = {0};
    telemetry_files_of_play(state_dir, world, play, &files);
    char *room = alloc_resize(NULL, most_bytes);
    char *from = room + most_bytes;
    double bytes = 0;
    for (size_t i = files.count; i-- > 0 && bytes < (double)most_bytes;) {
        const struct folder_file *file = files.items[i];
        prepend_tail(file, room, &from);
        bytes += file->bytes;
    }
    list_free(&files);
    size_t size = (size_t)(room + most_bytes - from);
    return (struct bytes){memmove(room, from, size), size};
}

static bool remove_file(char *path, const void *context)
{
    (void)context;
    if (!file_remove(path))
        return false;
    *strrchr(path, '/') = '\0';
    folder_remove(path); /* if that was its last file */
    return true;
}

/* A file lies in a folder that is named after its world. */
static bool remove_unless_refused(char *path, const void *sweep)
{
    char folder[STORE_PATH_SIZE];
    TEXT_SET(folder, path);
    *strrchr(folder, '/') = '\0';
    char id[WORLD_ID_SIZE];
    return !(world_folder_id(path_name(folder), id) && recover_is_refused_in_sweep(sweep, id)) &&
           remove_file(path, NULL);
}

void telemetry_files_prune(const struct store *store, const char *world, double most_bytes)
{
    char folder[STORE_PATH_SIZE];
    struct list files = {0};
    telemetry_folder(folder, store->folder, world);
    folder_list(folder, TELEMETRY_SUFFIX, &files);
    struct list answers = {0};
    folder_prune(&files, most_bytes, world ? remove_file : remove_unless_refused,
                 &(struct sweep){store, &answers});
    list_free(&answers);
}
