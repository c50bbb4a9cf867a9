/*
 * libcurl, loaded when it is first needed. With the two dozen libraries that it brings, it takes
 * more memory than all the rest of the daemon, and many games never ask for a push.
 */
#ifndef DAEMON_LIBCURL_H
#define DAEMON_LIBCURL_H

#include <curl/curl.h>

/* clang-format off */
#define LIBCURL_FUNCTIONS(each) \
    each(global_init) each(global_cleanup) each(free) each(slist_append) each(slist_free_all) \
    each(url) each(url_set) each(url_get) each(url_cleanup) \
    each(easy_init) each(easy_setopt) each(easy_getinfo) each(easy_strerror) each(easy_cleanup) \
    each(multi_init) each(multi_setopt) each(multi_assign) each(multi_add_handle) \
    each(multi_remove_handle) each(multi_socket_action) each(multi_info_read) each(multi_cleanup)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name takes none */
#define LIBCURL_MEMBER(name) __typeof__(curl_##name) *name;

/* libcurl.easy_init is curl_easy_init, and so on. */
extern struct libcurl {
    LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
} libcurl;

/* Fills in `libcurl` and starts it, the first time. Returns NULL, or why it cannot. */
const char *libcurl_load(void);
/* Once every handle has been freed. */
void libcurl_stop(void);

#endif
