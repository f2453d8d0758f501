/* `xspaced port`: what keeps a function off the GPU, as text, as JSON, or as a diff of the edits that can be made. */
#include "server/cli/commands.h"

#include "analysis/report/porting.h"
#include "analysis/sources/sources.h"
#include "protocol/json.h"
#include "server/cli/characters.h"
#include "server/cli/diff.h"
#include "server/cli/runner.h"
#include "server/cli/subject.h"
#include "server/fixing/fixable.h"
#include "server/project/readers.h"
#include "server/workers/port_job.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

struct port_output {
    struct atlas *atlas;
    const struct report *report;
    const struct porting *porting;
};

static struct location place_of(const struct port_output *output, struct span span) {
    return atlas_place(output->atlas, output->report, span);
}

static void print_port(const struct port_output *output) {
    static const enum tone tones[] = {
        [OBSTACLE_EDITED] = TONE_GOOD, [OBSTACLE_LEFT] = TONE_ERROR, [OBSTACLE_CAUTION] = TONE_WARNING};
    array_each (function, &output->porting->functions) {
        struct location place = place_of(output, function->span);
        print_label(&place, TONE_GOOD, "edit");
        paint(stdout, TONE_PLAIN, "'%s' becomes %s", function->name, function->specifiers);
        putchar('\n');
    }
    array_each (obstacle, &output->porting->obstacles) {
        struct location place = place_of(output, obstacle->span);
        bool is_edited = obstacle->outcome == OBSTACLE_EDITED;
        print_label(&place, tones[obstacle->outcome], is_edited ? "edit" : obstacle_outcome_name(obstacle->outcome));
        paint(stdout, TONE_STRONG, "%s: %s%s", obstacle->problem, is_edited ? "the edit " : "", obstacle->remedy);
        printf(" [%s]\n", obstacle->kind);
        print_excerpt(&place);
    }
}

static json_t *placed(const struct port_output *output, json_t *object, struct span span) {
    struct location place = place_of(output, span);
    return json_with_place(object, &place);
}

static void print_port_as_json(const struct port_output *output, bool is_complete) {
    const struct porting *porting = output->porting;
    json_t *functions = json_array(), *obstacles = json_array(), *edits = json_array(), *gaps = json_array();
    array_each (each, &porting->functions) {
        json_t *object = json_pack("{so so}", "name", json_text(each->name), "specifiers", json_text(each->specifiers));
        json_array_append_new(functions, placed(output, object, each->span));
    }
    array_each (each, &porting->obstacles) {
        json_t *object = json_pack("{ss ss so so}", "kind", each->kind, "outcome", obstacle_outcome_name(each->outcome),
                                   "message", json_text(each->problem), "remedy", json_text(each->remedy));
        json_array_append_new(obstacles, placed(output, object, each->span));
    }
    array_each (each, &porting->edits)
        json_array_append_new(edits,
                              placed(output, json_pack("{so}", "text", json_text(each->replacement)), each->span));
    array_each (each, &porting->gaps)
        json_array_append_new(gaps, placed(output, json_pack("{so}", "message", json_text(each->message)), each->span));
    json_t *function = placed(output, json_pack("{so}", "name", json_text(porting->name)), porting->span);
    print_json(json_pack("{si so so sb so so so so}", "version", 1, "function", function, "build",
                         json_text(output->report->build), "complete", is_complete, "functions", functions, "obstacles",
                         obstacles, "edits", edits, "gaps", gaps));
}

/* Returns false, after saying so, if a file has changed so much since its analysis that an edit does not fit. */
static bool print_port_as_diff(const struct port_output *output, const struct options *options) {
    struct arena *arena = output->atlas->arena;
    edited_files files = {0};
    array_each (path, &output->report->files) {
        struct edited_file *file = arena_new(arena, struct edited_file);
        array_each (edit, &output->porting->edits)
            if (edit->span.file == (uint32_t)(path - output->report->files.items))
                splices_add(arena, &file->splices,
                            (struct splice){edit->span.begin, edit->span.end, edit->replacement});
        if (!file->splices.count) continue;
        file->real_path = disk_real_or_same(arena, *path);
        if (file_read(arena, *path, LARGEST_SOURCE_FILE, &file->text) ||
            array_last(&file->splices)->end > file->text.length) {
            say(TONE_ERROR, "'%s' has changed since it was analysed", atlas_path(output->atlas, *path));
            return false;
        }
        array_push(arena, &files, file);
    }
    struct landmarks landmarks = {output->report->files.items[SUBJECT_FILE], &(string_list){0},
                                  .directory = options->directory};
    print_diffs(arena, &files, options->directory, root_for_fixes(arena, landmarks));
    return true;
}

static void say_at(const struct port_output *output, enum tone tone, struct span span, const char *message) {
    struct location place = place_of(output, span);
    say(tone, "%s:%u:%u: %s", place.path, place.begin.line, place.begin.column, message);
}

static void say_what_is_left(const struct port_output *output) {
    array_each (obstacle, &output->porting->obstacles)
        if (obstacle->outcome != OBSTACLE_EDITED)
            say_at(output, TONE_NOTE, obstacle->span,
                   arena_format(output->atlas->arena, "%s: %s: %s", obstacle_outcome_name(obstacle->outcome),
                                obstacle->problem, obstacle->remedy));
}

static void sum_up(const struct port_output *output, const struct options *options, bool is_complete) {
    const struct porting *porting = output->porting;
    struct port_tally tally = porting_tally(porting);
    size_t count = tally.edited + tally.left;
    if (count)
        say(TONE_PLAIN, "%zu obstacle%s keep%s '%s' off the GPU: the edits remove %zu, and leave %zu", count,
            plural(count), count == 1 ? "s" : "", porting->name, tally.edited, tally.left);
    else if (is_complete)
        say(TONE_PLAIN, "nothing%s keeps '%s' off the GPU", tally.marked ? " but specifiers" : "", porting->name);
    if (porting->edits.count && !options->fixes)
        say(TONE_NOTE, "to make the edits, add --diff and pipe the output to 'git apply'");
}

static enum exit_status show_port(struct results *results, const struct options *options, const struct report *report) {
    struct port_output output = {&results->atlas, report, report->porting};
    results_add_report(results, report);
    mention_stand_ins(results, options);
    mention_gaps(results);
    if (!output.porting) return EXIT_TROUBLE;
    if (!output.porting->name) {
        say(TONE_ERROR, "%s: %s", atlas_path(output.atlas, report->files.items[SUBJECT_FILE]), output.porting->refusal);
        array_each (each, &output.porting->overloads) say_at(&output, TONE_NOTE, each->span, each->message);
        return EXIT_TROUBLE;
    }
    bool is_complete = results_are_complete(results) && !output.porting->gaps.count;
    if (options->fixes && !print_port_as_diff(&output, options)) return EXIT_TROUBLE;
    if (options->fixes)
        say_what_is_left(&output);
    else if (options->format == FORMAT_JSON)
        print_port_as_json(&output, is_complete);
    else
        print_port(&output);
    array_each (gap, &output.porting->gaps) say_at(&output, TONE_WARNING, gap->span, gap->message);
    if (options->format != FORMAT_JSON) sum_up(&output, options, is_complete);
    struct port_tally tally = porting_tally(output.porting);
    return !is_complete ? EXIT_TROUBLE : tally.edited + tally.left ? EXIT_FINDINGS : EXIT_CLEAN;
}

/* With no database, only a GPU source gets the flags and the generated headers of the build scripts. */
static struct program_source nearest_gpu_source(struct project *project, struct arena *arena, const struct job *job) {
    const char *path = job->request.path, *nearest = job->link.other_sources.items[0].path;
    array_each (source, &job->link.other_sources)
        if (source->is_gpu_code && path_distance(path, source->path) < path_distance(path, nearest))
            nearest = source->path;
    struct resolution resolution;
    project_resolve(project, arena, nearest, &resolution);
    return (struct program_source){resolution.request.unit_path, resolution.request.command, true};
}

/* Code that is yet to be ported is often plain C++. It is judged as the project's GPU code is, or else as CUDA. */
static void read_as_gpu_code(struct project *project, struct arena *arena, struct job *job) {
    struct analysis_request *request = &job->request;
    struct program_source lender = {request->unit_path, {.origin = COMMAND_GUESSED}, true};
    const struct program_source *first = job->link.other_sources.count ? job->link.other_sources.items : NULL;
    if (first && first->is_gpu_code)
        lender = first->command.arguments.count ? *first : nearest_gpu_source(project, arena, job);
    borrow_gpu_command(arena, request, &lender);
    array_push(arena, &request->port.plain_files, request->path);
}

enum exit_status command_port(struct arena *arena, const struct options *options) {
    struct resolution resolution;
    if (!resolve_only_subject(arena, options, &resolution)) return EXIT_TROUBLE;
    struct results results = {.atlas = {.arena = arena, .root = options->directory}};
    add_resolution_problems(&results, options, &resolution);
    struct job job = {JOB_PORT, .request = resolution.request};
    job.request.port.name = options->operands.items[1];
    struct project *project = project_new(&options->project);
    job.link.other_sources = project_all_sources(project, arena, job.request.path);
    if (!resolution.is_gpu_code) {
        read_as_gpu_code(project, arena, &job);
        say(TONE_NOTE, "%s is plain C++, and is read as GPU code: a kernel can call it only once it is built so",
            atlas_path(&results.atlas, job.request.path));
    }
    project_free(project);

    struct report *report = run_one_job(&job);
    enum exit_status status = show_port(&results, options, report);
    report_free(report);
    atlas_release(&results.atlas);
    return status;
}
