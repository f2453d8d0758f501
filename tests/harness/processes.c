#include "tests/harness/processes.h"

#include "tests/harness/testing.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(int from, int to) {
    if (from < 0) {
        close(to);
    } else {
        dup2(from, to);
    }
}

pid_t launch_xspaced(const struct launch *launch) {
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid > 0) return pid;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    redirect(launch->input, STDIN_FILENO);
    redirect(launch->output, STDOUT_FILENO);
    if (launch->errors) redirect(launch->errors, STDERR_FILENO);
    struct arena arena = {0};
    setenv("XDG_CACHE_HOME", XSPACED_TEST_CACHE, 1);
    array_each (variable, &launch->variables) putenv(arena_string(&arena, *variable));
    string_list arguments = {0};
    array_push(&arena, &arguments, XSPACED_PROGRAM);
    array_each (argument, &launch->arguments) array_push(&arena, &arguments, *argument);
    array_push(&arena, &arguments, NULL);
    if (chdir(launch->folder) == 0) execv(XSPACED_PROGRAM, (char **)arguments.items);
    _exit(127);
}

int await_exit(pid_t pid) {
    int status = 0;
    await_condition(waitpid(pid, &status, WNOHANG) == pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* What follows the field's colon, or an empty string. */
static const char *status_text(pid_t pid, const char *field) {
    static char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", pid);
    FILE *file = fopen(line, "re");
    bool is_found = false;
    while (file && !is_found && fgets(line, sizeof line, file))
        is_found = starts_with(line, field) && line[strlen(field)] == ':';
    if (file) fclose(file);
    return is_found ? line + strlen(field) + 1 : "";
}

uint64_t status_of(pid_t pid, const char *field) { return strtoull(status_text(pid, field), NULL, 10); }

bool is_alive(pid_t pid) {
    const char *state = status_text(pid, "State");
    return *state && !contains(state, "zombie") && !contains(state, "dead");
}

pid_list children_of(struct arena *arena, pid_t parent) {
    pid_list children = {0};
    DIR *processes = opendir("/proc");
    if (!processes) return children;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && status_of(pid, "PPid") == (uint64_t)parent && is_alive(pid)) array_push(arena, &children, pid);
    }
    closedir(processes);
    return children;
}

void keep_waiting(unsigned *waited_ms, const char *what) {
    enum { STEP_MS = 5 };
    if (*waited_ms > PATIENCE_MS) fail_msg("gave up waiting for %s", what);
    usleep(STEP_MS * 1000);
    *waited_ms += STEP_MS;
}
