/*
 * The name of a world's folder. It is the world's id, unless Windows would refuse or confuse that:
 * "con", "a.", or "H" beside "h". There such an id becomes "+ID+N", where the bits of N tell which
 * letters are capitals.
 */
#ifndef STORAGE_WORLD_FOLDER_H
#define STORAGE_WORLD_FOLDER_H

#include "lib/session.h"
#include "platform/folder.h"

struct world_folder {
    char name[WORLD_ID_SIZE + WORD_SIZE];
};

struct world_folder world_folder_of(const char *id);
struct world_folder world_folder_on_windows(const char *id);
/* Reads the name that either system gives. False if it is not that of a world's folder. */
bool world_folder_id(const char *name, char id[WORLD_ID_SIZE]);
/* For a reader, who renames nothing: the path by either system's name, with this one's first. */
void world_folder_find(const char *parent, const char *id, char path[FOLDER_PATH_SIZE]);
/* Appends the id of each world that has this system's name in a folder. The caller frees them. */
void world_folders_list(const char *parent, struct list *ids);
/* The same by either system's name, for a reader. */
void world_folders_list_any(const char *parent, struct list *ids);
/* Gives this system's names to the worlds in a folder that came from the other. False sets errno.
 */
bool world_folders_adopt(const char *parent);

#endif
