/* Makes cJSON's nodes for the values of checked JSON, one value at a time, so that no tree is built
 * for a field that is unknown or for one that is read from its text. */
#ifndef FOURLINE_API_JSON_NODES_H
#define FOURLINE_API_JSON_NODES_H

#include <cJSON.h>

/* Owns the nodes. Starts as all zeros. */
struct json_nodes {
    cJSON *parsed; /* chained by their `next` */
    cJSON board;
};

/* These three return NULL when memory runs out. */
const cJSON *json_nodes_parse(struct json_nodes *nodes, const char *value);

/* An array or an object comes out empty, for a field that needs only its type. */
const cJSON *json_nodes_outline(struct json_nodes *nodes, const char *value);

/* The same, but a string or an array comes out as a raw node that points at its text, for
 * decode_board(). There is room for one such node. */
const cJSON *json_nodes_board(struct json_nodes *nodes, const char *value);

/* Safe to call again. */
void json_nodes_free(struct json_nodes *nodes);

#endif
