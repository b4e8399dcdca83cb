#include "lib/api/json_nodes.h"

#include "lib/input/json_walk.h"

const cJSON *json_nodes_parse(struct json_nodes *nodes, const char *value)
{
    /* With these ready-made, the usual request allocates no node at all. */
    static const cJSON truths[] = {{.type = cJSON_False}, {.type = cJSON_True}};
    if (*value == 't' || *value == 'f') {
        return &truths[*value == 't'];
    }
    cJSON *node = cJSON_ParseWithLength(value, (size_t)(json_skip_value(value) - value));
    if (node != NULL) {
        node->next = nodes->parsed;
        nodes->parsed = node;
    }
    return node;
}

const cJSON *json_nodes_outline(struct json_nodes *nodes, const char *value)
{
    static const cJSON empty_array = {.type = cJSON_Array};
    static const cJSON empty_object = {.type = cJSON_Object};
    if (*value == '[' || *value == '{') {
        return *value == '[' ? &empty_array : &empty_object;
    }
    return json_nodes_parse(nodes, value);
}

const cJSON *json_nodes_board(struct json_nodes *nodes, const char *value)
{
    if (*value != '[' && *value != '"') {
        return json_nodes_outline(nodes, value);
    }
    nodes->board = (cJSON){.type = cJSON_Raw, .valuestring = (char *)value};
    return &nodes->board;
}

void json_nodes_free(struct json_nodes *nodes)
{
    if (nodes->parsed != NULL) {
        cJSON_Delete(nodes->parsed);
        nodes->parsed = NULL;
    }
}
