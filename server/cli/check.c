#include "server/cli/commands.h"

#include "server/cli/baselines.h"
#include "server/cli/checkout.h"
#include "server/cli/fixing.h"
#include "server/cli/headers.h"
#include "server/cli/programs.h"
#include "server/cli/runner.h"
#include "server/cli/selection.h"
#include "server/cli/subject.h"
#include "server/cli/summaries.h"
#include "server/project/sharing.h"
#include "support/buffer.h"

enum { MOST_FIX_ROUNDS = 20 };

struct check_run {
    struct arena *arena;
    const struct options *options;
    struct project *project;
    struct results results;
    string_list paths; /* to analyse */
    size_t excluded_count;
    struct headers headers;
    const char *database_advice; /* for the first file whose flags are guessed */
    bool lacks_torch;
    struct sharing sharing;
    struct programs programs;
    struct baselines baselines;
    struct fixing *fixing;
};

static void show_progress(struct check_run *check, const char *path) {
    struct results *results = &check->results;
    progress_show(results->checked_files + results->skipped_files, check->paths.count + check->excluded_count,
                  atlas_path(&results->atlas, path));
}

static void take_report(void *context, struct report *report) {
    struct check_run *check = context;
    headers_count_reader(&check->headers, report);
    results_count_report(&check->results, report);
    show_progress(check, report->files.items[SUBJECT_FILE]);
    coverage_add(&check->baselines.coverage, report);
    programs_take(&check->programs, report);
}

static void find_shared_includes(struct check_run *check) {
    array_each (path, &check->paths) {
        struct arena scratch = {0};
        struct resolution resolution;
        subject_resolve(check->project, &scratch, check->options, *path, &resolution);
        if (resolution.is_gpu_code) sharing_add(&check->sharing, &resolution.request);
        arena_release(&scratch);
    }
}

static void start_file(struct check_run *check, struct runner *runner, const char *path) {
    struct arena scratch = {0};
    struct resolution resolution;
    subject_resolve(check->project, &scratch, check->options, path, &resolution);
    add_resolution_problems(&check->results, check->options, &resolution);
    const char *cause = why_unreadable(path);
    if (cause) {
        take_report(check, report_of_failure(path, arena_format(&scratch, "this file cannot be read: %s", cause)));
    } else if (resolution.is_gpu_code) {
        resolution.request.shared_directives = sharing_of(&check->sharing, path);
        if (!check->database_advice) check->database_advice = arena_string(check->arena, resolution.database_advice);
        check->lacks_torch |= resolution.lacks_torch;
        bool has_baseline = baselines_expect(&check->baselines, &resolution);
        if (!headers_use_source(&check->headers, path))
            coverage_expect(&check->baselines.coverage, &resolution.request);
        if (check->options->fixes) fixing_expect(check->fixing, &resolution.request);
        programs_expect(&check->programs, &resolution);
        struct check_parameters parameters = {check->options->summaries_folder, check->options->saves_summaries,
                                              .keeps_dependencies = has_baseline || check->headers.list.count > 0};
        runner_submit(runner, &(struct job){JOB_CHECK, resolution.request, .check = parameters}, take_report, check);
        show_progress(check, path);
    } else {
        check->results.skipped_files++;
        results_add_problem(&check->results, SEVERITY_WARNING, path, 0, "not checked: %s", not_gpu_code);
    }
    arena_release(&scratch);
}

static void finish_header(struct check_run *check, struct runner *runner, const struct named_header *header) {
    struct arena scratch = {0};
    struct resolution resolution;
    subject_resolve(check->project, &scratch, check->options, header->path, &resolution);
    array_push(check->arena, &check->paths, header->path);
    /* The search for the nearest includer gives up sooner than that for all, and follows no macro. */
    if (header_needs_own_report(header, &resolution.request) && (resolution.is_gpu_code || !header->reader_count))
        start_file(check, runner, header->path);
    else
        check->results.checked_files++;
    add_resolution_problems(&check->results, check->options, &resolution);
    arena_release(&scratch);
}

static void mention_omissions(const struct headers *headers) {
    size_t count = headers->omitted_findings;
    if (count)
        say(TONE_NOTE,
            "the sources that include %s have %zu other finding%s: name those sources too, or check them all",
            headers->list.count == 1 ? "that header" : "those headers", count, plural(count));
}

static void mention_guesses(const struct check_run *check) {
    size_t count = check->results.guessed_files;
    if (count) say(TONE_NOTE, "the flags of %zu file%s are guessed; %s", count, plural(count), check->database_advice);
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
    add_count(&gaps, results->baselined_findings, "finding in the baseline", "findings in the baseline");
    add_count(&gaps, results->incomplete_files, "file not fully analysed", "files not fully analysed");
    add_count(&gaps, results->skipped_files, "file skipped", "files skipped");
    say(status == EXIT_CLEAN ? TONE_GOOD : TONE_STRONG, "%s in %zu file%s%s%s",
        found.length                  ? found.bytes
        : results->baselined_findings ? "no new findings"
                                      : "no findings",
        results->checked_files, plural(results->checked_files), gaps.length ? "; " : "", buffer_string(&gaps));
    buffer_release(&found);
    buffer_release(&gaps);
}

static enum exit_status status_of(const struct results *results, enum severity fail_on) {
    if (!results_are_complete(results)) return EXIT_TROUBLE;
    array_each (finding, &results->findings)
        if (finding->severity <= fail_on) return EXIT_FINDINGS;
    return EXIT_CLEAN;
}

static void print_results(const struct results *results, enum output_format format) {
    switch (format) {
    case FORMAT_JSON: print_as_json(results); break;
    case FORMAT_SARIF: print_as_sarif(results); break;
    case FORMAT_GITHUB: print_as_github(results); break;
    default: print_as_text(results);
    }
}

/* `earlier` holds the results of the last round of fixes, whose problems still stand and have been printed. */
static void check_files(struct check_run *check, struct fixing *fixing, struct results earlier) {
    const struct options *options = fixing->options;
    struct arena *arena = fixing->arena;
    if (options->fixes) fixing_begin_round(fixing);
    *check = (struct check_run){
        .arena = arena,
        .options = options,
        .project = project_new(&options->project),
        .results = {.atlas = {.arena = arena, .root = options->directory},
                    .problems = earlier.problems,
                    .problems_seen = earlier.problems_seen},
        .fixing = fixing,
        .headers.arena = arena,
    };
    if (options->format == FORMAT_GITHUB || options->format == FORMAT_SARIF)
        check->results.atlas.root = checkout_top(arena, check->project, options);
    check->programs = (struct programs){check->project, options, &check->results, .headers = &check->headers};
    check->baselines = (struct baselines){options, &check->results, .coverage.arena = arena};
    struct selection selection = select_files(check->project, options, &check->results);
    fixing->checks_whole_database = !selection.is_subset && !selection.excluded_count;
    check->results.skipped_files = check->excluded_count = selection.excluded_count;
    check->paths =
        options->operands.count ? headers_expand(&check->headers, check->project, &selection.paths) : selection.paths;
    find_shared_includes(check);

    struct runner *runner = runner_new(options->jobs);
    array_each (path, &check->paths) start_file(check, runner, *path);
    runner_wait(runner);
    array_each (header, &check->headers.list)
        if (!headers_use_source(&check->headers, header->path)) finish_header(check, runner, header);
    programs_link(&check->programs, runner);
    runner_finish(runner);
    project_free(check->project);
    arena_release(&check->sharing.arena);
    progress_clear();

    results_settle(&check->results);
    totals_settle(&check->results.totals, &check->results.atlas, selection.is_subset ? &selection.paths : NULL);
    check->baselines.coverage.is_partial |= selection.is_subset || options->saves_summaries;
    baselines_apply(&check->baselines);
}

/* Fixing takes several rounds, since a fix can reveal another finding, and overlapping fixes wait for each other. */
static void fix_until_settled(struct check_run *check, struct fixing *fixing) {
    for (unsigned round = 0; round < MOST_FIX_ROUNDS; round++) {
        if (!fixing_write(fixing, &check->results)) return;
        atlas_release(&check->results.atlas);
        check_files(check, fixing, check->results);
    }
    say(TONE_NOTE, "stopped after %d rounds of fixes: another run may fix more", MOST_FIX_ROUNDS);
}

static void mention_fixes(const struct fixing *fixing) {
    say(TONE_NOTE, "%s %zu finding%s by editing %zu file%s",
        fixing->options->fixes == FIXES_WRITTEN ? "fixed" : "would fix", fixing->fixed_findings,
        plural(fixing->fixed_findings), fixing->edited_files, plural(fixing->edited_files));
}

enum exit_status command_check(struct arena *arena, const struct options *options) {
    if (!database_option_is_usable(options) || !baseline_option_is_usable(arena, options) ||
        !summaries_option_is_usable(arena, options))
        return EXIT_TROUBLE;
    struct check_run check;
    struct fixing fixing = {arena, .options = options};
    check_files(&check, &fixing, (struct results){0});
    if (options->fixes == FIXES_WRITTEN) fix_until_settled(&check, &fixing);

    mention_guesses(&check);
    mention_omissions(&check.headers);
    summaries_mention(&check.results, options);
    mention_stand_ins(&check.results, options);
    baselines_mention_unneeded(&check.baselines);
    if (options->fixes == FIXES_AS_DIFF)
        fixing_print_diff(&fixing, &check.results);
    else
        print_results(&check.results, options->format);
    if (options->fixes) mention_fixes(&fixing);
    enum exit_status status = status_of(&check.results, options->fail_on);
    if (check.results.checked_files) totals_mention(&check.results.totals);
    if (check.paths.count > 0 || status == EXIT_CLEAN) say_summary(&check.results, status);
    atlas_release(&check.results.atlas);
    return status;
}
