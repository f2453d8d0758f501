/* JSON-RPC 2.0 messages. */
#ifndef XSPACED_PROTOCOL_RPC_H
#define XSPACED_PROTOCOL_RPC_H

#include "protocol/json.h"

enum rpc_error {
    RPC_NO_ERROR = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_SERVER_NOT_INITIALIZED = -32002,
    RPC_REQUEST_CANCELLED = -32800,
};

enum rpc_kind { RPC_MALFORMED, RPC_REQUEST, RPC_NOTIFICATION, RPC_RESPONSE };

/* The message owns `root`, and its other pointers are borrowed from that. */
struct rpc_message {
    enum rpc_kind kind;
    json_t *root;
    json_t *id;           /* NULL if there is no usable one */
    const char *method;   /* empty if it holds a NUL, which no known method does */
    json_t *params;       /* may be NULL */
    json_t *result;       /* of a response; NULL if the request failed */
    enum rpc_error error; /* what a malformed message is answered with, and why */
    char cause[JSON_ERROR_TEXT_LENGTH + 32];
};

void rpc_read(struct text body, struct rpc_message *message);
void rpc_release(struct rpc_message *message);

/* Each appends one frame, and takes `result` or `params`. A NULL `id` is written as null. A result that is NULL or
 * cannot be encoded becomes an internal error, so that the request still has its reply. */
void rpc_write_result(struct buffer *out, json_t *id, json_t *result);
void rpc_write_error(struct buffer *out, json_t *id, enum rpc_error code, const char *message);
void rpc_write_notification(struct buffer *out, const char *method, json_t *params);
void rpc_write_request(struct buffer *out, json_int_t id, const char *method, json_t *params);

#endif
