/* JSON as it is stored: compressed with a checksum, and for a game's save file, in ASCII. */
#ifndef JSON_PACK_H
#define JSON_PACK_H

#include <jansson.h>
#include <stdbool.h>

#include "util/bytes.h"

/* JSON text in which numbers keep every bit. It ends with a NUL. */
struct bytes pack_exact_text(const json_t *json);
struct bytes pack_text(struct bytes text);
/* These give NULL if the bytes are damaged. */
struct bytes unpack_bytes(const char *data, size_t size);
json_t *unpack_json(const char *data, size_t size);

/* URL-safe base64 without padding, after a prefix; nothing in it needs escaping anywhere. */
char *pack_ascii(const char *prefix, struct bytes bytes);
/* NULL data if the text is not such base64. */
struct bytes unpack_ascii(const char *text);

#endif
