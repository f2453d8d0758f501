#include "server/lsp/upkeep.h"

#include "server/lsp/code_lens.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/index_sources.h"
#include "server/lsp/queries.h"
#include "server/lsp/scheduler.h"
#include "server/lsp/slots.h"
#include "server/project/baseline.h"
#include "server/workers/wire.h"

enum { MOST_PROBLEMS_SHOWN = 5 };

static void add_paths(struct arena *arena, string_list *paths, const struct inputs *inputs) {
    array_each (input, &inputs->files) {
        array_push(arena, paths, input->path);
        array_push(arena, paths, input->real_path);
    }
}

void upkeep_watch(struct server *server, struct timespec read_at) {
    struct arena arena = {0};
    string_list paths = {0};
    struct map targets = {0};
    documents_each (document, &server->documents) {
        const struct shared_answer *target = document->inquiry ? document->inquiry->target : NULL;
        if (target && map_first_sight(&arena, &targets, &target->hash, sizeof target->hash))
            add_paths(&arena, &paths, &target->paths);
        add_paths(&arena, &paths, &document->project_inputs);
        add_paths(&arena, &paths, &document->report_inputs);
        add_paths(&arena, &paths, &document->link_inputs);
    }
    watcher_set(server->watcher, &paths, read_at);
    arena_release(&arena);
}

void upkeep_note_inputs(struct server *server, struct document *document, const struct report *report,
                        struct timespec read_at) {
    /* A failed worker does not say what it read, so the last known inputs stay: mending one may be the cure. */
    if (!report->build && document->report_inputs.key) return;
    struct arena arena = {0};
    string_list paths = {0};
    array_each (path, &report->dependencies) array_push(&arena, &paths, *path);
    const char *unit_path = document->inquiry->resolution.request.unit_path;
    if (unit_path && !equals(unit_path, document->path)) array_push(&arena, &paths, unit_path);
    if (inputs_set(&document->report_inputs, &paths, &report->sought)) upkeep_watch(server, read_at);
    array_each (path, &paths) watcher_note_read(server->watcher, *path, read_at);
    arena_release(&arena);
}

static resolver_callback on_resolved;

void upkeep_resolve(struct server *server, struct document *document) {
    document->must_resolve_again = document->is_resolving;
    if (document->is_resolving) return;
    document->is_resolving = true;
    resolver_ask(server->resolver, document->path, &(string_list){0}, document->id, on_resolved);
}

static void outdate_from_outside(struct server *server, struct document *document) {
    document->needs_refresh = true;
    document_keep(document, &document->good, (struct result){0});
    scheduler_outdate(server, document);
}

static void on_input_changed(struct server *server, struct document *document, const char *path,
                             enum change_site site) {
    if (inputs_have(&document->report_inputs, path)) outdate_from_outside(server, document);
    scheduler_note_change(server, document, path, site);
}

void upkeep_on_text_changed(struct server *server, const struct document *changed) {
    documents_each (document, &server->documents)
        if (document != changed) on_input_changed(server, document, changed->real_path, CHANGED_IN_EDITOR);
    index_on_text_changed(server, changed);
}

static void on_file_changed(struct server *server, const char *path) {
    struct arena arena = {0};
    const char *real_path = real_path_of(&arena, path);
    bool is_hidden_by_editor = equals(path, real_path) && document_for_file(&server->documents, real_path);
    arena_release(&arena);
    documents_each (document, &server->documents) {
        if (!is_hidden_by_editor) on_input_changed(server, document, path, CHANGED_ON_DISK);
        if (inputs_have(&document->report_inputs, path)) document->report_inputs.key = 0;
        bool is_project_input = inputs_have(&document->project_inputs, path);
        if (is_project_input) document->project_inputs.key = 0;
        /* A response file can change without any change to the resolution, and a worker that failed lists none. */
        document->must_check_once_resolved |=
            is_project_input && document->shown.report && !document->shown.report->build;
        if (is_project_input || document->is_resolving) upkeep_resolve(server, document);
    }
}

static void on_files_changed(void *context, const string_list *changed) {
    array_each (path, changed) on_file_changed(context, *path);
    scheduler_run(context);
}

/* Other flags are tried for saved text only, and a worker that failed could not say what it read. */
static bool may_gain_by_save(const struct report *report) {
    if (!report) return false;
    array_each (finding, &report->findings)
        if (finding->rule->marks_gap && (finding->severity == SEVERITY_WARNING || report->is_guessed)) return true;
    return false;
}

/* Some file systems have no change events, and system folders are not watched. */
void upkeep_on_files_saved(struct server *server, json_t *params) {
    const char *uri = json_c_string(json_at(params, "textDocument.uri"));
    watcher_look(server->watcher);
    index_on_save(server, uri ? document_find(&server->documents, uri) : NULL);
    documents_each (document, &server->documents) {
        if (may_gain_by_save(document->shown.report)) outdate_from_outside(server, document);
        const char *entry_path = document->inquiry ? document->inquiry->resolution.entry_path : NULL;
        if (!entry_path || !equals(entry_path, document->path)) upkeep_resolve(server, document);
    }
}

void upkeep_catch_up(struct server *server) {
    watcher_catch_up(server->watcher);
    watcher_catch_up(server->index.watcher);
}

static bool same_problem(const struct project_problem *a, const struct project_problem *b) {
    return a->line == b->line && equals(a->message, b->message) &&
           equals(a->path ? a->path : "", b->path ? b->path : "");
}

static bool was_shown(const struct server *server, const struct project_problem *problem) {
    documents_each (document, &server->documents) {
        if (!document_is_gpu_code(document)) continue;
        array_each (known, &document->inquiry->resolution.problems)
            if (same_problem(known, problem)) return true;
    }
    return false;
}

static void show_new_problems(struct server *server, const struct resolution *resolution) {
    for (size_t index = 0; index < resolution->problems.count && index < MOST_PROBLEMS_SHOWN; index++) {
        const struct project_problem *problem = &resolution->problems.items[index];
        if (was_shown(server, problem)) continue;
        if (problem->path && problem->line) {
            client_show(&server->client, MESSAGE_WARNING, "%s:%u: %s", problem->path, problem->line, problem->message);
        } else {
            client_show(&server->client, MESSAGE_WARNING, "%s: %s", problem->path ? problem->path : "editor settings",
                        problem->message);
        }
    }
}

static bool same_request(const struct resolution *a, const struct resolution *b) {
    if (!a->is_gpu_code || !b->is_gpu_code) return a->is_gpu_code == b->is_gpu_code;
    return wire_hash_request(0, a->request) == wire_hash_request(0, b->request);
}

static uint64_t baseline_hash(const struct inquiry *inquiry) { return inquiry->baseline ? inquiry->baseline->hash : 0; }

static void adopt_inquiry(struct server *server, struct document *document, struct inquiry *inquiry) {
    const struct resolution *resolution = &inquiry->resolution;
    if (resolution->is_gpu_code) show_new_problems(server, resolution);
    documents_each (other, &server->documents)
        if (other->inquiry) inquiry_share(inquiry, other->inquiry);
    struct inquiry *old = document->inquiry;
    bool has_new_target = inquiry->target && (!old || old->target != inquiry->target);
    if (old && old->resolution.editor.hides_code_lenses != resolution->editor.hides_code_lenses)
        code_lenses_note_change(server, NULL);
    document->inquiry = inquiry;
    if (document->state == DOCUMENT_LINKED) document->state = DOCUMENT_CHECKED;
    if (old && (document->must_check_once_resolved || !same_request(&old->resolution, resolution) ||
                baseline_hash(old) != baseline_hash(inquiry)))
        outdate_from_outside(server, document);
    document->must_check_once_resolved = false;
    if (!resolution->is_gpu_code && (!old || old->resolution.is_gpu_code)) {
        index_set_document(server, document, NULL);
        document_forget_results(document);
        diagnostics_withdraw(server, document);
    }
    index_add_project(server, document);
    if (!inquiry->target) slots_withdraw_link(server, document);
    inquiry_free(old);
    queries_settle(server, document);
    scheduler_run(server);
    if (inputs_set(&document->project_inputs, &(string_list){0}, &resolution->watched) || has_new_target)
        upkeep_watch(server, inquiry->asked_at);
}

static void on_resolved(void *context, struct inquiry *inquiry) {
    struct server *server = context;
    documents_each (document, &server->documents) {
        if (document->id != inquiry->id) continue;
        document->is_resolving = false;
        if (!document->must_resolve_again) {
            adopt_inquiry(server, document, inquiry);
            return;
        }
        upkeep_resolve(server, document);
    }
    inquiry_free(inquiry);
}

void upkeep_start(struct server *server) {
    server->resolver = resolver_new(&server->loop, &server->options, server);
    server->watcher = watcher_new(&server->loop, on_files_changed, server);
}

void upkeep_stop(struct server *server) {
    resolver_close(server->resolver);
    watcher_close(server->watcher);
}
