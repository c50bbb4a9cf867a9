#include "tests/support/listener.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/process.h"

enum { HEAD_SIZE = 4096 };

struct listener listener_bind(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    struct listener listener = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    assert_int_equal(bind(listener.socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(listener.socket, (struct sockaddr *)&address, &size), 0);
    listener.url = arena_format(test_arena(), "http://127.0.0.1:%d/push", ntohs(address.sin_port));
    return listener;
}

void listener_listen(const struct listener *listener)
{
    assert_int_equal(listen(listener->socket, 64), 0);
}

void listener_close(const struct listener *listener)
{
    close(listener->socket);
}

bool listener_has_caller(const struct listener *listener)
{
    return poll(&(struct pollfd){.fd = listener->socket, .events = POLLIN}, 1, 0) > 0;
}

struct push_received listener_take(const struct listener *listener)
{
    WAIT_UNTIL(listener_has_caller(listener));
    int connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
    struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    char *head = arena_take(test_arena(), HEAD_SIZE);
    for (size_t used = 0; !strstr(head, "\r\n\r\n"); used++)
        if (used + 1 == HEAD_SIZE || recv(connection, head + used, 1, 0) != 1)
            FAIL("a push ended in its headers: %s", head);
    const char *length_header = strcasestr(head, "Content-Length:");
    size_t length = length_header ? strtoul(strchr(length_header, ':') + 1, NULL, 10) : 0;
    char *body = arena_take(test_arena(), length + 1);
    assert_int_equal(recv(connection, body, length, MSG_WAITALL), length);
    return (struct push_received){connection, head, kept(json_loads(body, 0, NULL))};
}

void push_answer(struct push_received push, int status)
{
    const char *answer = arena_format(
        test_arena(), "HTTP/1.1 %d Status\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        status);
    send(push.connection, answer, strlen(answer), MSG_NOSIGNAL);
    close(push.connection);
}

void push_outwait(struct push_received push)
{
    char byte;
    assert_int_equal(recv(push.connection, &byte, 1, 0), 0);
    close(push.connection);
}
