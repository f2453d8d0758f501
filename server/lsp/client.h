/* The client is the editor: what it can do, and all that is sent to it. Every function takes ownership of the JSON
 * result or parameters. */
#ifndef XSPACED_SERVER_LSP_CLIENT_H
#define XSPACED_SERVER_LSP_CLIENT_H

#include "protocol/capabilities.h"
#include "protocol/rpc.h"
#include "server/lsp/transport.h"

enum message_type { MESSAGE_ERROR = 1, MESSAGE_WARNING, MESSAGE_INFO };

struct client {
    struct transport transport;
    struct capabilities can;
    bool wants_analysed; /* the notification `xspaced/analysed` */
    bool can_save;       /* it has the command `xspaced.save` */
    bool can_show_ports; /* it has the command `xspaced.port` */
    json_int_t last_request;
};

void client_reply(struct client *client, json_t *id, json_t *result);
void client_refuse(struct client *client, json_t *id, enum rpc_error code, const char *message);
void client_notify(struct client *client, const char *method, json_t *params);
/* Returns the request's id, which is never 0. `params` may be NULL. */
json_int_t client_request(struct client *client, const char *method, json_t *params);

void client_show(struct client *client, enum message_type type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void client_log(struct client *client, enum message_type type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Returns a new string with its Markdown links broken. In a notification or a progress message, VS Code would make a
 * button of `[text](command:name)`. */
json_t *json_without_links(const char *text);

#endif
