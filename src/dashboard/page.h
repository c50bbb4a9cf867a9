/* The dashboard and the report, each as one page that needs no other file. */
#ifndef DASHBOARD_PAGE_H
#define DASHBOARD_PAGE_H

#include <jansson.h>

enum { PAGE_NONCE_SIZE = 33 };

/* What marks the page's own scripts and styles, for its content security policy. */
void page_new_nonce(char nonce[PAGE_NONCE_SIZE]);
/*
 * Writes a template, with the nonce for {{nonce}}, the data for {{data}}, and for any other
 * {{NAME}}, the file of that name. `data` is JSON text, and may be NULL if the template has no
 * place for it.
 */
void page_write(const char *template, const char *nonce, const char *data,
                json_dump_callback_t write, void *context);

#endif
