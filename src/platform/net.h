/* What the programs need of sockets, beyond what libevent and libcurl do for them. */
#ifndef PLATFORM_NET_H
#define PLATFORM_NET_H

#include <event2/util.h>
#include <stdbool.h>

/* Why the last call on a socket failed. */
bool net_error_is_busy_address(void);
bool net_error_is_nothing_to_read(void);
const char *net_error_text(void);

/* These return the bytes moved, or -1. */
int net_send(evutil_socket_t socket, const void *data, size_t size);
int net_receive(evutil_socket_t socket, void *data, size_t size);

/* Two sockets that are joined to each other. Reading the first never blocks. */
bool net_pair(evutil_socket_t ends[2]);
void net_wait_to_read(evutil_socket_t socket, int most_ms);
/* Turns off Nagle's algorithm. A listener passes this on to its connections. */
void net_send_at_once(evutil_socket_t socket);

struct net_address {
    char host[64], port[8]; /* in digits */
};

bool net_local_address(evutil_socket_t socket, struct net_address *address);
bool net_is_loopback_ipv4(const char *host);

#endif
