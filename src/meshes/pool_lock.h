/*
 * Where the pool of meshes and maps lives. The programs have one for the process, in pool_lock.c.
 * The library defines the functions of the lock itself, and has a pool in each handle.
 */
#ifndef MESHES_POOL_LOCK_H
#define MESHES_POOL_LOCK_H

#include "director/base/list.h"

/* A zeroed one is empty. */
struct mesh_pool {
    struct list shapes, builds;
    struct list maps; /* see config/own_map.h */
};

/* The lock is never held during long work. */
struct mesh_pool *mesh_pool_lock(void);
void mesh_pool_unlock(void);
/* These need the lock. They wait until a build is done, and tell that one is. */
void mesh_pool_wait(void);
void mesh_pool_wake_all(void);

/* Whether that was the last holder of an item, who must then free it. Needs the lock. */
bool mesh_pool_let_go(struct list *items, const void *item, size_t *holders);

#endif
