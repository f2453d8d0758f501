#include "server/cli/subject.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

const char not_gpu_code[] = "no CUDA or HIP build uses this file; if one does, name its database with -p, or its "
                            "command after '--', as in: -- nvcc -x cu";
const char no_torch[] = "PyTorch's headers were not found: activate the Python environment that has torch";

const char *why_unreadable(const char *path) {
    if (access(path, R_OK) != 0) return strerror(errno);
    return file_is_regular(path) ? NULL : "it is not a regular file";
}

bool database_option_is_usable(const struct options *options) {
    array_each (path, &options->project.databases) {
        if (access(*path, R_OK) == 0) continue;
        say(TONE_ERROR, "cannot read the compilation database '%s': %s", *path, strerror(errno));
        return false;
    }
    return true;
}

static struct compile_command given_command(struct arena *arena, const struct options *options) {
    struct compile_command command = {.directory = options->directory, .arguments = options->command};
    /* The whole command may be one argument, as when it comes from a quoted shell variable. */
    if (command.arguments.count == 1 && !file_is_regular(command.arguments.items[0])) {
        command.arguments = (string_list){0};
        words_split_string(arena, options->command.items[0], &command.arguments);
    }
    return command;
}

void subject_resolve(struct project *project, struct arena *arena, const struct options *options, const char *path,
                     struct resolution *resolution) {
    project_resolve(project, arena, path, resolution);
    struct analysis_request *request = &resolution->request;
    if (options->command.count == 0) return;
    request->command = given_command(arena, options);
    resolution->entry_path = resolution->database_advice = request->build_name = NULL;
    request->other_builds.count = resolution->targets.count = 0;
    array_each (problem, &resolution->problems) problem->hides_code = false;
    request->wants_summary = false;
    resolution->lacks_torch = false;
    struct invocation invocation;
    invocation_read(arena, &request->command, &invocation);
    if (invocation.program) request->overrides.compiler = COMPILER_FROM_COMMAND;
    /* Whoever names a GPU compiler for a header or a .cpp file means it to be checked. */
    resolution->is_gpu_code |= invocation.driver == DRIVER_NVCC || invocation.driver == DRIVER_HIPCC ||
                               invocation_builds_gpu_code(&invocation, path);
}

bool resolve_only_subject(struct arena *arena, const struct options *options, struct resolution *resolution) {
    const char *path = disk_resolve(arena, options->directory, options->operands.items[0]);
    const char *cause = why_unreadable(path);
    if (cause) say(TONE_ERROR, "cannot read '%s': %s", options->operands.items[0], cause);
    if (cause || !database_option_is_usable(options)) return false;
    struct project *project = project_new(&options->project);
    subject_resolve(project, arena, options, path, resolution);
    project_free(project);
    return true;
}

void add_project_problem(struct results *results, const struct project_problem *problem, enum severity severity) {
    results_add_problem(results, severity, problem->path, problem->line, "%s", problem->message);
}

void add_resolution_problems(struct results *results, const struct options *options,
                             const struct resolution *resolution) {
    const char *asked_for = options->project.databases.count ? options->project.databases.items[0] : NULL;
    /* The file's own entry may be in the part that is broken, and so may that of a source which includes it. */
    bool has_own_entry = resolution->entry_path && disk_same_file(resolution->entry_path, resolution->request.path);
    bool is_guessed = !has_own_entry && options->command.count == 0;
    array_each (problem, &resolution->problems) {
        const char *database = resolution->database_path ? resolution->database_path : asked_for;
        bool is_cause = is_guessed && database && problem->path && equals(problem->path, database);
        add_project_problem(results, problem, is_cause || problem->hides_code ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
}

void mention_stand_ins(struct results *results, const struct options *options) {
    if (results->files_on_stand_ins == 0) return;
    const char *message =
        options->project.no_toolkit
            ? "built-in declarations stood in for the toolkit, as --no-toolkit asks"
            : "no toolkit was found, so built-in declarations stood in for it: see 'xspaced doctor FILE'";
    results_add_problem(results, SEVERITY_INFORMATION, NULL, 0, "%s", message);
}

void mention_gaps(const struct results *results) {
    array_each (finding, &results->findings)
        if (finding->rule->marks_gap)
            say(TONE_WARNING, "%s:%u:%u: %s [%s]", finding->place.path, finding->place.begin.line,
                finding->place.begin.column, finding->message, finding->rule->name);
}
