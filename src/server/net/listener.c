#include "server/net/listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "lib/base/text.h"

enum address_use { ADDRESS_TO_LISTEN, ADDRESS_TO_CONNECT };

/* The host "*" is every interface to listen on, and loopback to connect to. NULL on failure. */
static struct addrinfo *address_resolve(const char *host, long port, enum address_use use,
                                        struct failure *failure)
{
    char service[NI_MAXSERV];
    snprintf(service, sizeof service, "%ld", port);

    char name[NI_MAXHOST];
    size_t length = strlen(host);
    bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';
    snprintf(name, sizeof name, "%.*s", (int)(bracketed ? length - 2 : length), host + bracketed);

    struct addrinfo hints = {
        .ai_socktype = SOCK_STREAM,
        .ai_flags = AI_NUMERICSERV | (use == ADDRESS_TO_LISTEN ? AI_PASSIVE : 0),
    };
    struct addrinfo *addresses = NULL;
    int error = getaddrinfo(strcmp(name, "*") == 0 ? NULL : name, service, &hints, &addresses);
    /* A bare container or chroot may have no /etc/hosts, and localhost is loopback regardless. */
    if (error != 0 && strcmp(name, "localhost") == 0) {
        hints.ai_flags = AI_NUMERICSERV;
        error = getaddrinfo(NULL, service, &hints, &addresses);
    }
    if (error != 0) {
        char quote[TEXT_QUOTE_SIZE];
        failure_set(failure, "cannot find the host %s: %s", text_quote(host, quote),
                    gai_strerror(error));
        return NULL;
    }
    return addresses;
}

const char *address_describe(const char *host, long port, char text[NI_MAXHOST])
{
    if (host[0] != '[' && strchr(host, ':') != NULL) {
        snprintf(text, NI_MAXHOST, "[%s]:%ld", host, port);
    } else {
        snprintf(text, NI_MAXHOST, "%s:%ld", strcmp(host, "*") == 0 ? "0.0.0.0" : host, port);
    }
    return text;
}

enum { FREE_PORT_TRIES = 8 };

static in_port_t *port_of(union socket_address *address)
{
    return address->any.sa_family == AF_INET6 ? &address->v6.sin6_port : &address->v4.sin_port;
}

static bool set_option(int socket, int level, int name, int value)
{
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

/* Returns 0 or an error number. A lone IPv6 socket, as for "::", takes IPv4 clients too. */
static int listen_on(struct listener *listener, const struct addrinfo *found, bool alone)
{
    union socket_address address;
    socklen_t length = found->ai_addrlen;
    memcpy(&address, found->ai_addr, length);
    *port_of(&address) = htons((in_port_t)listener->port);

    int fd = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return errno;
    }
    if (!set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1) ||
        (found->ai_family == AF_INET6 && !set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, !alone)) ||
        bind(fd, &address.any, length) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, &address.any, &length) != 0) {
        int error = errno;
        close(fd);
        return error;
    }
    listener->port = ntohs(*port_of(&address));
    listener->sockets[listener->count++] = fd;
    return 0;
}

/* /etc/hosts often gives one address twice. */
static bool is_repeat(const struct addrinfo *first, const struct addrinfo *found)
{
    for (; first != found; first = first->ai_next) {
        if (first->ai_addrlen == found->ai_addrlen &&
            memcmp(first->ai_addr, found->ai_addr, found->ai_addrlen) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns 0 or an error number. */
static int listen_on_all(struct listener *listener, const struct addrinfo *addresses, long port)
{
    *listener = (struct listener){.port = port};
    int error = 0;
    for (const struct addrinfo *found = addresses;
         found != NULL && listener->count < LISTENER_SOCKETS_MAX; found = found->ai_next) {
        if (is_repeat(addresses, found)) {
            continue;
        }
        error = listen_on(listener, found, addresses->ai_next == NULL);
        /* A machine with IPv6 turned off may still list ::1 under localhost. */
        if (error != 0 && error != EAFNOSUPPORT && error != EADDRNOTAVAIL) {
            listener_close(listener);
            return error;
        }
    }
    return listener->count > 0 ? 0 : error;
}

bool listener_open(struct listener *listener, const char *host, long port, struct failure *failure)
{
    struct addrinfo *addresses = address_resolve(host, port, ADDRESS_TO_LISTEN, failure);
    if (addresses == NULL) {
        return false;
    }
    int error = listen_on_all(listener, addresses, port);
    /* A port that was free on the first address may be taken on the second. */
    for (int tries = 1; port == 0 && error == EADDRINUSE && tries < FREE_PORT_TRIES; tries++) {
        error = listen_on_all(listener, addresses, port);
    }
    freeaddrinfo(addresses);

    char where[NI_MAXHOST];
    return error == 0 || failure_set(failure, "cannot listen on %s: %s",
                                     address_describe(host, port, where), strerror(error));
}

void listener_close(struct listener *listener)
{
    while (listener->count > 0) {
        close(listener->sockets[--listener->count]);
    }
}

#define HEALTHY "HTTP/1.1 200"

/* Fills `status` with the start of the reply. Returns 0 or an error number. */
static int ask(const struct addrinfo *address, char status[sizeof HEALTHY])
{
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    static const struct timeval patience = {.tv_sec = 2};

    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return errno;
    }
    int error = 0;
    if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        connect(fd, address->ai_addr, address->ai_addrlen) != 0 ||
        send(fd, request, strlen(request), MSG_NOSIGNAL) < 0 ||
        recv(fd, status, strlen(HEALTHY), MSG_WAITALL) < 0) {
        error = errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT : errno;
    }
    close(fd);
    return error;
}

bool health_check(const char *host, long port, struct failure *failure)
{
    struct addrinfo *addresses = address_resolve(host, port, ADDRESS_TO_CONNECT, failure);
    if (addresses == NULL) {
        return false;
    }
    char status[sizeof HEALTHY] = "";
    int error = ask(addresses, status);
    for (const struct addrinfo *next = addresses->ai_next;
         next != NULL && error != 0 && error != ETIMEDOUT; next = next->ai_next) {
        error = ask(next, status);
    }
    freeaddrinfo(addresses);

    char where[NI_MAXHOST];
    char quote[TEXT_QUOTE_SIZE];
    address_describe(host, port, where);
    if (error != 0) {
        return failure_set(failure, "no answer from %s: %s", where, strerror(error));
    }
    return strcmp(status, HEALTHY) == 0 ||
           failure_set(failure, "%s answered %s; expected 200", where, text_quote(status, quote));
}
