/* The endpoints. openapi.yaml says what they take and return. */
#ifndef FOURLINE_API_ENDPOINTS_H
#define FOURLINE_API_ENDPOINTS_H

#include "lib/api/call.h"

endpoint endpoint_analyze;
endpoint endpoint_batch;
endpoint endpoint_check;
endpoint endpoint_docs;
endpoint endpoint_file;
endpoint endpoint_health;
endpoint endpoint_metrics;
endpoint endpoint_puzzles;
endpoint endpoint_solve;
endpoint endpoint_stats;
endpoint endpoint_verify;

#endif
