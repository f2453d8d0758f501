#include "server/cli/programs.h"

#include "analysis/link/gathering.h"
#include "analysis/policy/policy.h"
#include "analysis/report/merging.h"
#include "server/cli/subject.h"

struct linked_program {
    const char *first_path;
    program_sources sources;
    struct gathering gathering;
};

void programs_expect(struct programs *programs, const struct resolution *resolution) {
    const struct analysis_request *request = &resolution->request;
    /* A header's summary is its source's. */
    if (!resolution->build_target || !equals(request->path, request->unit_path)) return;
    struct arena *arena = &programs->arena;
    struct linked_program *program = map_get_string(&programs->by_target, resolution->build_target);
    if (!program) {
        map_put_string(arena, &programs->by_target, resolution->build_target,
                       program = arena_new(arena, struct linked_program));
        program->first_path = arena_string(arena, request->path);
        program->gathering.sources = &program->sources;
        array_push(arena, &programs->list, program);
    }
    map_put_string(arena, &programs->by_checked_path, request->path, program);
    gathering_leave_out(&program->gathering, resolution->entry_path);
}

bool programs_keep(struct programs *programs, struct report *report) {
    struct linked_program *program = map_get_string(&programs->by_checked_path, report->files.items[SUBJECT_FILE]);
    if (program) gathering_add(&program->gathering, report, UNIT_SUBJECT);
    return program != NULL;
}

static void take_summary(void *gathering, struct report *report) { gathering_add(gathering, report, UNIT_SUPPORT); }

static void ask_for_summary(struct programs *programs, struct runner *runner, const struct analysis_request *like,
                            const struct program_source *source, struct gathering *gathering) {
    struct arena scratch = {0};
    struct resolution resolution = {.request = request_for_summary(like, source)};
    /* The very request that checking it would make is the key of its stored report. */
    if (source->is_gpu_code) subject_resolve(programs->project, &scratch, programs->options, source->path, &resolution);
    resolution.request.wants_only_stored = source->is_gpu_code;
    runner_submit(runner, &resolution.request, take_summary, gathering);
    arena_release(&scratch);
}

static void gather(struct programs *programs, struct runner *runner, struct linked_program *program) {
    struct arena *arena = &program->gathering.arena;
    struct resolution resolution;
    subject_resolve(programs->project, arena, programs->options, program->first_path, &resolution);
    program->sources = project_program_sources(programs->project, arena, &resolution);
    for (program_sources next; (next = gathering_next(&program->gathering)).count; runner_wait(runner))
        array_each (source, &next) ask_for_summary(programs, runner, &resolution.request, source, &program->gathering);
}

static void add_findings(const struct programs *programs, const struct link_unit *unit) {
    struct report *report = (struct report *)unit->report;
    if (unit->linked && unit->linked->findings.count) {
        struct arena scratch = {0};
        struct resolution resolution;
        subject_resolve(programs->project, &scratch, programs->options, report->files.items[SUBJECT_FILE], &resolution);
        report_apply_policy(unit->linked, &resolution.request);
        report_merge(report, unit->linked, FOUND_BY_LINKING);
        arena_release(&scratch);
    }
    programs->add_findings(programs->context, report);
}

void programs_link(struct programs *programs, struct runner *runner) {
    runner_wait(runner);
    array_each (item, &programs->list) {
        struct gathering *gathering = &(*item)->gathering;
        gather(programs, runner, *item);
        gathering_link(gathering);
        array_each (unit, &gathering->units)
            if (unit->is_subject) add_findings(programs, unit);
        array_each (unit, &gathering->units) report_free((struct report *)unit->report);
        gathering_release(gathering);
    }
    arena_release(&programs->arena);
}
