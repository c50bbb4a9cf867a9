/* Reading a host's structs, which may be from an earlier or a later director.h. */
#ifndef EMBED_SIZED_H
#define EMBED_SIZED_H

#include <stdbool.h>
#include <string.h>

/* Every struct that can grow holds a pointer, and none will ever be as large as this. */
static inline bool sized_is_sound(size_t size)
{
    return size > 0 && size <= 4096 && size % sizeof(void *) == 0;
}

/* Members that the host's struct lacks are zero, and those that ours lacks are passed over. */
static inline void sized_copy(void *ours, size_t our_size, const void *hosts, size_t host_size)
{
    if (host_size >= our_size)
        memcpy(ours, hosts, our_size);
    else
        memcpy(memset(ours, 0, our_size), hosts, host_size);
}

#define SIZED_ITEM(ours, items, item_size, index) \
    sized_copy(ours, sizeof *(ours), (const char *)(items) + (index) * (item_size), item_size)

/* For a struct that begins with its size. NULL leaves ours as it is. False for a wrong size. */
static inline bool sized_read(void *ours, size_t our_size, const void *hosts)
{
    if (hosts && !sized_is_sound(*(const size_t *)hosts))
        return false;
    if (hosts)
        sized_copy(ours, our_size, hosts, *(const size_t *)hosts);
    return true;
}

#endif
