#include "server/http/hand_off.h"

#include "lib/api/api.h"

static struct placement placement_of(const struct exchange *exchange)
{
    const struct call *call = &exchange->call;
    bool is_short = call->lane != LANE_LONG && call->forecast == FORECAST_SHORT;
    return (struct placement){
        .lane = call->lane,
        .priority = is_short || call->lane == LANE_LONG ? PRIORITY_NORMAL : PRIORITY_LOW,
        /* Short work soon gives its memory back, so only the budget for all bodies limits it. */
        .bytes = is_short ? 0 : exchange->body.capacity + exchange->long_target.capacity,
    };
}

static bool try_call(struct job *job, struct placement *next)
{
    struct exchange *exchange = &CONTAINER_OF(job, struct client, job)->exchange;
    bool answered = api_try(&exchange->call, &job->interrupted);
    *next = placement_of(exchange);
    return answered;
}

static void return_to_worker(struct job *job)
{
    struct client *client = CONTAINER_OF(job, struct client, job);
    inbox_post(&client->context->inbox, &client->arrival);
}

bool hand_off_start(struct client *client)
{
    struct worker_context *context = client->context;
    struct connection *connection = &client->connection;
    if (context->searches_closed ||
        !connections_set_phase(context->connections, connection, PHASE_SEARCHING, clock_now())) {
        return false;
    }
    client->job =
        (struct job){try_call, return_to_worker, .placement = placement_of(&client->exchange)};
    /* A FIN that came with the request must count before the job takes another's place. */
    connection->input_ended = tcp_status(connection->socket).input_ended;
    if (connection->input_ended) {
        client->job.placement.priority = PRIORITY_MAYBE_GONE;
    }
    client->exchange.stage = STAGE_SEARCH;
    MHD_suspend_connection(client->mhd);
    search_pool_submit(context->shared->searches, &client->job);
    return true;
}

void hand_off_demote(struct connection *connection)
{
    struct client *client = client_of(connection);
    search_pool_demote(client->context->shared->searches, &client->job);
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
    if (client->job.state == JOB_CANCELLED) {
        int reason = client->exchange.client_left ? STOPPED_CLIENT_LEFT : STOPPED_SHUTDOWN;
        counter_add(&connections->counters->stopped[reason], 1);
    }
    connections_set_phase(connections, &client->connection, PHASE_SENDING, clock_now());
    MHD_resume_connection(client->mhd);
}
