#include "dashboard/page.h"

#include <event2/util.h>
#include <stdlib.h>

#include "director/base/text.h"
#include "util/embedded.h"

struct output {
    json_dump_callback_t write;
    void *context;
};

void page_new_nonce(char nonce[PAGE_NONCE_SIZE])
{
    unsigned char bytes[PAGE_NONCE_SIZE - 1];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        nonce[i] = (char)('a' + bytes[i] % 16);
    nonce[sizeof bytes] = '\0';
}

/* In JSON, these occur only within strings. Escaped, no name from a game reads as markup. */
static int write_escaped(const char *text, size_t size, void *context)
{
    const struct output *out = context;
    size_t start = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '<' && text[i] != '>' && text[i] != '&')
            continue;
        char escape[WORD_SIZE];
        TEXT_FORMAT(escape, "\\u%04x", (unsigned)text[i]);
        out->write(text + start, i - start, out->context);
        out->write(escape, strlen(escape), out->context);
        start = i + 1;
    }
    return out->write(text + start, size - start, out->context);
}

static const struct embedded *find_file(const char *name)
{
    for (const struct embedded *file = embedded_dashboard; file->name; file++)
        if (text_equal(file->name, name))
            return file;
    abort(); /* a template names a file that local.mk does not list */
}

void page_write(const char *template, const char *nonce, const char *data,
                json_dump_callback_t write, void *context)
{
    const char *rest = find_file(template)->data;
    for (const char *slot; (slot = strstr(rest, "{{"));) {
        char name[NAME_SIZE];
        size_t length = strcspn(slot + 2, "}");
        TEXT_FORMAT(name, "%.*s", (int)length, slot + 2);
        write(rest, (size_t)(slot - rest), context);
        rest = slot + length + strlen("{{}}");
        if (text_equal(name, "nonce"))
            write(nonce, strlen(nonce), context);
        else if (text_equal(name, "data"))
            write_escaped(data, strlen(data), &(struct output){write, context});
        else
            write(find_file(name)->data, find_file(name)->size, context);
    }
    write(rest, strlen(rest), context);
}
