#include "server/lsp/index_sources.h"

#include "server/lsp/index_jobs.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/settings.h"
#include "support/disk.h"
#include "support/path.h"

/* Without a database any new file calls for a listing, so each is followed by a rest of this many times its length. */
enum { REST_PER_LISTING = 3 };
/* An editor most often opens a file just after it starts the server, and then one listing is enough. */
enum { FIRST_LISTING_DELAY_MS = 300 };

/* Until a GPU file is opened, the workspace is listed only to find the layers that its sources share. */
static const string_list *folders_to_list(const struct server *server) {
    return server->index.folders.count ? &server->index.folders : &server->options.workspace;
}

void index_list_again(struct server *server) { server->index.must_list = folders_to_list(server)->count > 0; }

static void add_folder(struct server *server, const char *project, const char *folder) {
    struct index *index = &server->index;
    if (!map_first_sight(&index->arena, &index->projects, project, strlen(project))) return;
    if (!index->folders.count) index->next_listing_ms = 0;
    if (!string_list_has(&index->folders, folder))
        array_push(&index->arena, &index->folders, arena_string(&index->arena, folder));
    bool is_being_listed =
        index->resolver && index->lists_workspace && string_list_has(&server->options.workspace, folder);
    if (!is_being_listed) index_list_again(server);
}

void index_add_project(struct server *server, const struct document *document) {
    const struct resolution *resolution = &document->inquiry->resolution;
    if (!document->is_file || !resolution->is_gpu_code || resolution->editor.omits_other_files) return;
    struct arena scratch = {0};
    const string_list *workspace = &server->options.workspace;
    bool is_in_workspace = disk_is_in_any(&scratch, workspace, document->path);
    /* A file outside the workspace is most often a library's header, which the user only looks at. */
    if (resolution->database_path && resolution->entry_path && (is_in_workspace || !workspace->count))
        add_folder(server, resolution->database_path, path_parent(&scratch, document->path));
    else if (!workspace->count)
        add_folder(server, resolution->root, resolution->root);
    array_each (folder, workspace)
        if (is_in_workspace) add_folder(server, *folder, *folder);
    arena_release(&scratch);
}

static void free_entry(struct server *server, struct index_entry *entry) {
    index_jobs_cancel(&server->index, entry);
    index_forget(&server->index, entry);
    entry->file->entry = NULL;
    arena_release(&entry->arena);
    free(entry);
}

/* Returns the entry for the source, which keeps what is known of it unless its command or settings have changed. */
static struct index_entry *entry_for(struct server *server, const struct listed_source *source) {
    struct indexed_file *file = index_file(&server->index, source->real_path);
    if (!file->entry) {
        file->entry = must_calloc(sizeof *file->entry);
        file->entry->file = file;
    } else if (file->entry->source->hash != source->hash) {
        index_jobs_cancel(&server->index, file->entry);
        index_forget(&server->index, file->entry);
    }
    file->entry->source = source;
    return file->entry;
}

/* Takes the inquiry, which may be NULL for no sources at all. */
static void adopt_listing(struct server *server, struct inquiry *listed) {
    struct index *index = &server->index;
    size_t count = listed ? listed->listing.sources.count : 0;
    struct index_entry **entries = (struct index_entry **)must_calloc(count * sizeof(struct index_entry *));
    for (size_t next = 0; next < count; next++) entries[next] = entry_for(server, &listed->listing.sources.items[next]);
    for (size_t next = 0; next < index->entry_count; next++)
        if (index->entries[next]->source == &index->listed->listing.sources.items[next])
            free_entry(server, index->entries[next]);
    free((void *)index->entries);
    inquiry_free(index->listed);
    index->listed = listed;
    index->entries = entries;
    index->entry_count = count;
    index->has_news = true;
}

static void watch_listing(struct server *server, const struct inquiry *listed) {
    inputs_set(&server->index.listing_inputs, &(string_list){0}, &listed->listing.watched);
    array_each (path, &listed->listing.watched)
        if (watcher_add(server->index.watcher, *path, listed->asked_at)) index_list_again(server);
}

static void on_listed(void *context, struct inquiry *listed) {
    struct server *server = context;
    struct index *index = &server->index;
    resolver_close(index->resolver);
    index->resolver = NULL;
    uint64_t now = uv_now(&server->loop);
    if (!index->lists_workspace) index->next_listing_ms = now + (REST_PER_LISTING * (now - index->listing_began_ms));
    shared_layers_add(&index->shared_layers, &listed->listing);
    if (index->folders.count) {
        adopt_listing(server, listed);
        watch_listing(server, listed);
    } else {
        inquiry_free(listed);
    }
    scheduler_run(server);
}

static void on_rested(uv_timer_t *timer) { scheduler_run(timer->data); }

/* Each listing has a resolver of its own, so that no second copy of a database stays in memory. */
void index_sources_run(struct server *server) {
    struct index *index = &server->index;
    if (!index->must_list || index->resolver) return;
    uint64_t now = uv_now(&server->loop);
    if (now < index->next_listing_ms) {
        uv_timer_start(&index->listing_timer, on_rested, index->next_listing_ms - now, 0);
        return;
    }
    index->must_list = false;
    index->lists_workspace = !index->folders.count;
    index->listing_began_ms = now;
    struct project_options options = server->options;
    options.is_short_lived = true;
    index->resolver = resolver_new(&server->loop, &options, server);
    resolver_set_editor_settings(index->resolver, buffer_string(&server->settings.json), server->root);
    resolver_ask_listing(index->resolver, folders_to_list(server), on_listed);
}

void index_sources_start(struct server *server) {
    uv_timer_init(&server->loop, &server->index.listing_timer);
    server->index.listing_timer.data = server;
    server->index.next_listing_ms = uv_now(&server->loop) + FIRST_LISTING_DELAY_MS;
}

void index_sources_stop(struct server *server) {
    struct index *index = &server->index;
    if (index->resolver) resolver_close(index->resolver);
    adopt_listing(server, NULL);
    free((void *)index->entries);
    inputs_release(&index->listing_inputs);
    uv_close((uv_handle_t *)&index->listing_timer, NULL);
}
