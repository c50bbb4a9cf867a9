/* In place of meshes/pool_lock.c: each handle has a pool, which only one thread uses at a time. */
#include "embed/call.h"

struct mesh_pool *mesh_pool_lock(void)
{
    return call_current()->pool;
}

void mesh_pool_unlock(void)
{
}

void mesh_pool_wait(void)
{
    call_stop(DIRECTOR_LOST); /* no other thread can be building */
}

void mesh_pool_wake_all(void)
{
}
