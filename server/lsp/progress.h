/* A progress is one work-done indicator, which the client shows for as long as it has any task. Set its title, and zero
 * the rest. */
#ifndef XSPACED_SERVER_LSP_PROGRESS_H
#define XSPACED_SERVER_LSP_PROGRESS_H

#include "server/lsp/client.h"

struct progress {
    const char *title; /* no other has the same */
    unsigned tasks;
    unsigned token;
    json_int_t request; /* the one that creates the token, until it is answered */
    char *subject;
    bool has_begun;
    bool has_percentage; /* the caller sets this with the title, if it will call `progress_report` */
    unsigned percentage;
};

void progress_add_task(struct progress *progress, struct client *client, const char *subject);
/* Shows how many steps have been taken, if that changes the percentage. */
void progress_report(struct progress *progress, struct client *client, size_t done, size_t total);
void progress_end_task(struct progress *progress, struct client *client);
/* Ignores responses to other requests. */
void progress_on_response(struct progress *progress, struct client *client, const struct rpc_message *response);

#endif
