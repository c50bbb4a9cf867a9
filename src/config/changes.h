/* What differs between two configs. */
#ifndef CONFIG_CHANGES_H
#define CONFIG_CHANGES_H

#include "config/config.h"

enum { CHANGE_SIZE = 3 * MESSAGE_SIZE };

/* A list of key, and from and to where they exist. */
json_t *config_changes(const struct config *before, const struct config *after);
/* One of them, as "limits.npcs: 75 -> 40". */
void change_describe(const json_t *change, char line[CHANGE_SIZE]);

#endif
