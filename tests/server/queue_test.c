/* The order in which the queue starts jobs, and its budget of memory. The test is its own worker: each job sleeps, or
 * holds memory, as the words of its command say. */
#include "server/workers/queue.h"
#include "server/workers/wire.h"
#include "tests/harness/testing.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

struct test_job {
    const char *name;
    struct urgency urgency;
    const char *milliseconds, *megabytes;
    struct ticket *ticket;
};

static uv_loop_t loop;
static struct queue *queue;
static struct buffer events; /* `a` for a start of job `a`, `a.` for its end and `a!` for its failure */
static unsigned unfinished;

static int serve_jobs(void) {
    for (struct wire_header header; recv(WIRE_DESCRIPTOR, &header, sizeof header, MSG_WAITALL) == sizeof header;) {
        struct arena arena = {0};
        struct job job;
        char *payload = arena_alloc(&arena, header.length);
        if (recv(WIRE_DESCRIPTOR, payload, header.length, MSG_WAITALL) != header.length ||
            !wire_read_job(&arena, (struct text){payload, header.length}, &job))
            return 1;
        const char **words = job.request.command.arguments.items;
        size_t size = (strtoul(words[1], NULL, 10) << 20) + 1;
        void *held = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
        uv_sleep((unsigned)strtoul(words[0], NULL, 10));
        munmap(held, size);
        struct buffer message = {0};
        wire_write_report(&message, &(struct report){.files = {&job.request.path, 1, 1}});
        send(WIRE_DESCRIPTOR, message.bytes, message.length, 0);
        buffer_release(&message);
        arena_release(&arena);
    }
    return 0;
}

static struct job describe(void *context, struct arena *arena) {
    const struct test_job *test = context;
    buffer_format(&events, "%s ", test->name);
    struct job job = {JOB_ANALYSIS, .request = {.path = test->name, .unit_path = test->name}};
    array_push(arena, &job.request.command.arguments, test->milliseconds ? test->milliseconds : "0");
    array_push(arena, &job.request.command.arguments, test->megabytes ? test->megabytes : "0");
    return job;
}

static void on_report(void *context, struct report *report) {
    buffer_format(&events, "%s%s ", ((const struct test_job *)context)->name, report->findings.count ? "!" : ".");
    unfinished -= !report->is_preliminary;
    report_free(report);
}

static void open_queue(unsigned foreground_workers, const char *budget_mb) {
    setenv("XSPACED_TOTAL_MEMORY_MB", budget_mb, 1);
    assert_int_equal(uv_loop_init(&loop), 0);
    queue = queue_new(&loop, foreground_workers);
}

static void submit(struct test_job *jobs, size_t count) {
    for (struct test_job *job = jobs; job < jobs + count; job++, unfinished++)
        job->ticket = queue_submit(queue, job->urgency, (struct job_callbacks){describe, on_report, .context = job});
}

static const char *run_to_the_end(void) {
    queue_run(queue);
    while (unfinished) uv_run(&loop, UV_RUN_ONCE);
    return buffer_string(&events);
}

static int close_queue(void **state) {
    (void)state;
    queue_close(queue);
    uv_run(&loop, UV_RUN_DEFAULT);
    buffer_release(&events);
    unfinished = 0;
    return uv_loop_close(&loop);
}

static void the_most_recent_goes_first_and_equals_keep_their_order(void **state) {
    (void)state;
    open_queue(1, "10000");
    struct test_job jobs[] = {{.name = "a"}, {.name = "b"}, {"c", .urgency.recency = 2}, {"d", .urgency.recency = 1}};
    submit(jobs, COUNT_OF(jobs));
    assert_string_equal(run_to_the_end(), "c c. d d. a a. b b. ");
}

static void a_waiting_job_can_be_promoted_put_off_or_cancelled(void **state) {
    (void)state;
    open_queue(1, "10000");
    struct test_job jobs[] = {
        {"a", .urgency.not_before_ms = uv_now(&loop) + 500}, {.name = "b"}, {.name = "c"}, {.name = "d"}};
    submit(jobs, COUNT_OF(jobs));
    ticket_set_urgency(jobs[3].ticket, (struct urgency){.recency = 1});
    ticket_cancel(jobs[2].ticket);
    unfinished--;
    queue_run(queue);
    assert_string_equal(buffer_string(&events), "d ");
    assert_null(strchr(run_to_the_end(), 'c'));
    assert_true(uv_now(&loop) >= jobs[0].urgency.not_before_ms);
}

static void a_job_that_is_cancelled_while_it_runs_reports_nothing(void **state) {
    (void)state;
    open_queue(1, "10000");
    struct test_job jobs[] = {{.name = "a"}, {.name = "b"}};
    submit(jobs, COUNT_OF(jobs));
    queue_run(queue);
    ticket_cancel(jobs[0].ticket);
    unfinished--;
    assert_string_equal(run_to_the_end(), "a b b. ");
}

static void other_work_leaves_a_worker_for_the_file_in_focus(void **state) {
    (void)state;
    open_queue(2, "10000");
    struct test_job jobs[] = {{"link", .urgency.priority = PRIORITY_LINK, .milliseconds = "60000"},
                              {"targets", .urgency.priority = PRIORITY_OTHER_TARGETS, .milliseconds = "60000"},
                              {"fix", .urgency.priority = PRIORITY_FIX, .milliseconds = "60000"},
                              {"open", .urgency.priority = PRIORITY_OPEN_FILE, .milliseconds = "60000"},
                              {"unseen", .urgency.priority = PRIORITY_OPEN_FILE, .milliseconds = "60000"}};
    submit(jobs, COUNT_OF(jobs));
    queue_run(queue);
    for (uint64_t until = uv_now(&loop) + 400; uv_now(&loop) < until;) uv_run(&loop, UV_RUN_ONCE);
    struct test_job focus = {.name = "focus"};
    unfinished = 0;
    submit(&focus, 1);
    assert_string_equal(run_to_the_end(), "open fix targets focus focus. ");
}

static void links_run_one_at_a_time(void **state) {
    (void)state;
    open_queue(1, "10000");
    struct test_job jobs[] = {{"a", .urgency.priority = PRIORITY_LINK}, {"b", .urgency.priority = PRIORITY_LINK}};
    submit(jobs, COUNT_OF(jobs));
    assert_string_equal(run_to_the_end(), "a a. b b. ");
}

static void the_least_urgent_job_gives_way_to_the_budget_and_runs_later(void **state) {
    (void)state;
    open_queue(1, "300");
    struct test_job jobs[] = {{"low", {.priority = PRIORITY_OTHER_TARGETS}, "2000", "200", NULL},
                              {"high", {.priority = PRIORITY_AWAITED}, "2000", "200", NULL}};
    submit(jobs, COUNT_OF(jobs));
    assert_string_equal(run_to_the_end(), "high low high. low low. ");
}

static void jobs_that_each_pass_the_budget_all_end_well(void **state) {
    (void)state;
    open_queue(3, "1");
    struct test_job jobs[] = {{"a", .milliseconds = "500"}, {"b", .milliseconds = "500"}, {"c", .milliseconds = "500"}};
    submit(jobs, COUNT_OF(jobs));
    const char *order = run_to_the_end();
    assert_null(strchr(order, '!'));
    assert_int_equal(strlen(order), strlen("a b c a. b b. c c. "));
}

#define queue_test(function) cmocka_unit_test_teardown(function, close_queue)

int main(int count, char **arguments) {
    if (count > 1 && equals(arguments[1], "--worker")) return serve_jobs();
    const struct CMUnitTest tests[] = {
        queue_test(the_most_recent_goes_first_and_equals_keep_their_order),
        queue_test(a_waiting_job_can_be_promoted_put_off_or_cancelled),
        queue_test(a_job_that_is_cancelled_while_it_runs_reports_nothing),
        queue_test(other_work_leaves_a_worker_for_the_file_in_focus),
        queue_test(links_run_one_at_a_time),
        queue_test(the_least_urgent_job_gives_way_to_the_budget_and_runs_later),
        queue_test(jobs_that_each_pass_the_budget_all_end_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
