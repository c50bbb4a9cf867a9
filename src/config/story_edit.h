/* Writes a story into the text of a config. */
#ifndef CONFIG_STORY_EDIT_H
#define CONFIG_STORY_EDIT_H

#include "config/problems.h"
#include "util/bytes.h"

/*
 * The text of the file `name`, changed so that the config has this story, which has every key. The
 * caller frees it. Its data is NULL if the config has an error, before the change or after.
 */
struct bytes story_edit(const char *name, struct bytes file, const json_t *story,
                        struct problems *problems);

#endif
