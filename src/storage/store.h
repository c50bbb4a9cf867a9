/*
 * The state folder.
 *
 *   lock, lineage
 *   naming                       which system named the worlds' folders
 *   redo, redo.old               copies of what the segments gained lately; see redo.h
 *   worlds/ID/checkpoint         the last snapshot that is known to be on the disk
 *   worlds/ID/NUMBER.journal     the journal's segments
 *   worlds/ID/secret             the push secret, apart so that a journal can be passed around
 *   worlds/ID/N.D.mesh, meshes/  navigation meshes; see mesh_files.h
 *   awake/                       which worlds a start resumes; see awake.h
 *   damaged/                     what could not be read
 *   deleting/                    worlds on their way out; see trash.h
 *
 * For ID, see world_folder.h.
 * Functions that return false set errno. Any thread may call those that take a const store.
 */
#ifndef STORAGE_STORE_H
#define STORAGE_STORE_H

#include "json/pack.h"
#include "lib/session.h"
#include "platform/file.h"

enum { STORE_PATH_SIZE = 4096 };

/* Each fsync is a commit of the file system; for more files than this, one for all is cheaper. */
enum { STORE_FEW_SYNCS = 16 };

#define STORE_CHECKPOINT "checkpoint"
#define STORE_SECRET "secret"
#define WORLDS_FOLDER "worlds"
#define TELEMETRY_FOLDER "telemetry"
#define AWAKE_FOLDER "awake"

/* Which release the redo logs belong to. Those of a later one are neither written nor deleted. */
enum store_logs {
    STORE_LOGS_OURS,
    STORE_LOGS_SHARED, /* they hold part of a journal that is in a later format */
    STORE_LOGS_LATER,  /* they are in a later format themselves */
};

struct store {
    char *folder; /* to read a folder that a daemon may be using, set this alone */
    int lock;
    enum store_logs logs;
};

/* Makes the folder if it is missing, and locks it. On failure, `error` names the cause. */
bool store_open(struct store *store, const char *folder, char *error, size_t error_size);
void store_close(struct store *store);

/* Appends the id of each stored world; the caller frees the list and the ids. */
void store_list(const struct store *store, struct list *ids);
/* False only if it is certain that the world has no folder. */
bool store_may_have(const struct store *store, const char *id);
/* False once the state folder has been deleted or moved, even if it was made again. */
bool store_has_lock(const struct store *store);

struct segment {
    char name[2 * WORD_SIZE];
    int64_t number;
};

struct segment store_segment(int64_t number);
/* Fills an empty table with a world's segments, the oldest first. The caller frees it. */
bool store_list_segments(const struct store *store, const char *id, struct list *segments);

/* `name` is a file of the world, or "" for its folder. */
void store_path(const struct store *store, const char *id, const char *name,
                char path[STORE_PATH_SIZE]);
/* Opens an existing segment. Returns -1 and sets errno on failure. */
int store_open_segment(const struct store *store, const char *id, int64_t segment,
                       enum file_mode mode);
struct file_facts store_checkpoint_facts(const struct store *store, const char *id);
/* Whether the world's checkpoint and journal were last written before this time of day. */
bool store_is_older(const struct store *store, const char *id, double utc_s);
/* NULL data sets errno. */
struct bytes store_read(const struct store *store, const char *id, const char *name);
bool store_remove(const struct store *store, const char *id, const char *name);

/* A file is written as a draft, and then takes its name, so that it never shows half made. */
int store_open_draft(const struct store *store, const char *id, const char *name);
bool store_write_draft(const struct store *store, const char *id, const char *name,
                       struct bytes bytes);
bool store_publish(const struct store *store, const char *id, const char *name);
void store_discard_draft(const struct store *store, const char *id, const char *name);

/* These wait for the disk. A file that is gone needs no syncing. */
bool store_sync(const struct store *store, const char *id, const char *name);
bool store_sync_segment(const struct store *store, const char *id, int64_t segment);
bool store_sync_draft(const struct store *store, const char *id, const char *name);
/* All that the folder holds. */
bool store_sync_all(const struct store *store);

/* Keeps a file in damaged/ too, or moves a whole folder there. Leaves the new path in `aside`. */
bool store_set_aside(const struct store *store, const char *id, const char *name,
                     char aside[STORE_PATH_SIZE]);

#endif
