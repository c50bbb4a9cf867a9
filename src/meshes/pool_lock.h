/*
 * Where the pool of meshes lives. The programs have one for the process, in pool_lock.c. The
 * library defines these functions itself, and has a pool in each handle.
 */
#ifndef MESHES_POOL_LOCK_H
#define MESHES_POOL_LOCK_H

#include "director/base/list.h"

/* A zeroed one is empty. */
struct mesh_pool {
    struct list shapes, builds;
};

/* The lock is never held during long work. */
struct mesh_pool *mesh_pool_lock(void);
void mesh_pool_unlock(void);
/* These need the lock. They wait until a build is done, and tell that one is. */
void mesh_pool_wait(void);
void mesh_pool_wake_all(void);

#endif
