/* Memory stays flat over a long run of edits, each of which is analysed.
 *
 *     endurance_test [EDITS] */
#include "tests/harness/editing.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SERVER_ALLOWANCE_KB = 2048, WORKER_ALLOWANCE_KB = 16384, READINGS = 5 };

static int edits = 100;

static const char text[] = "#include \"seed.cuh\"\n"
                           "int on_host_0();\n"
                           "template <class F> __device__ int apply(F f) { return f(); }\n"
                           "__global__ void fill(int *out) {\n"
                           "    *out = on_host_0();\n"
                           "    *out += apply([] { return seed(); });\n"
                           "}\n";

/* Every name is new, so that nothing which is kept by name can stay small by luck. */
static void edit_and_look(struct session *session, int number) {
    const char *declaration = arena_format(&session->arena, "int on_host_%d();", number);
    const char *call = arena_format(&session->arena, "    *out = on_host_%d() + %d;", number - number % 2, number);
    if (number % 2 == 0) editor_edit(session, "a.cu", 2 * number + 2, (struct edit_range){1, 0, 1, 99}, declaration);
    editor_edit(session, "a.cu", 2 * number + 3, (struct edit_range){4, 0, 4, 99}, call);
    assert_checked(session, "a.cu", "4:11 host-call-in-device-code");
    assert_non_null(
        json_at(session_request(session, "textDocument/hover", about_position(session, "a.cu", 4, 12)), "contents"));
    json_array_clear(session->received);
}

static void memory_is_flat(void **state) {
    struct session *session = *state;
    /* Freed memory in AddressSanitizer's quarantine would read as growth. */
    array_push(&session->arena, &session->variables,
               "ASAN_OPTIONS=quarantine_size_mb=0:thread_local_quarantine_size_kb=0");
    session_write(session, "seed.cuh", "__device__ int seed() { return 4; }\n");
    session_start(session, usual_capabilities);
    editor_open(session, "a.cu", text);
    pid_t worker = only_worker(session);
    uint64_t server_kb[READINGS], worker_kb[READINGS];
    for (int reading = 0, number = 0; reading < READINGS; reading++) {
        while (number < edits * (reading + 1) / READINGS) edit_and_look(session, number++);
        server_kb[reading] = status_of(session->pid, "VmRSS");
        worker_kb[reading] = status_of(worker, "VmRSS");
        print_message("after %d edits: server %" PRIu64 " kB, worker %" PRIu64 " kB\n", number, server_kb[reading],
                      worker_kb[reading]);
    }
    assert_in_range(server_kb[READINGS - 1], 1, server_kb[0] + SERVER_ALLOWANCE_KB);
    assert_in_range(worker_kb[READINGS - 1], 1, worker_kb[0] + WORKER_ALLOWANCE_KB);
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) edits = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {session_test(memory_is_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
