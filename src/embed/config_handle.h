/* A config that a host and its worlds hold. Once it is made, only its count of holders changes. */
#ifndef EMBED_CONFIG_HANDLE_H
#define EMBED_CONFIG_HANDLE_H

#include <stdatomic.h>

#include "config/config.h"
#include "embed/call.h"

struct director_config {
    atomic_size_t holders;
    struct heap heap;
    struct mesh_pool pool;
    struct config *config;
    const char *warnings;
};

/* director_config_free lets go of it again. */
director_config *config_handle_hold(director_config *config);

#endif
