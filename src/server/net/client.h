/* Who is asking. The server shares its threads and its memory out among clients, and a client is
 * an IPv4 address or an IPv6 /64, since one IPv6 machine may use any address of its /64. */
#ifndef FOURLINE_SERVER_CLIENT_H
#define FOURLINE_SERVER_CLIENT_H

#include <netinet/in.h>
#include <stdbool.h>

#include "server/net/listener.h"

struct client {
    uint64_t id;
    char address[INET6_ADDRSTRLEN]; /* in full, for the log */
};

enum { PROXIES_MAX = 64 };

/* The ranges of --trusted-proxy. IPv4 addresses are kept in their IPv6 form, ::ffff:a.b.c.d. */
struct proxies {
    int count;
    struct range {
        struct in6_addr address;
        int bits;
    } ranges[PROXIES_MAX];
};

/* Adds an address, or a range such as 10.0.0.0/8. False if it is neither, or one too many. */
bool proxies_add(struct proxies *proxies, const char *text, size_t length);

/* Sets the client to the other end of a connection, and returns whether that is a trusted proxy. */
bool client_from_socket(struct client *client, const union socket_address *peer,
                        const struct proxies *proxies);

/* Takes each X-Forwarded-For header of a request from a trusted proxy, in order. The client starts
 * as all zeros, and its address is left empty if the headers name nobody. */
void client_read_forwarded(struct client *client, const char *list, const struct proxies *proxies);

#endif
