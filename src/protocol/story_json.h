/* A story in a request or a reply. It has the keys of the config's `story`. */
#ifndef PROTOCOL_STORY_JSON_H
#define PROTOCOL_STORY_JSON_H

#include <jansson.h>

#include "director/rules/story.h"
#include "json/reader.h"

/* Reads the next value, into the reader's arena. NULL sets a fault with this code. */
const struct story *story_json_read(struct reader *reader, const char *code, struct fault *fault);
json_t *story_json_write(const struct story *story);

#endif
