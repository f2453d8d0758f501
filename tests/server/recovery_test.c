/* No source file ends the session, and no worker outlives it. */
#include "tests/harness/editing.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const char faulty[] = "int f(); __global__ void k() { f(); }\n", finding[] = "0:31 host-call-in-device-code";
static const char includes_fifo[] = "#include \"fifo\"\n";

static void start_with(struct session *session, const char *variable) {
    if (variable) array_push(&session->arena, &session->variables, variable);
    assert_int_equal(mkfifo(session_path(session, "fifo"), S_IRWXU), 0);
    session_start(session, usual_capabilities);
}

static const char *repeated(struct session *session, const char *before, const char *piece, size_t count,
                            const char *after) {
    struct buffer text = {0};
    buffer_add_string(&text, before);
    while (count-- > 0) buffer_add_string(&text, piece);
    buffer_add_string(&text, after);
    return buffer_finish(&text, &session->arena);
}

/* The file says that it was not checked, and the next edit is. */
static void expect_failure_then_recovery(struct session *session, const char *text, const char *cause) {
    editor_open(session, "bad.cu", text);
    json_t *diagnostics = editor_checked(session, "bad.cu");
    assert_contains(summary_of(session, diagnostics), "incomplete-analysis");
    assert_contains(session_dump(session, diagnostics), cause);
    editor_replace_all(session, "bad.cu", 2, faulty);
    assert_checked(session, "bad.cu", finding);
    editor_close(session, "bad.cu");
}

/* Doubles in size with each of its forty macros, and the result is only ever thrown away. */
static const char *macro_explosion(struct session *session) {
    struct buffer text = {0};
    buffer_add_string(&text, "#define M0 ;\n");
    for (int level = 1; level <= 40; level++)
        buffer_format(&text, "#define M%d M%d M%d\n", level, level - 1, level - 1);
    buffer_add_string(&text, "M40\n");
    return buffer_finish(&text, &session->arena);
}

static void hostile_text_costs_only_its_own_report(void **state) {
    struct session *session = *state;
    start_with(session, NULL);
    expect_failure_then_recovery(session, repeated(session, "bool b = ", "!", 2000000, "true;\n"), "");
    session_write(session, "self.cuh", "#include \"self.cuh\"\n");
    expect_failure_then_recovery(session, "#include \"self.cuh\"\n", "");
    expect_failure_then_recovery(session,
                                 repeated(session, "",
                                          "\x7F"
                                          "ELF\x02\x01{(<<<\xC3\xBF'\"\n",
                                          200, ""),
                                 "");
    expect_failure_then_recovery(session, repeated(session, "", "                ", 1 << 20, " "), "limit of 16 MiB");
    session_stop(session);
}

static void a_failure_that_a_header_caused_ends_when_it_is_saved(void **state) {
    struct session *session = *state;
    session_write(session, "bad.cuh", includes_fifo);
    start_with(session, "XSPACED_STALL_MS=1000");
    editor_open(session, "a.cu", "#include \"bad.cuh\"\n");
    assert_checked(session, "a.cu", "0:0 incomplete-analysis");
    session_write(session, "bad.cuh", "");
    session_notify(session, "textDocument/didSave", about_document(session, "bad.cuh"));
    assert_checked(session, "a.cu", "");
    session_stop(session);
}

static void findings_past_the_limit_are_not_hidden_silently(void **state) {
    struct session *session = *state;
    start_with(session, NULL);
    editor_open(session, "a.cu", repeated(session, "int f(); __global__ void k() {\n", "f();\n", 2005, "}\n"));
    json_t *diagnostics = editor_checked(session, "a.cu");
    assert_int_equal(json_array_size(diagnostics), 2001);
    assert_contains(session_dump(session, json_array_get(diagnostics, 2000)), "too many findings");
    session_stop(session);
}

static void a_fifo_hangs_one_file_while_others_go_on(void **state) {
    struct session *session = *state;
    start_with(session, "XSPACED_STALL_MS=600000");
    editor_open(session, "bad.cu", includes_fifo);
    session_drain(session);
    editor_open(session, "good.cu", faulty);
    assert_checked(session, "good.cu", finding);
    editor_replace_all(session, "bad.cu", 2, faulty);
    assert_checked(session, "bad.cu", finding);
    session_stop(session);
}

static void a_hang_is_reported(void **state) {
    struct session *session = *state;
    start_with(session, "XSPACED_STALL_MS=1000");
    expect_failure_then_recovery(session, includes_fifo, "hung for 1 s");
    session_stop(session);
}

/* So that it is not the first compilation of headers that meets a short deadline. */
static void warm_the_cache(struct session *session) {
    session_start(session, "{}");
    editor_open(session, "a.cu", faulty);
    assert_checked(session, "a.cu", finding);
    session_stop(session);
}

static void an_explosion_meets_the_deadline(void **state) {
    struct session *session = *state;
    warm_the_cache(session);
    start_with(session, "XSPACED_DEADLINE_MS=1000");
    editor_open(session, "bad.cu", macro_explosion(session));
    assert_contains(session_dump(session, editor_checked(session, "bad.cu")), "time limit of 1 s");
    editor_replace_all(session, "bad.cu", 2,
                       "template <class> struct Left; template <class> struct Right;\n"
                       "template <int N, class T> struct Tree : Tree<N - 1, Left<T>>, Tree<N - 1, Right<T>> {};\n"
                       "template <class T> struct Tree<0, T> {};\n"
                       "Tree<40, int> tree;\n");
    assert_contains(session_dump(session, editor_checked(session, "bad.cu")), "time limit of 1 s");
    session_stop(session);
}

static void edits_are_answered_while_headers_take_for_ever(void **state) {
    struct session *session = *state;
    session_write(session, "slow.h",
                  "template <class> struct Left; template <class> struct Right;\n"
                  "template <int N, class T> struct Tree : Tree<N - 1, Left<T>>, Tree<N - 1, Right<T>> {};\n"
                  "template <class T> struct Tree<0, T> {};\n"
                  "inline void grow() { Tree<40, int> tree; }\n");
    start_with(session, NULL);
    editor_open(session, "a.cu", arena_format(&session->arena, "#include \"slow.h\"\n%s", faulty));
    editor_await_shown(session, "a.cu", "1:31 host-call-in-device-code");
    editor_edit(session, "a.cu", 2, (struct edit_range){2, 0, 2, 0}, "__global__ void j() { f(); }\n");
    editor_await_shown(session, "a.cu", "1:31 host-call-in-device-code, 2:22 host-call-in-device-code");
    session_stop(session);
}

static void an_endless_include_meets_the_memory_limit(void **state) {
    struct session *session = *state;
    start_with(session, "XSPACED_MEMORY_MB=600");
    expect_failure_then_recovery(session, "#include \"/dev/zero\"\n", "memory limit of 600 MB");
    session_stop(session);
}

/* Opening a FIFO's other end succeeds only once a worker has opened it to read, and keeps that worker waiting. */
static int await_fifo_reader(struct session *session) {
    int writer = -1;
    await_condition((writer = open(session_path(session, "fifo"), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) >= 0);
    return writer;
}

static void a_killed_worker_is_reported_and_the_file_is_tried_again(void **state) {
    struct session *session = *state;
    start_with(session, NULL);
    editor_open(session, "a.cu", faulty);
    editor_checked(session, "a.cu");
    pid_t worker = only_worker(session);
    kill(worker, SIGSTOP);
    editor_edit(session, "a.cu", 2, (struct edit_range){0}, "\n");
    session_drain(session);
    session_drain(session);
    kill(worker, SIGKILL);
    editor_await_shown(session, "a.cu", "0:0 incomplete-analysis");
    assert_contains(session_dump(session, editor_shown(session, "a.cu")), "was killed (signal 9)");
    editor_await_shown(session, "a.cu", "1:31 host-call-in-device-code");
    session_stop(session);
}

static void time_spent_suspended_does_not_count(void **state) {
    struct session *session = *state;
    start_with(session, "XSPACED_STALL_MS=1500");
    editor_open(session, "a.cu", faulty);
    editor_checked(session, "a.cu");
    pid_t worker = only_worker(session);
    kill(worker, SIGSTOP);
    editor_edit(session, "a.cu", 2, (struct edit_range){0}, "\n");
    usleep(200 * 1000);
    kill(session->pid, SIGSTOP);
    sleep(2);
    kill(session->pid, SIGCONT);
    session_drain(session);
    kill(worker, SIGCONT);
    assert_checked(session, "a.cu", "1:31 host-call-in-device-code");
    session_stop(session);
}

static void a_crash_is_reported(void **state) {
    struct session *session = *state;
    start_with(session, NULL);
    editor_open(session, "a.cu", includes_fifo);
    int writer = await_fifo_reader(session);
    kill(only_worker(session), SIGALRM);
    assert_contains(session_dump(session, editor_checked(session, "a.cu")), "the parser crashed");
    close(writer);
    editor_replace_all(session, "a.cu", 2, faulty);
    assert_checked(session, "a.cu", finding);
    session_stop(session);
}

static size_t count_files(struct session *session, const char *pattern) {
    glob_t found = {0};
    glob(session_path(session, pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

enum ending { BY_EXIT, BY_END_OF_INPUT, BY_SIGTERM, BY_SIGKILL, ENDING_COUNT };

static void end_server(struct session *session, enum ending ending) {
    if (ending == BY_EXIT) session_notify(session, "exit", NULL);
    if (ending == BY_SIGTERM || ending == BY_SIGKILL) kill(session->pid, ending == BY_SIGTERM ? SIGTERM : SIGKILL);
    if (ending == BY_END_OF_INPUT) {
        close(session->to_server);
        session->to_server = -1;
    }
    assert_int_equal(session_await_exit(session), ending == BY_SIGKILL ? 128 + SIGKILL : 1);
}

static void nothing_outlives_the_server(void **state) {
    struct session *session = *state;
    array_push(&session->arena, &session->variables,
               arena_format(&session->arena, "XDG_CACHE_HOME=%s", session->folder));
    for (enum ending ending = 0; ending < ENDING_COUNT; ending++) {
        session_start(session, "{}");
        editor_open(session, "a.cu", faulty);
        pid_t worker = only_worker(session);
        /* Caught while it writes to the cache, and not even able to run. */
        await_condition(count_files(session, "xspaced/*/drafts/*.lock") > 0);
        kill(worker, SIGSTOP);
        end_server(session, ending);
        await_condition(!is_alive(worker));
        assert_int_equal(count_files(session, "xspaced/*/drafts/*"), 0);
    }
}

static void fifty_files_share_a_few_workers_and_the_edited_one_goes_first(void **state) {
    enum { FILES = 50, MOST_WORKERS = 5 };
    struct session *session = *state;
    start_with(session, NULL);
    for (int file = 0; file < FILES; file++) editor_open(session, arena_format(&session->arena, "%d.cu", file), faulty);
    editor_edit(session, "20.cu", 2, (struct edit_range){0}, "\n");
    size_t place_of_edited = FILES;
    for (size_t done = 1; done <= FILES; done++) {
        if (json_integer_value(json_at(session_await_nth(session, "xspaced/analysed", done), "version")) == 2)
            place_of_edited = done;
        assert_in_range(children_of(&session->arena, session->pid).count, 1, MOST_WORKERS);
    }
    assert_in_range(place_of_edited, 1, FILES / 3);
    session_stop(session);
}

static void an_idle_server_never_wakes(void **state) {
    struct session *session = *state;
    start_with(session, NULL);
    editor_open(session, "a.cu", faulty);
    editor_checked(session, "a.cu");
    uint64_t wakes = 0;
    /* Other tests may stir the folders above this one, so one quiet second is enough. */
    for (int tries = 0; wakes != status_of(session->pid, "voluntary_ctxt_switches"); tries++) {
        assert_true(tries < 60);
        wakes = status_of(session->pid, "voluntary_ctxt_switches");
        sleep(1);
    }
    assert_true(wakes > 0);
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(hostile_text_costs_only_its_own_report),
        session_test(a_failure_that_a_header_caused_ends_when_it_is_saved),
        session_test(findings_past_the_limit_are_not_hidden_silently),
        session_test(a_fifo_hangs_one_file_while_others_go_on),
        session_test(a_hang_is_reported),
        session_test(an_explosion_meets_the_deadline),
        session_test(edits_are_answered_while_headers_take_for_ever),
        session_test(an_endless_include_meets_the_memory_limit),
        session_test(a_killed_worker_is_reported_and_the_file_is_tried_again),
        session_test(time_spent_suspended_does_not_count),
        session_test(a_crash_is_reported),
        session_test(nothing_outlives_the_server),
        session_test(fifty_files_share_a_few_workers_and_the_edited_one_goes_first),
        session_test(an_idle_server_never_wakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
