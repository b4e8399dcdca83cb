#include "server/net/client.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { IPV4_OFFSET = 12, IPV4_BITS = 32, IPV6_BITS = 128 };

static const struct in6_addr ipv4_prefix = {.s6_addr = {[10] = 0xFF, 0xFF}};

/* Leaves a copy of the text in `copy`. */
static bool parse_address(const char *text, size_t length, char copy[INET6_ADDRSTRLEN],
                          struct in6_addr *address)
{
    if (length >= INET6_ADDRSTRLEN) {
        return false;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    *address = ipv4_prefix;
    return inet_pton(AF_INET, copy, &address->s6_addr[IPV4_OFFSET]) == 1 ||
           inet_pton(AF_INET6, copy, address) == 1;
}

/* An IPv4 address gives ::ffff:a.b.c.d's second half, which no real IPv6 /64 equals. */
static uint64_t id_of(const struct in6_addr *address)
{
    uint64_t id = 0;
    memcpy(&id, &address->s6_addr[IN6_IS_ADDR_V4MAPPED(address) ? sizeof id : 0], sizeof id);
    return id;
}

bool proxies_add(struct proxies *proxies, const char *text, size_t length)
{
    const char *slash = memchr(text, '/', length);
    char copy[INET6_ADDRSTRLEN];
    struct in6_addr address;
    if (proxies->count == PROXIES_MAX ||
        !parse_address(text, slash != NULL ? (size_t)(slash - text) : length, copy, &address)) {
        return false;
    }
    long most = strchr(copy, ':') != NULL ? IPV6_BITS : IPV4_BITS;
    char *end = NULL;
    long bits = slash != NULL ? strtol(slash + 1, &end, 10) : most;
    if (bits < 0 || bits > most || (slash != NULL && (end == slash + 1 || end != text + length))) {
        return false;
    }
    proxies->ranges[proxies->count++] = (struct range){address, (int)(IPV6_BITS - most + bits)};
    return true;
}

static bool is_trusted(const struct proxies *proxies, const struct in6_addr *address)
{
    for (int i = 0; i < proxies->count; i++) {
        const uint8_t *range = proxies->ranges[i].address.s6_addr;
        size_t bytes = (size_t)proxies->ranges[i].bits / 8;
        int rest = proxies->ranges[i].bits % 8;
        if (memcmp(range, address->s6_addr, bytes) == 0 &&
            (rest == 0 || (range[bytes] ^ address->s6_addr[bytes]) >> (8 - rest) == 0)) {
            return true;
        }
    }
    return false;
}

bool client_from_socket(struct client *client, const union socket_address *peer,
                        const struct proxies *proxies)
{
    struct in6_addr address = ipv4_prefix;
    if (peer->any.sa_family == AF_INET6) {
        address = peer->v6.sin6_addr;
    } else {
        memcpy(&address.s6_addr[IPV4_OFFSET], &peer->v4.sin_addr, sizeof peer->v4.sin_addr);
    }
    bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, &address.s6_addr[is_ipv4 ? IPV4_OFFSET : 0],
              client->address, sizeof client->address);
    client->id = id_of(&address);
    return is_trusted(proxies, &address);
}

/* Some proxies add the port: 192.0.2.1:5000, or [2001:db8::1]:5000. */
static bool parse_hop(const char *text, size_t length, struct client *hop, struct in6_addr *address)
{
    bool bracketed = text[0] == '[';
    const char *end = memchr(text, bracketed ? ']' : ':', length);
    return parse_address(text, length, hop->address, address) ||
           (end != NULL && parse_address(text + bracketed, (size_t)(end - text) - bracketed,
                                         hop->address, address));
}

/* Each proxy appends the address that it heard from. So the client is the last address that is no
 * trusted proxy, and anything before that one may be made up. If all are trusted, it is the first.
 * An entry that is no address, such as "unknown", hides those before it in the same way. */
void client_read_forwarded(struct client *client, const char *list, const struct proxies *proxies)
{
    static const char separators[] = ", \t";
    for (list += strspn(list, separators); *list != '\0'; list += strspn(list, separators)) {
        size_t length = strcspn(list, separators);
        struct client hop;
        struct in6_addr address;
        if (!parse_hop(list, length, &hop, &address)) {
            client->address[0] = '\0';
        } else if (client->address[0] == '\0' || !is_trusted(proxies, &address)) {
            hop.id = id_of(&address);
            *client = hop;
        }
        list += length;
    }
}
