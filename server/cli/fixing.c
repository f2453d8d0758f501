#include "server/cli/fixing.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/cli/diff.h"
#include "server/cli/replacing.h"
#include "server/cli/runner.h"
#include "server/fixing/vetting.h"
#include "server/project/database.h"
#include "server/workers/wire.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"
#include "support/stamp.h"

#include <uv.h>

enum { FILE_CLOCK_TICK_MS = 20 };

/* The findings of one repository that was asked about. */
struct asked_root {
    const char *path;
    fixable_list fixables;
};

/* What one round would write. */
struct plan {
    struct arena arena;
    struct fixing *fixing;
    struct results *results;
    ARRAY(struct asked_root) roots;
    edited_files files;
    size_t fixed_findings, postponed_findings;
};

void fixing_begin_round(struct fixing *fixing) {
    /* Files that the last round wrote must have a time before this round's start. */
    uv_sleep(FILE_CLOCK_TICK_MS);
    fixing->round_began = stamp_clock();
}

static void note_fingerprint(struct fixing *fixing, const char *real_path, struct stamp stamp) {
    uint64_t fingerprint = stamp_fingerprint(stamp);
    map_put_string(fixing->arena, &fixing->fingerprints, real_path,
                   arena_copy(fixing->arena, &fingerprint, sizeof fingerprint));
}

void fixing_expect(struct fixing *fixing, struct analysis_request *request) {
    request->wants_fixes = !is_about_library(request, fixing->options->directory);
    map_put_string(fixing->arena, &fixing->jobs, request->path,
                   wire_copy_job(fixing->arena, (struct job){.request = *request}));
    const char *real_path = disk_real_path(fixing->arena, request->path);
    if (real_path) note_fingerprint(fixing, real_path, stamp_take(real_path));
}

/* A fingerprint is preferred, since a file's time tells only if the file system shares this machine's clock. */
static bool has_changed(const struct fixing *fixing, const char *real_path, struct stamp stamp) {
    const uint64_t *known = map_get_string(&fixing->fingerprints, real_path);
    return known ? *known != stamp_fingerprint(stamp) : stamp_changed_lately(stamp, fixing->round_began);
}

static void refuse(struct plan *plan, const char *real_path, const char *cause) {
    struct fixing *fixing = plan->fixing;
    map_put_string(fixing->arena, &fixing->refused, real_path, arena_string(fixing->arena, cause));
    results_add_problem(plan->results, SEVERITY_ERROR, real_path, 0, "not fixed: %s", cause);
}

static const char *why_barred(void *context, const char *real_path) {
    struct plan *plan = context;
    struct fixing *fixing = plan->fixing;
    const char *cause = map_get_string(&fixing->refused, real_path);
    if (cause) return cause;
    /* The text has just been read, so this stamp vouches for it. */
    struct stamp stamp = stamp_take(real_path);
    if (has_changed(fixing, real_path, stamp))
        cause = "it has changed since it was analysed";
    else if (fixing->options->fixes == FIXES_WRITTEN)
        cause = why_unwritable(real_path);
    if (cause)
        refuse(plan, real_path, cause);
    else
        note_fingerprint(fixing, real_path, stamp);
    return cause;
}

static void add_root(struct plan *plan, const char *operand) {
    const char *directory = plan->fixing->options->directory;
    const char *path = disk_resolve(&plan->arena, directory, operand);
    /* `root_for_fixes` takes a file, and any name in the folder leads to the folder's repository. */
    if (file_is_directory(path)) path = path_resolve(&plan->arena, path, DATABASE_FILE_NAME);
    const char *root =
        root_for_fixes(&plan->arena, (struct landmarks){path, &(string_list){0}, .directory = directory});
    array_each (known, &plan->roots)
        if (equals(known->path, root)) return;
    array_push(&plan->arena, &plan->roots, (struct asked_root){.path = root});
}

/* Picks the outermost root that holds the finding, so that two vettings never edit one file. */
static struct asked_root *root_around(const struct plan *plan, const struct fixable *fixable) {
    struct asked_root *outermost = NULL;
    array_each (root, &plan->roots)
        if (is_inside_root(root->path, fixable->real_path) &&
            (!outermost || path_is_inside(outermost->path, root->path)))
            outermost = root;
    return outermost;
}

static void list_other_sources(struct plan *plan, struct project *project, const char *path) {
    struct job *job = map_get_string(&plan->fixing->jobs, path);
    if (!job->request.wants_summary || job->link.other_sources.count) return;
    struct resolution resolution;
    project_resolve(project, &plan->arena, path, &resolution);
    job->link.other_sources = project_other_sources(project, &plan->arena, &resolution);
}

/* For a file that no database lists, the command after `--` tells whether it is GPU code. */
static bool is_built_for_gpu(struct plan *plan, const char *path) {
    const struct job *job = map_get_string(&plan->fixing->jobs, path);
    if (!job) return false;
    struct invocation invocation;
    invocation_read(&plan->arena, &job->request.command, &invocation);
    return invocation_builds_gpu_code(&invocation, path);
}

/* Asks the project which compilations read the files to be edited, and which sources link with the checked ones. */
static struct readers consult_project(struct plan *plan, const fixable_list *fixables) {
    string_list files = files_of_safe_fixes(&plan->arena, fixables);
    if (!files.count) return (struct readers){0};
    struct project *project = project_new(&plan->fixing->options->project);
    struct readers readers = project_readers(project, &plan->arena, fixables->items[0]->job->request.path, &files);
    array_each (fixable, fixables) list_other_sources(plan, project, (*fixable)->job->request.path);
    project_free(project);
    array_each (reader, &readers.list)
        reader->is_gpu_code |= !reader->command.arguments.count && is_built_for_gpu(plan, reader->path);
    return readers;
}

static void vet(struct plan *plan, const struct asked_root *root) {
    struct vetting_input input = {
        root->fixables, consult_project(plan, &root->fixables),
        root->path,     plan->fixing->checks_whole_database && results_are_complete(plan->results),
        why_barred,     plan};
    struct vetting *vetting = vetting_new(&plan->arena, input);
    struct runner *runner = runner_new(plan->fixing->options->jobs);
    for (needed_analyses needed; (needed = vetting_next(vetting)).count; runner_wait(runner))
        array_each (analysis, &needed) runner_submit(runner, &analysis->job, keep_report, (void *)analysis->report);
    runner_finish(runner);
    edited_files files = vetting_result(vetting);
    array_each (file, &files) array_push(&plan->arena, &plan->files, *file);
    vetting_release(vetting);
    array_each (fixable, &root->fixables) {
        plan->fixed_findings += (*fixable)->made != NULL;
        plan->postponed_findings += (*fixable)->is_postponed;
    }
}

static void make_plan(struct plan *plan) {
    const string_list *operands = &plan->fixing->options->operands;
    if (!operands->count) add_root(plan, ".");
    array_each (operand, operands) add_root(plan, *operand);
    array_each (finding, &plan->results->findings) {
        struct fixable *fixable = finding->fixable;
        if (!fixable || fixable->why_left) continue;
        fixable->job = map_get_string(&plan->fixing->jobs, finding->subject);
        struct asked_root *root = root_around(plan, fixable);
        if (root)
            array_push(&plan->arena, &root->fixables, fixable);
        else
            fixable->why_left = "it is outside the repository that was asked about: name its file or folder to fix it";
    }
    array_each (root, &plan->roots)
        if (root->fixables.count) vet(plan, root);
}

/* Several findings often have one fix, and then the first speaks for them all. */
static void say_why_left(struct plan *plan) {
    struct map said = {0};
    array_each (finding, &plan->results->findings) {
        const char *cause = finding->fixable ? finding->fixable->why_left : NULL;
        if (!cause) continue;
        const char *key = arena_format(&plan->arena, "%s %s", finding->place.path, cause);
        if (map_first_sight(&plan->arena, &said, key, strlen(key)))
            results_add_problem(plan->results, SEVERITY_INFORMATION, finding->place.path, finding->place.begin.line,
                                "not fixed: %s", cause);
    }
}

/* A file that fails is refused from then on, and the next round makes the fixes that do not need it. */
static void write_plan(struct plan *plan) {
    struct fixing *fixing = plan->fixing;
    new_contents_list contents = {0};
    array_each (item, &plan->files) {
        const struct edited_file *file = *item;
        const uint64_t *fingerprint = map_get_string(&fixing->fingerprints, file->real_path);
        array_push(&plan->arena, &contents,
                   (struct new_contents){file->real_path, spliced_text(&plan->arena, file->text, &file->splices),
                                         *fingerprint, file->text, .must_keep_owner = true});
    }
    const char *culprit = NULL, *cause = replace_files(&contents, &culprit);
    if (cause) {
        refuse(plan, culprit, cause);
        /* The files that were put back have new stamps, so the next round must go by their times. */
        fixing->fingerprints = (struct map){0};
        return;
    }
    array_each (file, &contents) {
        note_fingerprint(fixing, file->path, stamp_take(file->path));
        fixing->edited_files += map_first_sight(fixing->arena, &fixing->edited, file->path, strlen(file->path));
    }
    fixing->fixed_findings += plan->fixed_findings;
}

bool fixing_write(struct fixing *fixing, struct results *results) {
    struct plan plan = {.fixing = fixing, .results = results};
    make_plan(&plan);
    bool has_edits = plan.files.count > 0;
    if (has_edits)
        write_plan(&plan);
    else
        say_why_left(&plan);
    arena_release(&plan.arena);
    return has_edits;
}

void fixing_print_diff(struct fixing *fixing, struct results *results) {
    struct plan plan = {.fixing = fixing, .results = results};
    make_plan(&plan);
    say_why_left(&plan);
    if (plan.roots.count) print_diffs(&plan.arena, &plan.files, fixing->options->directory, plan.roots.items[0].path);
    fixing->fixed_findings = plan.fixed_findings;
    fixing->edited_files = plan.files.count;
    if (plan.postponed_findings)
        say(TONE_NOTE, "fixes that overlap these are left for another run: %zu", plan.postponed_findings);
    arena_release(&plan.arena);
}
