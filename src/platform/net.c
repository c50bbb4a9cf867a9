#include "platform/net.h"

#include <errno.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#define NATIVE(socket) (SOCKET)(socket)
#define LENGTH(size) (int)(size)
#define poll WSAPoll
enum { BUSY_ADDRESS = WSAEADDRINUSE, NOTHING_TO_READ = WSAEWOULDBLOCK, PAIR_FAMILY = AF_INET };
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#define NATIVE(socket) (socket)
#define LENGTH(size) (size)
enum { BUSY_ADDRESS = EADDRINUSE, NOTHING_TO_READ = EAGAIN, PAIR_FAMILY = AF_UNIX };
#endif

bool net_error_is_busy_address(void)
{
    return EVUTIL_SOCKET_ERROR() == BUSY_ADDRESS;
}

bool net_error_is_nothing_to_read(void)
{
    return EVUTIL_SOCKET_ERROR() == NOTHING_TO_READ;
}

const char *net_error_text(void)
{
    return evutil_socket_error_to_string(EVUTIL_SOCKET_ERROR());
}

int net_send(evutil_socket_t socket, const void *data, size_t size)
{
    return (int)send(NATIVE(socket), data, LENGTH(size), 0);
}

int net_receive(evutil_socket_t socket, void *data, size_t size)
{
    return (int)recv(NATIVE(socket), data, LENGTH(size), 0);
}

bool net_pair(evutil_socket_t ends[2])
{
    if (evutil_socketpair(PAIR_FAMILY, SOCK_STREAM, 0, ends) != 0)
        return false;
    net_send_at_once(ends[1]); /* on Windows they are TCP sockets */
    return evutil_make_socket_nonblocking(ends[0]) == 0;
}

void net_wait_to_read(evutil_socket_t socket, int most_ms)
{
    poll(&(struct pollfd){.fd = NATIVE(socket), .events = POLLIN}, 1, most_ms);
}

void net_send_at_once(evutil_socket_t socket)
{
    int on = 1;
    setsockopt(NATIVE(socket), IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on);
}

bool net_local_address(evutil_socket_t socket, struct net_address *address)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    return getsockname(NATIVE(socket), (struct sockaddr *)&bound, &size) == 0 &&
           getnameinfo((struct sockaddr *)&bound, size, address->host, sizeof address->host,
                       address->port, sizeof address->port, NI_NUMERICHOST | NI_NUMERICSERV) == 0;
}

bool net_is_loopback_ipv4(const char *host)
{
    struct in_addr address;
    return inet_pton(AF_INET, host, &address) == 1 && ntohl(address.s_addr) >> 24 == 127;
}
