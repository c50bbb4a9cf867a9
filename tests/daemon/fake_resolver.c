/*
 * Linked into a copy of directord in place of the resolver, so that no test asks a real one.
 * "slow.test" takes until the file $LOOKUPS_END exists, and every name is loopback.
 */
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "director/base/alloc.h"
#include "director/base/text.h"

struct answer {
    struct addrinfo info;
    struct sockaddr_in address;
};

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    (void)hints;
    if (text_equal(name, "slow.test")) {
        fputs("a slow lookup has begun\n", stderr);
        const char *end = getenv("LOOKUPS_END");
        while (!end || access(end, F_OK) != 0)
            usleep(10000);
    }
    struct answer *answer = alloc_zeroed(sizeof *answer);
    answer->address =
        (struct sockaddr_in){.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)(service ? strtol(service, NULL, 10) : 0)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    answer->info = (struct addrinfo){.ai_family = AF_INET,
                                     .ai_socktype = SOCK_STREAM,
                                     .ai_addrlen = sizeof answer->address,
                                     .ai_addr = (struct sockaddr *)&answer->address};
    *found = &answer->info;
    return 0;
}

void freeaddrinfo(struct addrinfo *found)
{
    free(found);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
