#include "server/net/health_check.h"

#include <errno.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "server/net/listener.h"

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
