#include "server/lsp/resolver.h"

#include "server/project/baseline.h"
#include "support/stamp.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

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

void inquiry_free(struct inquiry *inquiry) {
    if (!inquiry) return;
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
    pthread_cond_destroy(&resolver->has_work);
    pthread_mutex_destroy(&resolver->mutex);
    free(resolver);
}

static void read_baseline(struct inquiry *inquiry) {
    struct resolution *resolution = &inquiry->resolution;
    if (!resolution->is_gpu_code || !resolution->baseline_path) return;
    struct problem_log log = {.arena = &inquiry->arena, .path = resolution->baseline_path};
    inquiry->baseline = baseline_read(&log);
    problems_copy(&inquiry->arena, &resolution->problems, &log.problems);
}

/* The caller holds the mutex, which this function gives up while it works. */
static void answer(struct resolver *resolver, struct inquiry *inquiry) {
    struct settings_text settings = resolver->new_settings;
    resolver->new_settings = (struct settings_text){0};
    resolver->is_busy = true;
    pthread_mutex_unlock(&resolver->mutex);

    if (settings.json) project_set_editor_settings(resolver->project, settings.json, settings.root);
    arena_release(&settings.arena);
    if (inquiry->files.count) {
        inquiry->readers = project_readers(resolver->project, &inquiry->arena, inquiry->path, &inquiry->files);
    } else {
        project_resolve(resolver->project, &inquiry->arena, inquiry->path, &inquiry->resolution);
        inquiry->other_sources = project_other_sources(resolver->project, &inquiry->arena, &inquiry->resolution);
        inquiry->resolution.request.wants_summary = inquiry->other_sources.count > 0;
        read_baseline(inquiry);
    }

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

void resolver_ask(struct resolver *resolver, const char *path, const string_list *files, uint64_t id,
                  resolver_callback *on_answer) {
    struct inquiry *inquiry = must_calloc(sizeof *inquiry);
    inquiry->id = id;
    inquiry->on_answer = on_answer;
    inquiry->path = arena_string(&inquiry->arena, path);
    string_list_add_copies(&inquiry->arena, &inquiry->files, files);
    inquiry->asked_at = stamp_clock();
    pthread_mutex_lock(&resolver->mutex);
    STAILQ_INSERT_TAIL(&resolver->questions, inquiry, link);
    pthread_cond_signal(&resolver->has_work);
    pthread_mutex_unlock(&resolver->mutex);
}
