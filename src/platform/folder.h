/* Making and walking folders. */
#ifndef PLATFORM_FOLDER_H
#define PLATFORM_FOLDER_H

#include "director/base/list.h"
#include "platform/path.h"

enum { FOLDER_PATH_SIZE = 4096 };

struct folder_file {
    double bytes, written_s;
    char path[];
};

/*
 * Makes the folder and its missing parents. `path` is changed meanwhile, and restored. False sets
 * errno.
 */
bool folder_make(char *path);
/* The same without its parents, and it fails if the folder exists. */
bool folder_make_one(const char *path);
/* Only if it is empty. */
bool folder_remove(const char *path);
/* With all that it holds. Symbolic links are removed, and not followed. It may be gone already. */
bool folder_remove_all(const char *path);
/* Fills an empty list with the sorted names in a folder, less hidden ones. False sets errno. */
bool folder_names(const char *path, struct list *names);
/*
 * Appends the files whose names end in `suffix`, from the folder and its subfolders, sorted by
 * path. Hidden names are skipped. If `path` is a file, only that is appended. The caller frees the
 * list.
 */
void folder_list(const char *path, const char *suffix, struct list *files);
/* The folder that holds a file. */
void folder_of(const char *file, char path[FOLDER_PATH_SIZE]);
/* The full path of something that exists, with / between its parts. */
bool folder_resolve(const char *path, char full[FOLDER_PATH_SIZE]);
/* Where a daemon that is given no state folder keeps its state. */
void folder_for_state(char path[FOLDER_PATH_SIZE]);
#ifdef _WIN32
#define FOLDER_FOR_STATE "%LOCALAPPDATA%\\directord"
#else
#define FOLDER_FOR_STATE "$XDG_STATE_HOME/directord"
#endif

/* Deletes a file, unless it must stay, and tells whether it is gone. It may overwrite `path`. */
typedef bool folder_remover(char *path, const void *context);
/* Removes the oldest of the listed files until the rest fit, and frees the list. */
void folder_prune(struct list *files, double most_bytes, folder_remover *remove_file,
                  const void *context);

#endif
