#include "meshes/pool_lock.h"

#include "platform/worker.h"

static struct mesh_pool pool;
static struct monitor monitor = MONITOR_OPEN;

struct mesh_pool *mesh_pool_lock(void)
{
    monitor_lock(&monitor);
    return &pool;
}

void mesh_pool_unlock(void)
{
    monitor_unlock(&monitor);
}

void mesh_pool_wait(void)
{
    monitor_wait(&monitor);
}

void mesh_pool_wake_all(void)
{
    monitor_wake(&monitor);
}
