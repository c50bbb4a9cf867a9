#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "director/base/text.h"

/* Also ends a loop of symbolic links. */
enum { DEPTH_MAX = 8 };

bool folder_make(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700); /* the last one tells whether they could be made */
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

static void add_file(struct list *files, const char *path, const struct stat *status)
{
    size_t size = strlen(path) + 1;
    struct folder_file *file = list_add(files, sizeof *file + size);
    file->bytes = (double)status->st_size;
    file->written_s = (double)status->st_mtime;
    memcpy(file->path, path, size);
}

static void walk(const char *folder, const char *suffix, int depth, struct list *files)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[FOLDER_PATH_SIZE];
        struct stat status;
        TEXT_FORMAT(path, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/",
                    entries[i]->d_name);
        bool shown = entries[i]->d_name[0] != '.' && stat(path, &status) == 0;
        if (shown && S_ISDIR(status.st_mode) && depth < DEPTH_MAX)
            walk(path, suffix, depth + 1, files);
        else if (shown && S_ISREG(status.st_mode) && text_ends_with(path, suffix))
            add_file(files, path, &status);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

void folder_list(const char *path, const char *suffix, struct list *files)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        add_file(files, path, &status);
    else
        walk(path, suffix, 0, files);
}

void folder_of(const char *file, char path[FOLDER_PATH_SIZE])
{
    const char *slash = strrchr(file, '/');
    text_format(path, FOLDER_PATH_SIZE, "%.*s.", slash ? (int)(slash + 1 - file) : 0, file);
}

/* By the XDG rules, under which a relative XDG_STATE_HOME does not count. */
void folder_for_state(char path[FOLDER_PATH_SIZE])
{
    const char *state_home = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const struct passwd *user = text_given(home) ? NULL : getpwuid(getuid());
    if (user)
        home = user->pw_dir;
    if (state_home && state_home[0] == '/')
        text_format(path, FOLDER_PATH_SIZE, "%s/directord", state_home);
    else
        text_format(path, FOLDER_PATH_SIZE, "%s/.local/state/directord", home ? home : ".");
}

/* Times are whole seconds, so names settle the rest. */
static int by_age(const void *left, const void *right)
{
    const struct folder_file *a = *(const struct folder_file *const *)left;
    const struct folder_file *b = *(const struct folder_file *const *)right;
    if (a->written_s != b->written_s)
        return a->written_s < b->written_s ? -1 : 1;
    return strcmp(strrchr(a->path, '/'), strrchr(b->path, '/'));
}

void folder_prune(struct list *files, double most_bytes, folder_remover *remove_file,
                  const void *context)
{
    double bytes = 0;
    FOR_EACH (const struct folder_file, file, files)
        bytes += file->bytes;
    if (files->count && bytes > most_bytes)
        qsort(files->items, files->count, sizeof *files->items, by_age);
    FOR_EACH (struct folder_file, file, files)
        if (bytes > most_bytes && remove_file(file->path, context))
            bytes -= file->bytes;
    list_free(files);
}
