/* Every kind of standard stream, and clients that stop reading. */
#include "support/file.h"
#include "tests/harness/editing.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

static const char script[] = "Content-Length: 42\r\n\r\n{\"id\":1,\"method\":\"initialize\",\"params\":{}}"
                             "Content-Length: 28\r\n\r\n{\"id\":2,\"method\":\"shutdown\"}";

static int open_file(struct session *session, const char *name, int flags) {
    return open(session_path(session, name), flags | O_CLOEXEC, 0600);
}

static const char *contents_of(struct session *session, const char *name) {
    struct text text = {0};
    assert_int_equal(file_read(&session->arena, session_path(session, name), 1 << 20, &text), 0);
    return text.bytes;
}

static void launch_on(struct session *session, int input, int output) {
    int errors = open_file(session, "errors", O_WRONLY | O_CREAT | O_TRUNC);
    session->pid = launch_xspaced(&(struct launch){session->folder, input, output, .errors = errors});
    close(errors);
}

/* The server has one descriptor for both directions, which it must leave as it found it. */
static void converse_over(struct session *session, int ours, int theirs) {
    launch_on(session, theirs, theirs);
    session->to_server = ours;
    session->from_server = dup(ours);
    session_send_bytes(session, TEXT(script));
    assert_non_null(json_at(session_await_reply(session, 1), "result.capabilities"));
    session_await_reply(session, 2);
    session_notify(session, "exit", NULL);
    assert_int_equal(session_await_exit(session), 0);
}

static void a_socket_works_and_is_left_blocking(void **state) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    converse_over(*state, ends[0], ends[1]);
    assert_int_equal(fcntl(ends[1], F_GETFL) & O_NONBLOCK, 0);
    close(ends[1]);
}

static void a_terminal_works_and_gets_a_hint(void **state) {
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(unlockpt(keyboard), 0);
    int terminal = open(ptsname(keyboard), O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios modes;
    assert_int_equal(tcgetattr(terminal, &modes), 0);
    cfmakeraw(&modes);
    tcsetattr(terminal, TCSANOW, &modes);
    converse_over(*state, keyboard, terminal);
    assert_contains(contents_of(*state, "errors"), "--help");
    close(terminal);
}

static int run_on_file(struct session *session, const char *name) {
    int input = open_file(session, name, O_RDONLY), output = open_file(session, "output", O_WRONLY | O_CREAT | O_TRUNC);
    launch_on(session, input, output);
    close(input);
    close(output);
    return session_await_exit(session);
}

static void files_work(void **state) {
    struct session *session = *state;
    session_write(session, "input", script);
    assert_int_equal(run_on_file(session, "input"), 0);
    assert_true(ends_with(contents_of(session, "output"), "{\"jsonrpc\":\"2.0\",\"id\":2,\"result\":null}"));
}

static void no_input_is_the_end_of_input(void **state) {
    struct session *session = *state;
    assert_int_equal(run_on_file(session, "/dev/null"), 1);
    assert_int_equal(run_on_file(session, "."), 1);
    launch_on(session, -1, -1);
    assert_int_equal(session_await_exit(session), 1);
    assert_string_equal(contents_of(session, "errors"), "");
}

static void a_lost_stream_is_explained(void **state) {
    struct session *session = *state;
    session_write(session, "input", arena_format(&session->arena, "%sContent-Length: 99999999999\r\n\r\n", script));
    assert_int_equal(run_on_file(session, "input"), 1);
    assert_contains(contents_of(session, "errors"), "larger than the limit of 128 MiB");
    assert_contains(contents_of(session, "output"), "\"id\":2");
    assert_int_equal(run_on_file(session, "/dev/zero"), 1);
    assert_contains(contents_of(session, "errors"), "headers are larger");
}

static void a_client_that_closes_its_ear_has_left(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    close(session->from_server);
    session->from_server = -1;
    session_ask(session, "$/unknown", NULL);
    assert_int_equal(session_await_exit(session), 1);
}

static void replies_wait_for_a_slow_client(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    for (int count = 0; count < 5000; count++) session_ask(session, "$/unknown", NULL);
    session_stop(session);
}

static void exit_does_not_wait_for_a_client_that_never_reads(void **state) {
    struct session *session = *state;
    session_start(session, "{}");
    for (int count = 0; count < 5000; count++) session_ask(session, "$/unknown", NULL);
    session_ask(session, "shutdown", NULL);
    session_notify(session, "exit", NULL);
    assert_int_equal(session_await_exit(session), 0);
}

/* An id is echoed, so a long one makes a long reply. The last request fits in the pipe, where it stays unread. */
static void a_large_backlog_holds_the_input_back(void **state) {
    enum { ID_SIZE = 1 << 20, PAST_THE_LIMIT = 33 };
    struct session *session = *state;
    session_start(session, "{}");
    for (int count = 0; count < PAST_THE_LIMIT; count++)
        session_send_frame(session,
                           text_of(arena_format(&session->arena, "{\"method\":\"m\",\"id\":\"%*d\"}", ID_SIZE, count)));
    int unread = 0;
    await_condition(ioctl(session->to_server, FIONREAD, &unread) == 0 && unread == 0);
    int last = session_ask(session, "$/unknown", NULL);
    usleep(100 * 1000);
    assert_int_equal(ioctl(session->to_server, FIONREAD, &unread), 0);
    assert_true(unread > 0);
    session_await_reply(session, last);
    assert_int_equal(json_array_size(session->received), PAST_THE_LIMIT + 2);
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(a_socket_works_and_is_left_blocking),
        session_test(a_terminal_works_and_gets_a_hint),
        session_test(files_work),
        session_test(no_input_is_the_end_of_input),
        session_test(a_lost_stream_is_explained),
        session_test(a_client_that_closes_its_ear_has_left),
        session_test(replies_wait_for_a_slow_client),
        session_test(exit_does_not_wait_for_a_client_that_never_reads),
        session_test(a_large_backlog_holds_the_input_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
