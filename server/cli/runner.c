#include "server/cli/runner.h"

#include "analysis/driver/cache/store.h"
#include "server/cli/terminal.h"
#include "server/workers/queue.h"
#include "server/workers/wire.h"

#include <signal.h>
#include <stdlib.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct runner {
    uv_loop_t loop;
    uv_signal_t watchers[COUNT_OF(stop_signals)];
    struct queue *queue;
    unsigned jobs, under_way;
    int stop_signal;
};

struct submission {
    struct runner *runner;
    report_taker *take;
    void *context;
    struct arena arena;
    const struct job *job;
};

static void on_signal(uv_signal_t *watcher, int number) { ((struct runner *)watcher->data)->stop_signal = number; }

/* Under `nohup`, a signal that is ignored must stay so. */
static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

struct runner *runner_new(unsigned jobs) {
    struct runner *runner = must_calloc(sizeof *runner);
    *runner = (struct runner){.jobs = jobs};
    int error = uv_loop_init(&runner->loop);
    if (error) {
        say(TONE_ERROR, "cannot start: %s", uv_strerror(error));
        exit(EXIT_TROUBLE);
    }
    for (size_t index = 0; index < COUNT_OF(stop_signals); index++) {
        uv_signal_t *watcher = &runner->watchers[index];
        uv_signal_init(&runner->loop, watcher);
        watcher->data = runner;
        if (!is_ignored(stop_signals[index])) uv_signal_start(watcher, on_signal, stop_signals[index]);
    }
    runner->queue = queue_new(&runner->loop, jobs);
    return runner;
}

static void shut_down(struct runner *runner) {
    queue_close(runner->queue);
    for (size_t index = 0; index < COUNT_OF(stop_signals); index++)
        uv_close((uv_handle_t *)&runner->watchers[index], NULL);
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    uv_loop_close(&runner->loop);
}

static void wait_for(struct runner *runner, unsigned most_under_way) {
    while (runner->under_way > most_under_way && !runner->stop_signal) uv_run(&runner->loop, UV_RUN_ONCE);
    if (!runner->stop_signal) return;
    shut_down(runner);
    store_sweep();
    progress_clear();
    /* Dying of the signal tells a calling script to stop too. */
    raise(runner->stop_signal);
    _Exit(EXIT_TROUBLE);
}

static struct job describe(void *context, struct arena *arena) {
    (void)arena;
    return *((const struct submission *)context)->job;
}

static void on_report(void *context, struct report *report) {
    if (report->is_preliminary) {
        report_free(report);
        return;
    }
    struct submission *submission = context;
    submission->runner->under_way--;
    submission->take(submission->context, report);
    arena_release(&submission->arena);
    free(submission);
}

void runner_submit(struct runner *runner, const struct job *job, report_taker *take, void *context) {
    wait_for(runner, runner->jobs - 1);
    runner->under_way++;
    struct submission *submission = must_calloc(sizeof *submission);
    *submission = (struct submission){runner, take, .context = context};
    submission->job = wire_copy_job(&submission->arena, *job);
    queue_submit(runner->queue, (struct urgency){.priority = PRIORITY_AWAITED},
                 (struct job_callbacks){describe, on_report, .context = submission});
    queue_run(runner->queue);
}

void runner_wait(struct runner *runner) { wait_for(runner, 0); }

void runner_finish(struct runner *runner) {
    wait_for(runner, 0);
    shut_down(runner);
    free(runner);
}

void keep_report(void *context, struct report *report) { *(struct report **)context = report; }

struct report *run_one_job(const struct job *job) {
    struct report *report = NULL;
    struct runner *runner = runner_new(1);
    runner_submit(runner, job, keep_report, (void *)&report);
    runner_finish(runner);
    return report;
}
