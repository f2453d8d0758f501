#include "server/cli/commands.h"

#include "server/cli/programs.h"
#include "server/cli/runner.h"
#include "server/cli/sharing.h"
#include "server/cli/subject.h"
#include "support/buffer.h"
#include "support/disk.h"
#include "support/file.h"

#include <stdlib.h>

struct check {
    struct arena *arena;
    const struct options *options;
    struct project *project;
    struct results results;
    string_list paths;           /* absolute */
    const char *database_advice; /* for the first file whose flags are guessed */
    bool lacks_torch;
    struct sharing sharing;
    struct programs programs;
};

static void add_error(struct check *check, const char *path, const char *message) {
    results_add_problem(&check->results, (struct problem){SEVERITY_ERROR, path, 0, message});
}

static bool is_under(struct arena *arena, const char *real_folder, const char *path) {
    if (path_inside(real_folder, path)) return true;
    const char *real = disk_real_path(arena, path);
    return real && path_inside(real_folder, real);
}

/* The database's entries: those under `folder`, or all of them if it is NULL. */
static void add_entries(struct check *check, const char *folder) {
    struct atlas *atlas = &check->results.atlas;
    struct project_sources sources;
    project_list_sources(check->project, check->arena, folder ? folder : check->options->directory, &sources);
    array_each (problem, &sources.problems) {
        /* A broken database may hide files. */
        bool is_in_database = problem->path && string_list_has(&sources.databases, problem->path);
        add_project_problem(&check->results, problem, is_in_database ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
    const char *real_folder = folder ? disk_real_path(check->arena, folder) : NULL;
    size_t count_before = check->paths.count;
    array_each (path, &sources.paths)
        if (!real_folder || is_under(check->arena, real_folder, *path)) array_push(check->arena, &check->paths, *path);
    if (check->paths.count > count_before) return;
    if (!sources.databases.count)
        add_error(check, NULL, "no compile_commands.json was found: name the files to check, or the database with -p");
    else if (folder)
        add_error(check, atlas_path(atlas, sources.databases.items[0]),
                  arena_format(check->arena, "no CUDA or HIP entry is under '%s'", atlas_path(atlas, folder)));
    else
        add_error(check, atlas_path(atlas, sources.databases.items[0]), "there is no CUDA or HIP entry to check");
}

static void add_operand(struct check *check, const char *operand) {
    const char *path = disk_resolve(check->arena, check->options->directory, operand);
    const char *cause = why_unreadable(path);
    if (*operand && file_is_directory(path))
        add_entries(check, path);
    else if (cause)
        add_error(check, NULL, arena_format(check->arena, "cannot read '%s': %s", operand, cause));
    else
        array_push(check->arena, &check->paths, path);
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Dealt out like cards, since neighbours tend to cost alike. */
static void keep_shard(struct check *check) {
    string_list all = check->paths;
    if (all.count > 1) qsort((void *)all.items, all.count, sizeof *all.items, compare_paths);
    check->paths = (string_list){0};
    size_t dealt = 0;
    for (size_t index = 0; index < all.count; index++) {
        if (index > 0 && equals(all.items[index], all.items[index - 1])) continue;
        if (dealt++ % check->options->shard_count == check->options->shard)
            array_push(check->arena, &check->paths, all.items[index]);
    }
}

static void show_progress(struct check *check, const char *path) {
    struct results *results = &check->results;
    progress_show(results->checked_files + results->skipped_files, check->paths.count,
                  atlas_path(&results->atlas, path));
}

static void take_report(void *context, struct report *report) {
    struct check *check = context;
    if (programs_take_summary(&check->programs, report)) return;
    results_count_report(&check->results, report);
    show_progress(check, report->files.items[SUBJECT_FILE]);
    if (programs_keep(&check->programs, report)) return;
    results_add_findings(&check->results, report);
    report_free(report);
}

static void find_shared_includes(struct check *check) {
    array_each (path, &check->paths) {
        struct arena scratch = {0};
        struct resolution resolution;
        subject_resolve(check->project, &scratch, check->options, *path, &resolution);
        if (resolution.is_gpu_code) sharing_add(&check->sharing, &resolution.request);
        arena_release(&scratch);
    }
}

static void start_file(struct check *check, struct runner *runner, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution;
    subject_resolve(check->project, &scratch, check->options, path, &resolution);
    add_resolution_problems(&check->results, check->options, &resolution);
    const char *cause = why_unreadable(path);
    if (cause) {
        take_report(check, report_of_failure(path, arena_format(&scratch, "this file cannot be read: %s", cause)));
    } else if (resolution.is_gpu_code) {
        resolution.request.detail = DETAIL_FINDINGS;
        resolution.request.shared_directives = sharing_of(&check->sharing, path);
        if (!check->database_advice) check->database_advice = arena_string(check->arena, resolution.database_advice);
        check->lacks_torch |= resolution.lacks_torch;
        programs_expect(&check->programs, &resolution);
        runner_submit(runner, &resolution.request);
        show_progress(check, path);
    } else {
        check->results.skipped_files++;
        results_add_problem(&check->results,
                            (struct problem){SEVERITY_WARNING, atlas_path(&check->results.atlas, path), 0,
                                             arena_format(&scratch, "not checked: %s", not_gpu_code)});
    }
    arena_release(&scratch);
}

static void mention_guesses(const struct check *check) {
    size_t count = check->results.guessed_files;
    if (count)
        say(TONE_NOTE, "the flags of %zu file%s are guessed; %s", count, count == 1 ? "" : "s", check->database_advice);
    if (check->lacks_torch && check->results.incomplete_files) say(TONE_NOTE, "%s", no_torch);
}

static void add_count(struct buffer *list, size_t count, const char *one, const char *several) {
    if (count > 0) buffer_format(list, "%s%zu %s", list->length ? ", " : "", count, count == 1 ? one : several);
}

static void say_summary(const struct results *results, enum exit_status status) {
    struct buffer found = {0}, gaps = {0};
    add_count(&found, results_count(results, SEVERITY_ERROR), "error", "errors");
    add_count(&found, results_count(results, SEVERITY_WARNING), "warning", "warnings");
    add_count(&found, results_count(results, SEVERITY_INFORMATION), "remark", "remarks");
    add_count(&found, results_count(results, SEVERITY_HINT), "hint", "hints");
    add_count(&gaps, results->incomplete_files, "file not fully analysed", "files not fully analysed");
    add_count(&gaps, results->skipped_files, "file skipped", "files skipped");
    say(status == EXIT_CLEAN ? TONE_GOOD : TONE_STRONG, "%s in %zu file%s%s%s",
        found.length ? found.bytes : "no findings", results->checked_files, results->checked_files == 1 ? "" : "s",
        gaps.length ? "; " : "", buffer_string(&gaps));
    buffer_release(&found);
    buffer_release(&gaps);
}

static enum exit_status status_of(const struct results *results, enum severity fail_on) {
    if (!results_are_complete(results)) return EXIT_TROUBLE;
    array_each (finding, &results->findings)
        if (finding->severity <= fail_on) return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

/* GitHub matches paths against the checkout, whichever folder the step runs in. */
static const char *root_for(struct arena *arena, const struct options *options) {
    const char *checkout = getenv("GITHUB_WORKSPACE");
    bool is_for_github = options->format == FORMAT_GITHUB || options->format == FORMAT_SARIF;
    const char *root = is_for_github && checkout && checkout[0] == '/' ? disk_real_path(arena, checkout) : NULL;
    return root ? root : options->directory;
}

static void print_results(const struct results *results, enum output_format format) {
    switch (format) {
    case FORMAT_JSON: print_as_json(results); break;
    case FORMAT_SARIF: print_as_sarif(results); break;
    case FORMAT_GITHUB: print_as_github(results); break;
    default: print_as_text(results);
    }
}

enum exit_status command_check(struct arena *arena, const struct options *options) {
    if (!database_option_is_usable(options)) return EXIT_TROUBLE;
    struct check check = {
        .arena = arena,
        .options = options,
        .project = project_new(&options->project),
        .results.atlas = {.arena = arena, .root = root_for(arena, options)},
    };
    check.programs = (struct programs){check.project, .options = options};
    if (options->operands.count == 0) add_entries(&check, NULL);
    array_each (operand, &options->operands) add_operand(&check, *operand);
    keep_shard(&check);
    find_shared_includes(&check);

    struct runner *runner = runner_new(options->jobs, take_report, &check);
    array_each (path, &check.paths) start_file(&check, runner, *path);
    programs_link(&check.programs, runner, &check.results);
    runner_finish(runner);
    project_free(check.project);
    arena_release(&check.sharing.arena);
    progress_clear();

    mention_guesses(&check);
    mention_stand_ins(&check.results, options);
    results_settle(&check.results);
    print_results(&check.results, options->format);
    enum exit_status status = status_of(&check.results, options->fail_on);
    if (check.paths.count > 0 || status == EXIT_CLEAN) say_summary(&check.results, status);
    atlas_release(&check.results.atlas);
    return status;
}
