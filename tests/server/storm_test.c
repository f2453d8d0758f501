/* Seeded storms of edits, closes, reopens, cancellations and killed workers. In the end each file must show what
 * `xspaced check` finds in its final text.
 *
 *     storm_test [SEEDS [STEPS]] */
#include "tests/harness/editing.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { FILES = 3, HEADER = 0, LINES = 6 };

static unsigned long seeds = 2, steps = 150;
static const char *const names[FILES] = {"shared.cuh", "a.cu", "b.cu"};

/* Any choice from each row makes a file. */
static const char *const header_lines[LINES][3] = {
    {"#pragma once", "#pragma once", "#pragma once // again"},
    {"int seed();", "__device__ int seed();", "__host__ __device__ int seed();"},
    {"extern int total;", "extern __device__ int total;", "extern   int total;"},
    {"", "// a comment", "__device__ int unused();"},
    {"int other();", "__device__ int other();", " int other();"},
    {"", "inline int on_host() { return seed(); }", "__device__ inline int draw() { return other(); }"},
};
static const char *const source_lines[LINES][3] = {
    {"#include \"shared.cuh\"", "#include \"shared.cuh\" // again", "#include \"./shared.cuh\""},
    {"int own();", "__device__ int own();", "__host__ __device__ int own();"},
    {"__global__ void run(int *out) {", "void run(int *out) {", "__device__ void run(int *out) {"},
    {"*out = seed();", "  *out = own() + total;", "*out = half_typed("},
    {"", "*out += own();", "[&] { *out = seed(); }();"},
    {"}", "} // end", "}"},
};

struct model {
    size_t choices[LINES];
    int version; /* 0 while it is closed */
};

struct storm {
    struct session *session;
    uint64_t seed;
    struct model files[FILES];
};

static const char *line_of(const struct storm *storm, size_t file, size_t line) {
    return (file == HEADER ? header_lines : source_lines)[line][storm->files[file].choices[line]];
}

static const char *whole_text(struct storm *storm, size_t file) {
    struct buffer text = {0};
    for (size_t line = 0; line < LINES; line++) buffer_format(&text, "%s\n", line_of(storm, file, line));
    return buffer_finish(&text, &storm->session->arena);
}

static void ensure_open(struct storm *storm, size_t file) {
    if (storm->files[file].version) return;
    storm->files[file].version = 1;
    editor_open(storm->session, names[file], whole_text(storm, file));
}

static void edit(struct storm *storm, size_t file) {
    struct model *model = &storm->files[file];
    size_t line = random_below(&storm->seed, LINES);
    model->choices[line] = random_below(&storm->seed, 3);
    if (random_below(&storm->seed, 4) == 0) {
        editor_replace_all(storm->session, names[file], ++model->version, whole_text(storm, file));
    } else {
        struct edit_range range = {(int)line, 0, (int)line, 999};
        editor_edit(storm->session, names[file], ++model->version, range, line_of(storm, file, line));
    }
}

static void ask_and_perhaps_cancel(struct storm *storm, size_t file) {
    static const char *const methods[] = {"textDocument/hover", "textDocument/inlayHint", "textDocument/codeAction",
                                          "xspaced/spaces"};
    struct session *session = storm->session;
    json_t *params = about_range(session, names[file], (struct edit_range){0, 0, LINES, 0});
    json_object_update(params, about_position(session, names[file], 3, 8));
    int id = session_ask(session, methods[random_below(&storm->seed, COUNT_OF(methods))], params);
    if (random_below(&storm->seed, 2))
        session_notify(session, "$/cancelRequest", session_json(session, "{'id':%d}", id));
}

static void kill_a_worker(struct storm *storm) {
    pid_list workers = children_of(&storm->session->arena, storm->session->pid);
    size_t choice = random_below(&storm->seed, 60);
    if (workers.count > 0) kill(workers.items[choice % workers.count], SIGKILL);
}

static void take_step(struct storm *storm) {
    size_t file = random_below(&storm->seed, FILES), action = random_below(&storm->seed, 40);
    ensure_open(storm, file);
    if (action < 22) {
        edit(storm, file);
    } else if (action < 28) {
        ask_and_perhaps_cancel(storm, file);
    } else if (action < 31) {
        editor_close(storm->session, names[file]);
        storm->files[file].version = 0;
    } else if (action < 33) {
        kill_a_worker(storm);
    } else if (action < 35) {
        editor_checked(storm->session, names[file]);
    } else {
        usleep((useconds_t)random_below(&storm->seed, 40000));
    }
}

static json_t *run_check(struct session *session, const char *name) {
    const char *const arguments[] = {"check", "--no-toolkit", "--format", "json", name};
    const char *path = session_path(session, "../findings.json");
    struct launch launch = {session->folder, STDIN_FILENO,
                            .output = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
    for (size_t index = 0; index < COUNT_OF(arguments); index++)
        array_push(&session->arena, &launch.arguments, arguments[index]);
    assert_in_range(await_exit(launch_xspaced(&launch)), 0, 2);
    close(launch.output);
    json_t *output = json_load_file(path, 0, NULL);
    assert_int_equal(json_array_append_new(session->kept, output), 0);
    return json_object_get(output, "findings");
}

static bool shows(const json_t *diagnostics, const json_t *finding) {
    for (size_t index = 0; index < json_array_size(diagnostics); index++) {
        const json_t *item = json_array_get(diagnostics, index);
        if (json_equal(json_at(item, "code"), json_at(finding, "rule")) &&
            json_integer_value(json_at(item, "range.start.line")) + 1 == json_integer_value(json_at(finding, "line")) &&
            json_integer_value(json_at(item, "range.start.character")) + 1 ==
                json_integer_value(json_at(finding, "column")))
            return true;
    }
    return false;
}

/* A finding in the header also shows on the line of the source that leads there, so the counts are equal.
 * Returns how many findings it has compared. */
static size_t compare_with_check(struct session *session, const char *name) {
    json_t *findings = run_check(session, name), *finding = NULL;
    bool is_equal = json_array_size(findings) == json_array_size(editor_shown(session, name));
    size_t index = 0;
    json_array_foreach (findings, index, finding) {
        json_t *shown = editor_shown(session, json_string_value(json_at(finding, "path")));
        is_equal &= shows(shown, finding);
    }
    if (!is_equal)
        fail_msg("%s shows %s, but check finds %s", name, summary_of(session, editor_shown(session, name)),
                 session_dump(session, findings));
    return json_array_size(findings);
}

static size_t run_storm(struct session *session, uint64_t seed) {
    struct storm storm = {.session = session, .seed = seed};
    for (size_t file = 0; file < FILES; file++) session_write(session, names[file], whole_text(&storm, file));
    session_start(session, usual_capabilities);
    for (unsigned long step = 0; step < steps; step++) take_step(&storm);
    for (size_t file = 0; file < FILES; file++) ensure_open(&storm, file);
    for (size_t file = 0; file < FILES; file++) editor_checked(session, names[file]);
    session_stop(session);

    size_t compared = 0;
    for (size_t file = 0; file < FILES; file++) session_write(session, names[file], whole_text(&storm, file));
    for (size_t file = HEADER + 1; file < FILES; file++) compared += compare_with_check(session, names[file]);
    return compared;
}

static void what_is_shown_in_the_end_is_what_check_finds(void **state) {
    size_t compared = 0;
    for (unsigned long seed = 1; seed <= seeds; seed++) {
        size_t count = run_storm(*state, seed);
        print_message("seed %lu: %zu findings agree\n", seed, count);
        compared += count;
    }
    assert_true(compared > 0);
}

int main(int count, char **arguments) {
    if (count > 1) seeds = strtoul(arguments[1], NULL, 10);
    if (count > 2) steps = strtoul(arguments[2], NULL, 10);
    const struct CMUnitTest tests[] = {session_test(what_is_shown_in_the_end_is_what_check_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
