#include "meshes/pool_lock.h"

#include <pthread.h>

static struct mesh_pool pool;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t build_done = PTHREAD_COND_INITIALIZER;

struct mesh_pool *mesh_pool_lock(void)
{
    pthread_mutex_lock(&lock);
    return &pool;
}

void mesh_pool_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void mesh_pool_wait(void)
{
    pthread_cond_wait(&build_done, &lock);
}

void mesh_pool_wake_all(void)
{
    pthread_cond_broadcast(&build_done);
}
