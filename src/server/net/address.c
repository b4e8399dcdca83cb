#include "server/net/address.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/text.h"

struct addrinfo *address_resolve(const char *host, long port, enum address_use use,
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
