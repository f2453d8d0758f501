#include "protocol/rpc.h"

#include "protocol/frame.h"

#include <stdio.h>

static void refuse(struct rpc_message *message, const char *cause) {
    message->error = RPC_INVALID_REQUEST;
    snprintf(message->cause, sizeof message->cause, "%s", cause);
}

void rpc_read(struct text body, struct rpc_message *message) {
    json_error_t error;
    *message = (struct rpc_message){.kind = RPC_MALFORMED, .root = json_parse_leniently(body, &error)};
    if (!message->root) {
        message->error = RPC_PARSE_ERROR;
        snprintf(message->cause, sizeof message->cause, "the message is not JSON: %s", error.text);
        return;
    }
    json_t *id = json_object_get(message->root, "id"), *method = json_object_get(message->root, "method");
    json_int_t number = 0;
    if (json_is_real(id) && json_whole_number(id, &number) && (double)number < 0x1p53 && (double)number > -0x1p53) {
        id = json_integer(number);
        json_object_set_new(message->root, "id", id);
    }
    if (json_is_integer(id) || json_is_string(id)) message->id = id;

    if (id && !method) {
        message->kind = RPC_RESPONSE;
        message->result = json_object_get(message->root, "result");
    } else if (!json_is_string(method)) {
        refuse(message, "a message must be an object with a method");
    } else if (id && !message->id) {
        refuse(message, "an id must be an integer or a string");
    } else {
        message->kind = id ? RPC_REQUEST : RPC_NOTIFICATION;
        message->method = json_c_string(method) ? json_c_string(method) : "";
        message->params = json_object_get(message->root, "params");
    }
}

void rpc_release(struct rpc_message *message) {
    json_decref(message->root);
    *message = (struct rpc_message){0};
}

/* Takes ownership of the message, which may be NULL. */
static bool write_message(struct buffer *out, json_t *message) {
    struct buffer body = {0};
    bool is_encoded = message && json_write(&body, message);
    if (is_encoded) frame_write(out, (struct text){body.bytes, body.length});
    buffer_release(&body);
    json_decref(message);
    return is_encoded;
}

void rpc_write_result(struct buffer *out, json_t *id, json_t *result) {
    if (!write_message(out, json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, "result", result)))
        rpc_write_error(out, id, RPC_INTERNAL_ERROR, "the result could not be encoded");
}

void rpc_write_error(struct buffer *out, json_t *id, enum rpc_error code, const char *message) {
    write_message(out, json_pack("{ss sO? s{si so}}", "jsonrpc", "2.0", "id", id, "error", "code", code, "message",
                                 json_text(message)));
}

void rpc_write_notification(struct buffer *out, const char *method, json_t *params) {
    write_message(out, json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}

void rpc_write_request(struct buffer *out, json_int_t id, const char *method, json_t *params) {
    write_message(out, json_pack("{ss sI ss so*}", "jsonrpc", "2.0", "id", id, "method", method, "params", params));
}
