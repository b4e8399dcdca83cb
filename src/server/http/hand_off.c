#include "server/http/hand_off.h"

#include "lib/api/api.h"

static void search(struct job *job)
{
    struct exchange *exchange = &CONTAINER_OF(job, struct client, job)->exchange;
    while (!exchange->search_done && !atomic_load(&job->cancelled)) {
        exchange->search_done = api_try(&exchange->call, &job->cancelled);
    }
}

static void return_to_worker(struct job *job)
{
    struct client *client = CONTAINER_OF(job, struct client, job);
    inbox_post(&client->context->inbox, &client->arrival);
}

bool hand_off_start(struct client *client, struct problem *problem)
{
    struct worker_context *context = client->context;
    struct search_pool *pool = context->shared->searches;
    if (context->searches_closed ||
        !connections_set_phase(context->connections, &client->connection, PHASE_SEARCHING,
                               clock_now())) {
        return problem_set(problem, REASON_SEARCH_CANCELLED, NO_FACTS);
    }
    client->job.run = search;
    client->job.finish = return_to_worker;
    if (!search_pool_submit(pool, &client->job)) {
        connections_set_phase(context->connections, &client->connection, PHASE_SENDING,
                              clock_now());
        int limit = search_pool_load(pool).queue_limit;
        return problem_set(problem, REASON_QUEUE_FULL, FACTS(fact_number("max", limit)));
    }
    client->exchange.stage = STAGE_SEARCH;
    MHD_suspend_connection(client->mhd);
    return true;
}

void hand_off_abandon(struct connection *connection)
{
    struct client *client = client_of(connection);
    client->exchange.client_left = true;
    search_pool_cancel(client->context->shared->searches, &client->job);
}

void hand_off_resume(struct client *client)
{
    struct connections *connections = client->context->connections;
    if (!client->exchange.search_done) {
        counters_add_cancellation(connections->counters, client->exchange.client_left
                                                             ? STOPPED_CLIENT_LEFT
                                                             : STOPPED_SHUTDOWN);
        client->exchange.call.stopped_searches = 0; /* or the limit would be blamed as well */
    }
    connections_set_phase(connections, &client->connection, PHASE_SENDING, clock_now());
    MHD_resume_connection(client->mhd);
}
