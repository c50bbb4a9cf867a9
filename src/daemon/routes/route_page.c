/* The dashboard. It holds no data, so anyone may have it; what it asks for takes a token. */
#include <event2/buffer.h>

#include "daemon/http/reply.h"
#include "daemon/routes/routes.h"
#include "dashboard/page.h"

json_t *route_page(struct call *call)
{
    char nonce[PAGE_NONCE_SIZE];
    char policy[MESSAGE_SIZE];
    page_new_nonce(nonce);
    TEXT_FORMAT(policy,
                "default-src 'none'; script-src 'nonce-%s'; style-src 'nonce-%s'; img-src data:; "
                "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                nonce, nonce);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(call->request);
    evhttp_add_header(headers, "Content-Security-Policy", policy);
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Cache-Control", "no-store");
    page_write("dashboard.html", nonce, NULL, buffer_append,
               evhttp_request_get_output_buffer(call->request));
    call->content_type = "text/html; charset=utf-8";
    return NULL;
}
