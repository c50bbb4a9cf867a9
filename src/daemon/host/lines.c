#include "daemon/host/lines.h"

#include <stdlib.h>

#include "lib/session.h"

struct line {
    char id[WORLD_ID_SIZE];
    struct list requests;
};

bool lines_have(const struct lines *lines, const char *id)
{
    return table_find(&lines->open, id) != NULL;
}

void lines_open(struct lines *lines, const char *id)
{
    TABLE_ENSURE(&lines->open, struct line, id, id);
}

void lines_join(struct lines *lines, const char *id, struct evhttp_request *request)
{
    struct line *line = table_find(&lines->open, id);
    list_push(&line->requests, request);
}

void lines_close(struct lines *lines, const char *id, bool is_stopping)
{
    struct line *line = list_remove(&lines->open, table_find(&lines->open, id));
    FOR_EACH (struct evhttp_request, request, &line->requests)
        lines->route_again(request, is_stopping, lines->context);
    list_release(&line->requests);
    free(line);
}
