/* The built program as a process, and what /proc says of it. */
#ifndef XSPACED_TESTS_HARNESS_PROCESSES_H
#define XSPACED_TESTS_HARNESS_PROCESSES_H

#include "support/array.h"

#include <stdint.h>
#include <sys/types.h>

/* Only a failing test waits this long. */
enum { PATIENCE_MS = 120000 };

struct launch {
    const char *folder;
    int input, output;     /* -1 leaves the stream closed */
    int errors;            /* 0 shares the test's own */
    string_list arguments; /* after the program's name */
    string_list variables; /* NAME=VALUE */
};

/* With the tests' shared cache, unless the variables name another. */
pid_t launch_xspaced(const struct launch *launch);
/* The exit status, or 128 plus the signal. */
int await_exit(pid_t pid);

typedef ARRAY(pid_t) pid_list;

/* Living children. */
pid_list children_of(struct arena *arena, pid_t parent);
bool is_alive(pid_t pid);
/* A number from /proc/PID/status, such as VmRSS. */
uint64_t status_of(pid_t pid, const char *field);

/* For polling loops: sleeps a moment, and fails the test once it has waited too long for `what`. */
void keep_waiting(unsigned *waited_ms, const char *what);
#define await_condition(condition)                                                                                     \
    for (unsigned waited_ = 0; !(condition);) keep_waiting(&waited_, #condition)

#endif
