#include "daemon/libcurl.h"

#include <dlfcn.h>

#include "daemon/libraries.h"
#include "director/alloc.h"
#include "director/text.h"

struct libcurl libcurl;
static bool loaded;

#define PLACE(name) {"curl_" #name, &libcurl.name},
static const struct {
    const char *name;
    void *member;
} places[] = {LIBCURL_FUNCTIONS(PLACE)};

static const char *failure(void)
{
    static char text[MESSAGE_SIZE];
    TEXT_FORMAT(text, "libcurl cannot be loaded: %s", dlerror());
    return text;
}

const char *libcurl_load(void)
{
    if (loaded)
        return NULL;
    size_t libraries_before = libraries_count();
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    const char *error = library ? NULL : failure();
    /* Debian's build with GnuTLS has a name of its own. */
    if (!library && !(library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY)))
        return error;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        void *function = dlsym(library, places[i].name);
        if (!function)
            return failure();
        memcpy(places[i].member, &function, sizeof function);
    }
    if (libcurl.global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return "libcurl cannot be started";
    libraries_shed_pages(libraries_before);
    loaded = true;
    return NULL;
}

void libcurl_stop(void)
{
    if (loaded)
        libcurl.global_cleanup();
    loaded = false;
}
