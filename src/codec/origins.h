/* Where each value of the effective config came from. */
#ifndef CODEC_ORIGINS_H
#define CODEC_ORIGINS_H

#include "codec/config.h"

/*
 * The config's name, and its values in order: each with key, value and origin ("file", "preset" or
 * "default"), and where they apply, file, line and inherited_from.
 */
json_t *config_origins(const struct config *config);

#endif
