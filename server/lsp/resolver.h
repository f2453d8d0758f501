/* Asks the project about files on a thread of its own, since a large database takes a second to load.
 * It is not one of libuv's pool threads, which would be waited for at exit. Only the loop's thread may call it. */
#ifndef XSPACED_SERVER_LSP_RESOLVER_H
#define XSPACED_SERVER_LSP_RESOLVER_H

#include "server/project/readers.h"

#include <stdint.h>
#include <sys/queue.h>
#include <uv.h>

struct resolver;

struct inquiry;

/* Takes the inquiry. It must not close the resolver. */
typedef void resolver_callback(void *context, struct inquiry *inquiry);

struct inquiry {
    STAILQ_ENTRY(inquiry) link;
    struct arena arena;
    uint64_t id;
    resolver_callback *on_answer;
    const char *path;
    struct timespec asked_at; /* see `stamp_clock` */
    struct resolution resolution;
    program_sources other_sources;   /* of its build target */
    const struct baseline *baseline; /* or NULL */

    /* In an inquiry about the readers of some files, these two take the place of the three above. */
    string_list files;
    struct readers readers;
};

struct resolver *resolver_new(uv_loop_t *loop, const struct project_options *options, void *context);
/* No callback runs after this, and an inquiry that is under way is not waited for. */
void resolver_close(struct resolver *resolver);

/* The settings apply to every inquiry that has not yet begun. `root` may be NULL. */
void resolver_set_editor_settings(struct resolver *resolver, const char *json, const char *root);
/* Asks for the file's resolution or, if `files` has any, for their readers in that file's project. The answer goes to
 * `on_answer`, with the id. */
void resolver_ask(struct resolver *resolver, const char *path, const string_list *files, uint64_t id,
                  resolver_callback *on_answer);

void inquiry_free(struct inquiry *inquiry);

#endif
