/* Where each value of the effective config came from. */
#ifndef CONFIG_ORIGINS_H
#define CONFIG_ORIGINS_H

#include "config/config.h"

/*
 * The config's name, and its values in order: each with key, value and origin ("file", "preset" or
 * "default"), and where they apply, file, line and inherited_from.
 */
json_t *config_origins(const struct config *config);

#endif
