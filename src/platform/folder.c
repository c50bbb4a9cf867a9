#include "platform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/text.h"
#include "platform/file.h"

/* Also ends a loop of symbolic links. */
enum { DEPTH_MAX = 8 };

bool folder_make(char *path)
{
    for (char *at = path + 1; *at; at++) {
        char separator = *at;
        if (!path_is_separator(separator))
            continue;
        *at = '\0';
        folder_make_one(path); /* the last one tells whether they could be made */
        *at = separator;
    }
    return folder_make_one(path) || errno == EEXIST;
}

bool folder_remove_all(const char *path)
{
    if (file_remove(path) || errno == ENOENT)
        return true;
    DIR *folder = file_is_symbolic_link(path) ? NULL : opendir(path);
    if (!folder)
        return folder_remove(path);
    int error = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char inner[FOLDER_PATH_SIZE];
        TEXT_FORMAT(inner, "%s/%s", path, entry->d_name);
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..") &&
            !folder_remove_all(inner))
            error = errno;
    }
    closedir(folder);
    errno = error;
    return !error && folder_remove(path);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool folder_names(const char *path, struct list *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.')
            list_push(names, alloc_text(entry->d_name));
    closedir(folder);
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, by_name);
    return true;
}

static void add_file(struct list *files, const char *path, const struct file_facts *facts)
{
    size_t size = strlen(path) + 1;
    struct folder_file *file = list_add(files, sizeof *file + size);
    file->bytes = facts->bytes;
    file->written_s = facts->written_s;
    memcpy(file->path, path, size);
}

static void walk(const char *folder, const char *suffix, int depth, struct list *files)
{
    struct list names = {0};
    folder_names(folder, &names);
    FOR_EACH (const char, name, &names) {
        char path[FOLDER_PATH_SIZE];
        TEXT_FORMAT(path, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
        struct file_facts facts = file_facts(path);
        if (facts.kind == KIND_FOLDER && depth < DEPTH_MAX)
            walk(path, suffix, depth + 1, files);
        else if (facts.kind == KIND_FILE && text_ends_with(path, suffix))
            add_file(files, path, &facts);
    }
    list_free(&names);
}

void folder_list(const char *path, const char *suffix, struct list *files)
{
    struct file_facts facts = file_facts(path);
    if (facts.kind == KIND_FILE)
        add_file(files, path, &facts);
    else
        walk(path, suffix, 0, files);
}

void folder_of(const char *file, char path[FOLDER_PATH_SIZE])
{
    text_format(path, FOLDER_PATH_SIZE, "%.*s.", path_folder_length(file), file);
}

/* Times are whole seconds, so names settle the rest. */
static int by_age(const void *left, const void *right)
{
    const struct folder_file *a = *(const struct folder_file *const *)left;
    const struct folder_file *b = *(const struct folder_file *const *)right;
    if (a->written_s != b->written_s)
        return a->written_s < b->written_s ? -1 : 1;
    return strcmp(path_name(a->path), path_name(b->path));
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
