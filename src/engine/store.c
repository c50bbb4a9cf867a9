#include "engine/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "codec/json_out.h"
#include "codec/source.h"
#include "engine/save.h"

enum { FILE_NAME_SIZE = 4096, CHECKPOINT_BYTES_MAX = 64 << 20 };

static const char *const standing_words[] = {"running", "stopped", "closed", NULL};

static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700); /* the last one tells whether they could be made */
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

bool store_open(struct store *store, const char *folder, char *error, size_t error_size)
{
    char path[FILE_NAME_SIZE];
    TEXT_FORMAT(path, "%s/worlds", folder);
    int lock = -1;
    if (make_folders(path)) {
        TEXT_FORMAT(path, "%s/lock", folder);
        lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        *store = (struct store){alloc_text(folder), lock};
        return true;
    }
    text_format(error, error_size, "cannot use the state folder %s: %s; name another with -s",
                folder, errno == EWOULDBLOCK ? "another directord is using it" : strerror(errno));
    if (lock >= 0)
        close(lock);
    return false;
}

void store_close(struct store *store)
{
    if (store->folder)
        close(store->lock);
    free(store->folder);
    store->folder = NULL;
}

static bool write_file(const char *path, struct bytes bytes, bool sync)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fflush(file) == 0 &&
                   (!sync || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

bool store_write(const struct store *store, const struct game *game,
                 enum standing_at_checkpoint standing, bool sync)
{
    json_t *json = checkpoint_write(game);
    json_put_text(json, "standing", standing_words[standing]);
    struct bytes packed = pack_json(json);
    json_decref(json);

    char folder[FILE_NAME_SIZE];
    char fresh[FILE_NAME_SIZE];
    char path[FILE_NAME_SIZE];
    TEXT_FORMAT(folder, "%s/worlds/%s", store->folder, game->id);
    TEXT_FORMAT(fresh, "%s/checkpoint.new", folder);
    TEXT_FORMAT(path, "%s/checkpoint", folder);
    bool written =
        make_folders(folder) && write_file(fresh, packed, sync) && rename(fresh, path) == 0;
    free(packed.data);
    return written;
}

static void set_aside(const char *path)
{
    char aside[FILE_NAME_SIZE];
    int number = 0;
    do
        TEXT_FORMAT(aside, "%s.damaged.%d", path, ++number);
    while (access(aside, F_OK) == 0);
    rename(path, aside);
}

struct game *store_read(const struct store *store, const char *id, const struct config *config,
                        enum standing_at_checkpoint *standing, struct fault *fault)
{
    char path[FILE_NAME_SIZE];
    TEXT_FORMAT(path, "%s/worlds/%s/checkpoint", store->folder, id);
    struct bytes packed = file_read(path, CHECKPOINT_BYTES_MAX);
    if (!packed.data && (errno == ENOENT || errno == ENOTDIR))
        return NULL;
    json_t *json = packed.data ? unpack_json(packed.data, packed.size) : NULL;
    struct game *game = checkpoint_read(id, config, json, fault);
    int known = text_index(standing_words, json_get_text(json, "standing"));
    *standing = known < 0 ? CHECKPOINT_RUNNING : (enum standing_at_checkpoint)known;
    json_decref(json);
    free(packed.data);
    if (!game)
        set_aside(path);
    return game;
}

void store_list(const struct store *store, struct list *ids)
{
    char path[FILE_NAME_SIZE];
    TEXT_FORMAT(path, "%s/worlds", store->folder);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (game_id_is_valid(entry->d_name))
            list_push(ids, alloc_text(entry->d_name));
    closedir(folder);
}
