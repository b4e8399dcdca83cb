#include "api/endpoints/endpoints.h"

bool endpoint_check(struct call *call)
{
    return problem_set(call->problem, REASON_UNKNOWN_FILE,
                       FACTS(fact_quote("found", call->request.target)));
}
