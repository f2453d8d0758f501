#include "server/lsp/client.h"

void client_reply(struct client *client, json_t *id, json_t *result) {
    rpc_write_result(&client->transport.outbox, id, result);
    transport_flush(&client->transport);
}

void client_refuse(struct client *client, json_t *id, enum rpc_error code, const char *message) {
    rpc_write_error(&client->transport.outbox, id, code, message);
    transport_flush(&client->transport);
}

void client_notify(struct client *client, const char *method, json_t *params) {
    rpc_write_notification(&client->transport.outbox, method, params);
    transport_flush(&client->transport);
}

json_int_t client_request(struct client *client, const char *method, json_t *params) {
    rpc_write_request(&client->transport.outbox, ++client->last_request, method, params);
    transport_flush(&client->transport);
    return client->last_request;
}

json_t *json_without_links(const char *text) {
    struct buffer plain = {0};
    for (const char *at = text; *at; at++) {
        buffer_add_byte(&plain, *at);
        if (at[0] == ']' && at[1] == '(') buffer_add_byte(&plain, ' ');
    }
    json_t *string = json_text(buffer_string(&plain));
    buffer_release(&plain);
    return string;
}

__attribute__((format(printf, 2, 0))) static json_t *message_json(enum message_type type, const char *format,
                                                                  va_list arguments) {
    struct arena arena = {0};
    const char *message = arena_format(&arena, "xspaced: %s", arena_vformat(&arena, format, arguments));
    json_t *params = json_pack("{si so}", "type", type, "message", json_without_links(message));
    arena_release(&arena);
    return params;
}

void client_show(struct client *client, enum message_type type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    client_notify(client, "window/showMessage", message_json(type, format, arguments));
    va_end(arguments);
}

void client_log(struct client *client, enum message_type type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    client_notify(client, "window/logMessage", message_json(type, format, arguments));
    va_end(arguments);
}
