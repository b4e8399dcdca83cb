#include "server/http/workers.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/http/worker.h"
#include "server/net/admission.h"

bool workers_start(struct workers *workers, struct shared *shared, struct failure *failure)
{
    int wanted = (int)shared->options->workers;
    *workers = (struct workers){
        .shared = shared,
        .each = calloc((size_t)wanted, sizeof *workers->each),
        .connections = calloc((size_t)wanted, sizeof *workers->connections),
    };
    if (workers->each == NULL || workers->connections == NULL) {
        return failure_set_system(failure, "start", ENOMEM);
    }
    for (; workers->count < wanted; workers->count++) {
        int i = workers->count;
        connections_init(&workers->connections[i], &shared->rules, &shared->metrics.workers[i]);
        if (!worker_start(&workers->each[i], shared, &workers->connections[i], failure)) {
            return false;
        }
    }
    return true;
}

bool workers_have_room(const struct workers *workers)
{
    int sockets = 0;
    for (int i = 0; i < workers->count; i++) {
        sockets += worker_load(&workers->each[i]);
    }
    return sockets < workers->shared->socket_limit;
}

static struct worker *least_loaded(struct workers *workers)
{
    struct worker *least = &workers->each[0];
    for (int i = 1; i < workers->count; i++) {
        if (worker_load(&workers->each[i]) < worker_load(least)) {
            least = &workers->each[i];
        }
    }
    return least;
}

void workers_hand_over(struct workers *workers, int socket)
{
    struct client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        close(socket);
        return;
    }
    client->connection.socket = socket;
    client->connection.admitted =
        admission_take_place(workers->connections, workers->count, clock_now());
    worker_hand_over(least_loaded(workers), client);
}

void workers_stop(struct workers *workers)
{
    for (int i = 0; i < workers->count; i++) {
        worker_drain(&workers->each[i]);
    }
    for (int i = 0; i < workers->count; i++) {
        worker_join(&workers->each[i]);
    }
    free(workers->connections);
    free(workers->each);
}
