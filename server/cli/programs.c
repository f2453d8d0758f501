#include "server/cli/programs.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/link/gathering.h"
#include "analysis/diagnostics/policy/policy.h"
#include "analysis/report/merging.h"
#include "server/cli/subject.h"
#include "server/project/build_target.h"
#include "server/project/sharing.h"

/* A file that is checked, and belongs to at least one target. */
struct linked_file {
    const char *path;
    const char *entry_path;
    struct report *report;
    bool has_gap; /* in any of its links */
};

struct member {
    struct linked_file *file;
    bool has_own_summary; /* its report is for the flags that this target gives it */
};

struct linked_program {
    struct programs *programs;
    struct unit_target target;
    ARRAY(struct member) members;
    program_sources sources;
    struct gathering gathering;
    ARRAY(struct report *) summaries; /* the reports that were made for this link alone */
};

static struct linked_program *program_of(struct programs *programs, const struct unit_target *target) {
    struct arena *arena = &programs->arena;
    void **slot = map_slot(arena, &programs->by_target, target->path, strlen(target->path));
    if (*slot) return *slot;
    struct linked_program *program = *slot = arena_new(arena, struct linked_program);
    program->programs = programs;
    program->target.path = arena_string(arena, target->path);
    program->target.database_path = arena_string(arena, target->database_path);
    program->gathering.sources = &program->sources;
    array_push(arena, &programs->list, program);
    return program;
}

static bool is_summarized_with(const struct analysis_request *request, const struct compile_command *command) {
    return request->wants_summary &&
           command_flags_hash(&request->command, request->path) == command_flags_hash(command, request->path);
}

void programs_expect(struct programs *programs, const struct resolution *resolution) {
    const struct analysis_request *request = &resolution->request;
    /* A header has no summary of its own: that of its source stands for it. */
    if (!resolution->targets.count || !equals(request->path, request->unit_path)) return;
    struct arena *arena = &programs->arena;
    struct linked_file *file = arena_new(arena, struct linked_file);
    file->path = arena_string(arena, request->path);
    file->entry_path = arena_string(arena, listed_unit_path(resolution));
    array_push(arena, &programs->files, file);
    map_put_string(arena, &programs->by_path, file->path, file);
    array_each (target, &resolution->targets) {
        struct linked_program *program = program_of(programs, target);
        array_push(arena, &program->members, (struct member){file, is_summarized_with(request, &target->command)});
    }
}

static void finish_report(struct programs *programs, struct report *report) {
    headers_filter(programs->headers, report);
    results_add_findings(programs->results, report);
    report_free(report);
}

void programs_take(struct programs *programs, struct report *report) {
    struct linked_file *file = map_get_string(&programs->by_path, report->files.items[SUBJECT_FILE]);
    if (file)
        file->report = report;
    else
        finish_report(programs, report);
}

/* Returns NULL if the summary is whole, or if the file takes no part in a link, as when it is compiled to PTX. */
static const char *why_summary_is_lacking(const struct report *report) {
    if (report->summary.is_whole) return NULL;
    const struct finding *gap = report_first_gap(report);
    if (gap) return gap->message;
    return report->parse_errors ? "it has C++ errors" : NULL;
}

static void take_summary(struct linked_program *program, struct report *report, enum unit_role role) {
    array_push(&program->gathering.arena, &program->summaries, report);
    gathering_add(&program->gathering, report, role);
}

static void take_subject(void *program, struct report *report) { take_summary(program, report, UNIT_SUBJECT); }

static void take_support(void *program, struct report *report) { take_summary(program, report, UNIT_SUPPORT); }

static struct analysis_request summary_request(const struct linked_program *program, struct arena *arena,
                                               const struct program_source *source) {
    struct programs *programs = program->programs;
    struct resolution resolution = {.request = *program->gathering.search.request};
    if (source->is_gpu_code) subject_resolve(programs->project, arena, programs->options, source->path, &resolution);
    /* A stored report is found only by exactly the request that checking the file would make. */
    if (source->is_gpu_code && is_summarized_with(&resolution.request, &source->command)) return resolution.request;
    return request_for_summary(&resolution.request, source);
}

static void ask_for_summaries(struct linked_program *program, struct runner *runner, const program_sources *sources,
                              report_taker *take) {
    struct arena scratch = {0};
    struct sharing sharing = {0};
    ARRAY(struct analysis_request) requests = {0};
    array_each (source, sources) {
        array_push(&scratch, &requests, summary_request(program, &scratch, source));
        if (source->is_gpu_code) sharing_add(&sharing, array_last(&requests));
    }
    array_each (request, &requests) {
        request->shared_directives = sharing_of(&sharing, request->path);
        struct job job = {JOB_CHECK, *request, .check.summaries_folder = program->programs->options->summaries_folder};
        runner_submit(runner, &job, take, program);
    }
    arena_release(&sharing.arena);
    arena_release(&scratch);
}

/* Adds the source to `lacking` if the member's own report has no summary for this target. */
static void add_member(struct linked_program *program, struct member member, program_sources *lacking) {
    gathering_leave_out(&program->gathering, member.file->entry_path);
    if (member.has_own_summary) {
        gathering_add(&program->gathering, member.file->report, UNIT_SUBJECT);
        return;
    }
    array_each (source, &program->sources)
        if (equals(source->path, member.file->entry_path))
            array_push(&program->gathering.arena, lacking,
                       (struct program_source){member.file->path, source->command, true});
}

static void gather(struct linked_program *program, struct runner *runner) {
    program_sources lacking = {0};
    array_each (member, &program->members) add_member(program, *member, &lacking);
    ask_for_summaries(program, runner, &lacking, take_subject);
    runner_wait(runner);
    for (program_sources next; (next = gathering_next(&program->gathering)).count; runner_wait(runner))
        ask_for_summaries(program, runner, &next, take_support);
}

/* Reports a source that the link needs and that failed. A file that is itself checked reports its own failure. */
static void report_gap(const struct linked_program *program, const struct link_unit *unit) {
    const char *cause = why_summary_is_lacking(unit->report);
    if (!cause || unit->is_subject) return;
    results_add_problem(program->programs->results, SEVERITY_ERROR, unit->report->files.items[SUBJECT_FILE], 0,
                        "'%s' is not fully linked, since it needs this file, which cannot be analysed: %s",
                        build_target_name(&program->programs->arena, program->target.path), cause);
}

static void merge_link(const struct programs *programs, struct linked_file *file, struct report *linked) {
    struct arena scratch = {0};
    struct resolution resolution;
    subject_resolve(programs->project, &scratch, programs->options, file->path, &resolution);
    report_apply_policy(linked, &resolution.request);
    report_merge(file->report, linked, FOUND_BY_LINKING);
    arena_release(&scratch);
}

static void link_target(struct linked_program *program, struct runner *runner) {
    struct programs *programs = program->programs;
    struct gathering *gathering = &program->gathering;
    program->sources = project_program_sources(programs->project, &gathering->arena, &program->target);
    struct resolution first;
    subject_resolve(programs->project, &gathering->arena, programs->options, program->members.items[0].file->path,
                    &first);
    array_each (source, &program->sources)
        if (equals(source->path, program->members.items[0].file->entry_path)) first.request.command = source->command;
    gathering->search.request = &first.request;
    if (program->sources.count > 1) gather(program, runner);
    gathering_link(gathering);
    array_each (unit, &gathering->units) {
        report_gap(program, unit);
        if (!unit->is_subject) continue;
        struct linked_file *file = map_get_string(&programs->by_path, unit->report->files.items[SUBJECT_FILE]);
        file->has_gap |= gathering->has_gaps;
        if (unit->linked && unit->linked->findings.count) merge_link(programs, file, unit->linked);
    }
    array_each (report, &program->summaries) report_free(*report);
    gathering_release(gathering);
}

void programs_link(struct programs *programs, struct runner *runner) {
    runner_wait(runner);
    bool is_put_off = programs->options->saves_summaries;
    if (!is_put_off)
        array_each (program, &programs->list) link_target(*program, runner);
    array_each (file, &programs->files) {
        if (is_put_off || (*file)->has_gap)
            array_retain(finding, &(*file)->report->findings, !finding->rule->needs_all_analyses);
        finish_report(programs, (*file)->report);
    }
    arena_release(&programs->arena);
}
