#include "json/pack.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "director/base/alloc.h"
#include "json/json_dump.h"

enum { UNPACKED_BYTES_MAX = 64 << 20 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

struct bytes pack_exact_text(const json_t *json)
{
    struct dump dump = {.exact = true};
    dump_json(&dump, json);
    return dump_into_text(&dump);
}

struct bytes pack_text(struct bytes text)
{
    size_t room = ZSTD_compressBound(text.size);
    struct bytes packed = {.data = alloc_resize(NULL, room)};
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        abort();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    packed.size = ZSTD_compress2(context, packed.data, room, text.data, text.size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(packed.size))
        abort(); /* the buffer is large enough, so only memory can have run out */
    return packed;
}

struct bytes unpack_bytes(const char *data, size_t size)
{
    /* The values for "unknown" and "error" are above the bound too. */
    unsigned long long length = ZSTD_getFrameContentSize(data, size);
    if (length > UNPACKED_BYTES_MAX)
        return (struct bytes){0};
    struct bytes bytes = {alloc_resize(NULL, length), length};
    size_t unpacked = ZSTD_decompress(bytes.data, length, data, size);
    if (ZSTD_getErrorCode(unpacked) == ZSTD_error_memory_allocation)
        abort(); /* which must not be taken for damage */
    if (unpacked == length)
        return bytes;
    free(bytes.data);
    return (struct bytes){0};
}

json_t *unpack_json(const char *data, size_t size)
{
    struct bytes text = unpack_bytes(data, size);
    json_t *json = text.data ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    free(text.data);
    return json;
}

char *pack_ascii(const char *prefix, struct bytes bytes)
{
    size_t length = strlen(prefix);
    char *text = alloc_zeroed(length + bytes.size * 4 / 3 + 3);
    memcpy(text, prefix, length + 1);
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        bits = (bits & 0xff) << 8 | (unsigned char)bytes.data[i];
        for (held += 8; held >= 6; held -= 6)
            text[length++] = alphabet[bits >> (held - 6) & 63];
    }
    if (held)
        text[length] = alphabet[bits << (6 - held) & 63];
    return text;
}

struct bytes unpack_ascii(const char *text)
{
    size_t length = strspn(text, alphabet);
    if (text[length + strspn(text + length, " \r\n")])
        return (struct bytes){0};
    struct bytes bytes = {.data = alloc_zeroed(length)};
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < length; i++) {
        bits = (bits & 0xff) << 6 | (uint32_t)(strchr(alphabet, text[i]) - alphabet);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes.data[bytes.size++] = (char)(bits >> held);
        }
    }
    return bytes;
}
