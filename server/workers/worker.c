/* A worker reads jobs from its socket and runs them, one at a time, until the socket closes. */
#include "analysis/driver/analysis.h"
#include "analysis/driver/cache/store.h"
#include "server/workers/editor_reports.h"
#include "server/workers/layers_job.h"
#include "server/workers/link_job.h"
#include "server/workers/port_job.h"
#include "server/workers/queue.h"
#include "server/workers/stored_reports.h"
#include "server/workers/wire.h"
#include "support/stamp.h"
#include "support/system.h"
#include "support/uri.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BACKGROUND_NICENESS = 10 };

static bool receive(void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(WIRE_DESCRIPTOR, (char *)bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

/* Releases the message. A failure means that the parent has gone, which the next read finds out. */
static void send_message(struct buffer *message) {
    for (size_t done = 0; done < message->length;) {
        ssize_t count = send(WIRE_DESCRIPTOR, message->bytes + done, message->length - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) break;
        if (count > 0) done += (size_t)count;
    }
    buffer_release(message);
}

static void send_compiling_headers(void *context) {
    (void)context;
    struct buffer message = {0};
    wire_write_compiling_headers(&message);
    send_message(&message);
}

static void send_report(void *context, const struct report *report) {
    (void)context;
    struct buffer message = {0};
    wire_write_report(&message, report);
    send_message(&message);
}

/* A URI holds no character that a terminal would act on. */
static void log_plan(void *context, const char *path, const char *plan) {
    (void)context;
    struct arena arena = {0};
    fprintf(stderr, "xspaced: plan for %s: %s\n", uri_from_path(&arena, path), plan);
    arena_release(&arena);
}

static struct report *run_job(struct editor_reports *reports, const struct job *job) {
    struct analyzer *analyzer = reports->analyzer;
    struct content_hashes *hashes = reports->hashes;
    struct analysis_listener listener = {send_compiling_headers, job->is_background ? NULL : send_report,
                                         .on_plan = getenv("XSPACED_LOG_PLANS") ? log_plan : NULL};
    analyzer_options(analyzer)->plain_parse = job->avoids_cache;
    if (job->is_background) setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
    if (job->kind == JOB_ANALYSIS) return analyzer_run(analyzer, &job->request, &listener);
    if (job->kind == JOB_RECALL) {
        struct report *stored = editor_reports_find(reports, &job->request);
        return stored ? stored : report_new(job->request.path);
    }
    if (job->kind == JOB_LAYERS) return build_layers(job, &listener);
    if (job->kind == JOB_PORT) return port_report(hashes, job, &listener);
    if (job->kind == JOB_LINK) return link_report(analyzer, hashes, job, &listener);
    struct report *report = stored_or_new_report(analyzer, hashes, job, &listener);
    if (!job->check.keeps_dependencies) report->dependencies.count = 0;
    if (!job->check.keeps_graph) report->graph = (struct call_graph){0};
    return report;
}

static void store_while_idle(struct editor_reports *reports) {
    struct pollfd channel = {.fd = WIRE_DESCRIPTOR, .events = POLLIN};
    int pause_ms = editor_reports_pause_ms(reports);
    while (pause_ms >= 0 && poll(&channel, 1, pause_ms) == 0 && editor_reports_store_one(reports)) pause_ms = 0;
}

static bool serve_job(struct editor_reports *reports, struct arena *arena) {
    struct wire_header header;
    if (!receive(&header, sizeof header) || header.kind != WIRE_JOB || header.length > WIRE_PAYLOAD_LIMIT) return false;
    char *payload = arena_alloc(arena, header.length);
    struct job job;
    if (!receive(payload, header.length) || !wire_read_job(arena, (struct text){payload, header.length}, &job))
        return false;
    struct timespec began = stamp_clock();
    struct report *report = run_job(reports, &job);
    send_report(NULL, report);
    editor_reports_take(reports, &job, report, began);
    return true;
}

static pid_t parent_process;

/* An orphan may be anywhere in libclang, with a cache file half written. Starting afresh ends its threads and drops
 * its locks, and is safe in a signal handler. The new image finds the socket closed, tidies up and exits. */
static void restart_if_orphaned(int signal) {
    (void)signal;
    if (getppid() == parent_process) return;
    char name[] = "xspaced", option[] = "--worker";
    shutdown(WIRE_DESCRIPTOR, SHUT_RDWR);
    execv(system_own_executable(), (char *[]){name, option, NULL});
    _exit(1);
}

/* Returns false if the parent process has ended already. The signal is SIGCONT, since that reaches a stopped process
 * too. */
static bool watch_parent(void) {
    /* A terminal signals the whole group. The worker follows its parent instead, so that it gets to tidy up. */
    sigset_t from_terminal;
    sigemptyset(&from_terminal);
    sigaddset(&from_terminal, SIGINT);
    sigaddset(&from_terminal, SIGHUP);
    sigprocmask(SIG_BLOCK, &from_terminal, NULL);

    parent_process = getppid();
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = restart_if_orphaned, .sa_flags = SA_RESTART}, NULL);
    system_signal_when_orphaned(SIGCONT);
    struct pollfd channel = {.fd = WIRE_DESCRIPTOR};
    return poll(&channel, 1, 0) <= 0;
}

int worker_main(void) {
    struct stat status;
    if (fstat(WIRE_DESCRIPTOR, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        fputs("xspaced: --worker is only for xspaced's own use\n", stderr);
        return 2;
    }
    if (!watch_parent()) {
        store_sweep();
        return 0;
    }
    system_name_process("xspaced");
    /* A crash is an expected answer to some source text, and must leave no core file in the user's project. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* A write past `ulimit -f` then fails as one to a full disk does. */
    signal(SIGXFSZ, SIG_IGN);

    struct analyzer *analyzer = analyzer_new();
    struct content_hashes hashes = {0};
    struct editor_reports reports = {analyzer, .hashes = &hashes};
    for (bool more = true; more;) {
        store_while_idle(&reports);
        struct arena arena = {0};
        more = serve_job(&reports, &arena);
        arena_release(&arena);
    }
    while (editor_reports_store_one(&reports)) continue;
    arena_release(&hashes.arena);
    analyzer_free(analyzer);
    return 0;
}
