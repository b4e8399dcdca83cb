#include "server/net/tcp.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

enum {
    /* Where Linux 4.6 and later put two members of tcp_info. glibc's struct ends before them. */
    BYTES_RECEIVED_OFFSET = 128,
    NOTSENT_BYTES_OFFSET = 144,
    DISCARD_SIZE = 64 * 1024,
    DISCARD_READS = 16,
};

struct tcp_status tcp_status(int socket)
{
    union {
        struct tcp_info named;
        uint64_t words[NOTSENT_BYTES_OFFSET / sizeof(uint64_t) + 1];
        uint32_t half_words[NOTSENT_BYTES_OFFSET / sizeof(uint32_t) + 1];
    } info = {.words = {0}};
    socklen_t size = sizeof info;
    if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) != 0) {
        return (struct tcp_status){.ended = true};
    }
    return (struct tcp_status){
        .ended = info.named.tcpi_state == TCP_CLOSE,
        .input_ended = info.named.tcpi_state == TCP_CLOSE_WAIT,
        .received = info.words[BYTES_RECEIVED_OFFSET / sizeof(uint64_t)],
        .silence = info.named.tcpi_last_data_recv * MILLISECOND,
        .unsent = info.half_words[NOTSENT_BYTES_OFFSET / sizeof(uint32_t)],
    };
}

uint64_t tcp_unread(int socket)
{
    int bytes = 0;
    return ioctl(socket, FIONREAD, &bytes) == 0 ? (uint64_t)bytes : 0;
}

bool tcp_is_delivering(int socket)
{
    /* The end of the stream counts as one byte, and is not worth waiting for. */
    int bytes = 0;
    return ioctl(socket, TIOCOUTQ, &bytes) == 0 && bytes > 1 && !tcp_status(socket).ended;
}

void tcp_discard_input(int socket)
{
    char bytes[DISCARD_SIZE];
    for (int i = 0; i < DISCARD_READS; i++) {
        if (recv(socket, bytes, sizeof bytes, MSG_DONTWAIT) <= 0) {
            return;
        }
    }
}

void tcp_abandon_output(int socket)
{
    struct linger no_wait = {.l_onoff = 1, .l_linger = 0};
    (void)setsockopt(socket, SOL_SOCKET, SO_LINGER, &no_wait, sizeof no_wait);
}
