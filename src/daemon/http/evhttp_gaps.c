#include "daemon/http/evhttp_gaps.h"

#include <stdlib.h>
#include <strings.h>

#include "director/base/text.h"

/* Assumes that the connection is the argument of the callbacks that evhttp gives the stream. */
struct evhttp_connection *gaps_connection_of(struct bufferevent *stream)
{
    void *connection = NULL;
    bufferevent_getcb(stream, NULL, NULL, NULL, &connection);
    return connection;
}

/* Assumes that evhttp takes headers line by line, so that each is at some time the first. */
bool gaps_next_header(struct evbuffer *in, const char *name, char *value, size_t value_size)
{
    char line[2 * PATH_SIZE];
    size_t name_length = strlen(name);
    ev_ssize_t size = evbuffer_copyout(in, line, sizeof line);
    char *end = size > 0 ? memchr(line, '\n', (size_t)size) : NULL;
    if (!end || strncasecmp(line, name, name_length) != 0 || line[name_length] != ':')
        return false;
    while (end[-1] == '\r' || end[-1] == ' ' || end[-1] == '\t')
        end--;
    *end = '\0';
    const char *start = line + name_length + 1;
    text_format(value, value_size, "%s", start + strspn(start, " "));
    return true;
}

/* Assumes that evhttp leaves the first line in the input until it is whole. */
bool gaps_next_path(struct evbuffer *in, char *path, size_t path_size)
{
    char line[PATH_SIZE];
    ev_ssize_t size = evbuffer_copyout(in, line, sizeof line - 1);
    line[size > 0 ? size : 0] = '\0';
    const char *start = line + strcspn(line, " ");
    start += *start == ' ';
    size_t length = strcspn(start, " ?");
    if (!start[length])
        return false;
    text_copy(path, length < path_size ? length + 1 : path_size, start);
    return true;
}

/* Assumes that a status line is added in one piece. A stream keeps its output's front frozen. */
int gaps_reply_status(struct evbuffer *out)
{
    char line[WORD_SIZE] = "";
    evbuffer_unfreeze(out, 1);
    evbuffer_copyout(out, line, sizeof line - 1);
    evbuffer_freeze(out, 1);
    const char *space = strchr(line, ' ');
    return space && strncmp(line, "HTTP/", strlen("HTTP/")) == 0 ? (int)strtol(space, NULL, 10) : 0;
}

/* Assumes that evhttp carries on when the rest of its reply cannot be added. */
void gaps_replace_reply(struct evbuffer *out, const char *text)
{
    evbuffer_unfreeze(out, 1);
    evbuffer_drain(out, evbuffer_get_length(out));
    evbuffer_freeze(out, 1);
    evbuffer_add(out, text, strlen(text));
    evbuffer_freeze(out, 0);
}
