/* What the kernel knows and can do about a connection, beyond what libmicrohttpd offers. None of
 * these fails unless the connection has ended, which the caller learns anyway. */
#ifndef FOURLINE_SERVER_TCP_H
#define FOURLINE_SERVER_TCP_H

#include <stdbool.h>

#include "os/clock.h"

struct tcp_status {
    bool ended;           /* reset, or closed at both ends */
    bool input_ended;     /* the client has closed, or has only shut down its sending side */
    uint64_t received;    /* bytes since the connection began, read or not */
    microseconds silence; /* since the last of them arrived, in ticks of up to 10 ms */
    uint32_t unsent;      /* bytes that were written, and that the kernel has yet to send */
};

struct tcp_status tcp_status(int socket);

/* Bytes that have arrived and that nobody has read. */
uint64_t tcp_unread(int socket);

/* Whether the client has yet to acknowledge some of what was written. */
bool tcp_is_delivering(int socket);

/* Reads what has arrived, up to a limit, and throws it away. */
void tcp_discard_input(int socket);

/* Makes the coming close a reset, so that the kernel lets go of an unsent reply at once. */
void tcp_abandon_output(int socket);

#endif
