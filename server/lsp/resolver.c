#include "server/lsp/resolver.h"

#include "server/project/baseline.h"
#include "server/workers/wire.h"
#include "support/hash.h"
#include "support/stamp.h"
#include "support/system.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const double LONG_ANSWER_SECONDS = 0.05;

STAILQ_HEAD(inquiries, inquiry);

struct settings_text {
    struct arena arena;
    const char *json, *root;
};

struct resolver {
    void *context;
    pthread_t thread;
    struct project *project; /* the thread's alone */
    uv_async_t has_answers;
    pthread_cond_t has_work;
    pthread_mutex_t mutex; /* guards all that follows */
    struct inquiries questions, answers;
    struct settings_text new_settings;
    bool is_busy, is_closed;
    unsigned owners; /* the thread and the handle */
};

static struct shared_answer *shared_answer_new(void) {
    struct shared_answer *shared = must_calloc(sizeof *shared);
    shared->owners = 1;
    return shared;
}

static void shared_answer_release(struct shared_answer *shared) {
    if (!shared || --shared->owners > 0) return;
    inputs_release(&shared->paths);
    arena_release(&shared->arena);
    free(shared);
}

static void share(struct shared_answer **own, struct shared_answer *other) {
    if (!*own || !other || *own == other || (*own)->hash != other->hash) return;
    shared_answer_release(*own);
    *own = other;
    other->owners++;
}

void inquiry_share(struct inquiry *inquiry, const struct inquiry *other) {
    share(&inquiry->target, other->target);
    share(&inquiry->baseline, other->baseline);
}

program_sources inquiry_other_sources(const struct inquiry *inquiry, struct arena *arena) {
    program_sources others = {0};
    if (!inquiry->target) return others;
    array_each (source, &inquiry->target->sources)
        if (!equals(source->path, listed_unit_path(&inquiry->resolution))) array_push(arena, &others, *source);
    return others;
}

void inquiry_free(struct inquiry *inquiry) {
    if (!inquiry) return;
    shared_answer_release(inquiry->target);
    shared_answer_release(inquiry->baseline);
    arena_release(&inquiry->arena);
    free(inquiry);
}

static struct inquiry *take_first(struct inquiries *inquiries) {
    struct inquiry *inquiry = STAILQ_FIRST(inquiries);
    if (inquiry) STAILQ_REMOVE_HEAD(inquiries, link);
    return inquiry;
}

static void let_go(struct resolver *resolver) {
    pthread_mutex_lock(&resolver->mutex);
    bool was_last = --resolver->owners == 0;
    pthread_mutex_unlock(&resolver->mutex);
    if (!was_last) return;
    STAILQ_CONCAT(&resolver->answers, &resolver->questions);
    for (struct inquiry *inquiry; (inquiry = take_first(&resolver->answers));) inquiry_free(inquiry);
    arena_release(&resolver->new_settings.arena);
    project_free(resolver->project);
    /* No other thread would use again what this one has freed. */
    system_trim_heap();
    pthread_cond_destroy(&resolver->has_work);
    pthread_mutex_destroy(&resolver->mutex);
    free(resolver);
}

static void read_baseline(struct inquiry *inquiry) {
    struct resolution *resolution = &inquiry->resolution;
    if (!resolution->is_gpu_code || !resolution->baseline_path) return;
    struct shared_answer *shared = inquiry->baseline = shared_answer_new();
    struct problem_log log = {.arena = &shared->arena, .path = arena_string(&shared->arena, resolution->baseline_path)};
    shared->baseline = baseline_read(&log);
    shared->hash = hash_string(shared->baseline->hash, log.path);
    problems_copy(&inquiry->arena, &resolution->problems, &log.problems);
}

static void read_target(struct project *project, struct inquiry *inquiry) {
    struct resolution *resolution = &inquiry->resolution;
    if (!resolution->request.wants_summary) return;
    struct shared_answer *target = shared_answer_new();
    target->sources = project_program_sources(project, &target->arena, resolution->targets.items);
    string_list paths = {0};
    array_each (source, &target->sources) {
        array_push(&target->arena, &paths, source->path);
        target->hash = wire_hash_request(hash_number(target->hash, source->is_gpu_code),
                                         (struct analysis_request){source->path, .command = source->command});
    }
    inputs_set(&target->paths, &(string_list){0}, &paths);
    resolution->request.wants_summary = paths.count > 1;
    if (resolution->request.wants_summary)
        inquiry->target = target;
    else
        shared_answer_release(target);
}

/* The caller holds the mutex, which this function gives up while it works. */
static void answer(struct resolver *resolver, struct inquiry *inquiry) {
    struct settings_text settings = resolver->new_settings;
    resolver->new_settings = (struct settings_text){0};
    resolver->is_busy = true;
    pthread_mutex_unlock(&resolver->mutex);

    double began = system_seconds();
    if (settings.json) project_set_editor_settings(resolver->project, settings.json, settings.root);
    arena_release(&settings.arena);
    if (inquiry->folders.count) {
        system_lower_thread_priority();
        inquiry->listing = list_for_index(resolver->project, &inquiry->arena, &inquiry->folders);
    } else if (inquiry->wants_all_sources) {
        inquiry->all_sources = project_all_sources(resolver->project, &inquiry->arena, inquiry->path);
    } else if (inquiry->files.count) {
        inquiry->readers = project_readers(resolver->project, &inquiry->arena, inquiry->path, &inquiry->files);
    } else {
        project_resolve(resolver->project, &inquiry->arena, inquiry->path, &inquiry->resolution);
        read_target(resolver->project, inquiry);
        read_baseline(inquiry);
    }
    /* What the project keeps of its scripts lies between freed blocks, so the heap would not shrink by itself. */
    if (system_seconds() - began > LONG_ANSWER_SECONDS) system_trim_heap();

    pthread_mutex_lock(&resolver->mutex);
    resolver->is_busy = false;
    STAILQ_INSERT_TAIL(&resolver->answers, inquiry, link);
    if (!resolver->is_closed) uv_async_send(&resolver->has_answers);
}

static void *run_thread(void *context) {
    struct resolver *resolver = context;
    pthread_mutex_lock(&resolver->mutex);
    while (!resolver->is_closed) {
        struct inquiry *inquiry = take_first(&resolver->questions);
        if (inquiry) {
            answer(resolver, inquiry);
        } else {
            pthread_cond_wait(&resolver->has_work, &resolver->mutex);
        }
    }
    pthread_mutex_unlock(&resolver->mutex);
    let_go(resolver);
    return NULL;
}

static void on_answers(uv_async_t *handle) {
    struct resolver *resolver = handle->data;
    struct inquiries answers = STAILQ_HEAD_INITIALIZER(answers);
    pthread_mutex_lock(&resolver->mutex);
    STAILQ_CONCAT(&answers, &resolver->answers);
    pthread_mutex_unlock(&resolver->mutex);
    for (struct inquiry *inquiry; (inquiry = take_first(&answers));) inquiry->on_answer(resolver->context, inquiry);
}

struct resolver *resolver_new(uv_loop_t *loop, const struct project_options *options, void *context) {
    struct resolver *resolver = must_calloc(sizeof *resolver);
    *resolver = (struct resolver){.context = context, .project = project_new(options), .owners = 2};
    STAILQ_INIT(&resolver->questions);
    STAILQ_INIT(&resolver->answers);
    pthread_mutex_init(&resolver->mutex, NULL);
    pthread_cond_init(&resolver->has_work, NULL);
    uv_async_init(loop, &resolver->has_answers, on_answers);
    resolver->has_answers.data = resolver;
    int error = pthread_create(&resolver->thread, NULL, run_thread, resolver);
    if (error) {
        fprintf(stderr, "xspaced: cannot start a thread: %s\n", strerror(error));
        exit(1);
    }
    return resolver;
}

static void on_closed(uv_handle_t *handle) { let_go(handle->data); }

void resolver_close(struct resolver *resolver) {
    pthread_mutex_lock(&resolver->mutex);
    resolver->is_closed = true;
    bool is_busy = resolver->is_busy;
    pthread_cond_signal(&resolver->has_work);
    pthread_mutex_unlock(&resolver->mutex);
    if (is_busy) {
        pthread_detach(resolver->thread);
    } else {
        pthread_join(resolver->thread, NULL);
    }
    uv_close((uv_handle_t *)&resolver->has_answers, on_closed);
}

void resolver_set_editor_settings(struct resolver *resolver, const char *json, const char *root) {
    struct settings_text settings = {0};
    settings.json = arena_string(&settings.arena, json);
    settings.root = arena_string(&settings.arena, root);
    pthread_mutex_lock(&resolver->mutex);
    arena_release(&resolver->new_settings.arena);
    resolver->new_settings = settings;
    pthread_mutex_unlock(&resolver->mutex);
}

static void ask(struct resolver *resolver, struct inquiry *inquiry, resolver_callback *on_answer) {
    inquiry->on_answer = on_answer;
    inquiry->asked_at = stamp_clock();
    pthread_mutex_lock(&resolver->mutex);
    STAILQ_INSERT_TAIL(&resolver->questions, inquiry, link);
    pthread_cond_signal(&resolver->has_work);
    pthread_mutex_unlock(&resolver->mutex);
}

void resolver_ask(struct resolver *resolver, const char *path, const string_list *files, uint64_t id,
                  resolver_callback *on_answer) {
    struct inquiry *inquiry = must_calloc(sizeof *inquiry);
    inquiry->id = id;
    inquiry->path = arena_string(&inquiry->arena, path);
    string_list_add_copies(&inquiry->arena, &inquiry->files, files);
    ask(resolver, inquiry, on_answer);
}

void resolver_ask_all_sources(struct resolver *resolver, const char *path, uint64_t id, resolver_callback *on_answer) {
    struct inquiry *inquiry = must_calloc(sizeof *inquiry);
    inquiry->id = id;
    inquiry->path = arena_string(&inquiry->arena, path);
    inquiry->wants_all_sources = true;
    ask(resolver, inquiry, on_answer);
}

void resolver_ask_listing(struct resolver *resolver, const string_list *folders, resolver_callback *on_answer) {
    struct inquiry *inquiry = must_calloc(sizeof *inquiry);
    string_list_add_copies(&inquiry->arena, &inquiry->folders, folders);
    ask(resolver, inquiry, on_answer);
}
