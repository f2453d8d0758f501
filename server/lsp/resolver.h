/* Asks the project about files on a thread of its own, since a large database takes a second to load.
 * It is not one of libuv's pool threads, which would be waited for at exit. Only the loop's thread may call it. */
#ifndef XSPACED_SERVER_LSP_RESOLVER_H
#define XSPACED_SERVER_LSP_RESOLVER_H

#include "server/lsp/inputs.h"
#include "server/lsp/listing.h"
#include "server/project/readers.h"

#include <stdint.h>
#include <sys/queue.h>
#include <uv.h>

struct resolver;

struct inquiry;

/* Takes the inquiry. It may close the resolver only if nothing else has been asked. */
typedef void resolver_callback(void *context, struct inquiry *inquiry);

/* This is a large part of an answer, which the answers about many files have in common. */
struct shared_answer {
    struct arena arena;
    uint64_t hash; /* of its content */
    unsigned owners;
    const struct baseline *baseline;
    program_sources sources; /* of a build target */
    struct inputs paths;     /* of those sources */
};

struct inquiry {
    STAILQ_ENTRY(inquiry) link;
    struct arena arena;
    uint64_t id;
    resolver_callback *on_answer;
    const char *path;
    struct timespec asked_at; /* see `stamp_clock` */
    struct resolution resolution;
    struct shared_answer *target;   /* NULL unless the file is linked with others */
    struct shared_answer *baseline; /* or NULL */

    /* In an inquiry about the readers of some files, these two take the place of the three above. */
    string_list files;
    struct readers readers;

    /* And in an inquiry for the index, these two do. */
    string_list folders;
    struct listing listing;

    /* And in an inquiry for a port, these two do. */
    bool wants_all_sources;
    program_sources all_sources;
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

/* Asks for every source of the file's project, GPU code or not. */
void resolver_ask_all_sources(struct resolver *resolver, const char *path, uint64_t id, resolver_callback *on_answer);

/* Asks for the listing of the sources in those folders, of which there must be at least one. The thread
 * lowers its priority for good. */
void resolver_ask_listing(struct resolver *resolver, const string_list *folders, resolver_callback *on_answer);

/* Makes the inquiry use the other's target and baseline where they equal its own, which are then freed. */
void inquiry_share(struct inquiry *inquiry, const struct inquiry *other);
/* Lists the other sources of the file's target. The list is in the arena, and borrows from the inquiry. */
program_sources inquiry_other_sources(const struct inquiry *inquiry, struct arena *arena);
void inquiry_free(struct inquiry *inquiry);

#endif
