#include "unit/server/peers.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

#include "unit/support.h"

void wait_a_moment(int *waits)
{
    EXPECT(++*waits < 20000, "gave up waiting");
    poll(NULL, 0, 1);
}

void peer_connect(struct peer *peer, struct connections *connections, bool admitted,
                  microseconds now)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
               getsockname(listener, (struct sockaddr *)&address, &size) == 0 &&
               connect(client, (struct sockaddr *)&address, size) == 0,
           "cannot connect over loopback");
    *peer = (struct peer){
        .connection = {.socket = accept(listener, NULL, NULL), .admitted = admitted},
        .client = client,
    };
    close(listener);
    connections->rules->admitted += admitted;
    connections_add(connections, &peer->connection, now);
}

void peer_send(struct peer *peer, const char *text)
{
    size_t length = strlen(text);
    uint64_t before = tcp_unread(peer->connection.socket);
    EXPECT(write(peer->client, text, length) == (ssize_t)length, "cannot send");
    for (int waits = 0; tcp_unread(peer->connection.socket) < before + length;) {
        wait_a_moment(&waits);
    }
}

size_t peer_fill_output(struct peer *peer)
{
    static const char block[65536];
    size_t total = 0;
    for (ssize_t sent = 0; sent >= 0;) {
        total += (size_t)sent;
        sent = send(peer->connection.socket, block, sizeof block, MSG_DONTWAIT);
    }
    return total;
}

void peer_lose_reply(struct peer *peer)
{
    /* The client's end throws away a packet with fewer hops left, as a bad network might. */
    int hops = 255;
    EXPECT(setsockopt(peer->client, IPPROTO_IP, IP_MINTTL, &hops, sizeof hops) == 0 &&
               write(peer->connection.socket, "HTTP", 4) == 4,
           "cannot lose a reply");
}

void peer_read_output(struct peer *peer, size_t length)
{
    while (length > 0) {
        char bytes[65536];
        ssize_t count = read(peer->client, bytes, MIN(length, sizeof bytes));
        EXPECT(count > 0, "the reply was cut short");
        length -= (size_t)count;
    }
}
