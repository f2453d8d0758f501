#include "server/fixing/units.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/report/merging.h"
#include "analysis/sources/sources.h"
#include "server/workers/wire.h"
#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"

/* A rule that the user has switched off or toned down still tells that a fix does harm. */
static struct analysis_request strict_request(struct arena *arena, const struct job *like) {
    struct analysis_request request = like->request;
    request.rule_settings = (__typeof__(request.rule_settings)){0};
    array_each (setting, &like->request.rule_settings)
        if (setting->rule->severity == SEVERITY_OFF) array_push(arena, &request.rule_settings, *setting);
    request.detail = DETAIL_FINDINGS;
    request.wants_summary = like->link.other_sources.count > 0;
    request.wants_fixes = false;
    return request;
}

static bool is_same_command(const struct compile_command *one, const struct compile_command *other) {
    return string_lists_equal(&one->arguments, &other->arguments) && equals(one->directory, other->directory);
}

static bool covers(const struct analysis_request *request, const struct reader *reader) {
    if (!equals(request->path, request->unit_path) || !is_same_file(request->path, reader->path)) return false;
    if (!reader->command.arguments.count || is_same_command(&request->command, &reader->command)) return true;
    array_each (build, &request->other_builds)
        if (is_same_command(&build->command, &reader->command)) return true;
    return false;
}

/* A source with no entry borrows the flags of the file that is being fixed, with which it shares a header. */
static struct analysis_request request_for_reader(const struct analysis_request *like, const struct reader *reader) {
    struct analysis_request request = *like;
    request.path = request.unit_path = reader->path;
    request.build_name = NULL;
    request.wants_summary = false;
    request.other_builds.count = request.shared_directives = 0;
    if (reader->command.arguments.count)
        request.command = reader->command;
    else if (request.command.origin == COMMAND_OWN)
        request.command.origin = COMMAND_BORROWED;
    if (!reader->is_gpu_code) request.overrides.compiler = COMPILER_PLAIN_CPP;
    return request;
}

static void add_file(struct arena *arena, struct compilation *unit, const char *real_path) {
    if (!string_list_has(&unit->files, real_path)) array_push(arena, &unit->files, real_path);
}

static void add_reader(struct arena *arena, unit_list *units, size_t origin_count, const struct reader *reader) {
    struct compilation *unit = NULL;
    const struct compilation *like = units->items[0];
    for (size_t index = 0; index < origin_count && !unit; index++) {
        if (covers(&units->items[index]->request, reader)) unit = units->items[index];
        if (reader->files.count && string_list_has(&units->items[index]->files, reader->files.items[0]))
            like = units->items[index];
    }
    if (!unit) {
        unit = arena_new(arena, struct compilation);
        unit->request = request_for_reader(&like->request, reader);
        array_push(arena, units, unit);
    }
    unit->may_read_anything |= reader->has_computed_include;
    array_each (file, &reader->files) add_file(arena, unit, *file);
}

unit_list units_of(struct arena *arena, const fixable_list *fixables, const struct readers *readers) {
    unit_list units = {0};
    struct map by_job = {0};
    array_each (item, fixables) {
        const struct fixable *fixable = *item;
        struct compilation **unit =
            (struct compilation **)map_slot(arena, &by_job, (const void *)&fixable->job, sizeof(void *));
        if (!*unit) {
            *unit = arena_new(arena, struct compilation);
            **unit = (struct compilation){strict_request(arena, fixable->job), .origin = fixable->job};
            array_push(arena, &units, *unit);
        }
        array_each (fix, &fixable->fixes)
            array_each (edit, &fix->edits) add_file(arena, *unit, edit->real_path);
    }
    size_t origin_count = units.count;
    if (origin_count)
        array_each (reader, &readers->list) add_reader(arena, &units, origin_count, reader);
    return units;
}

static bool unit_reads(const struct compilation *unit, const char *real_path) {
    if (string_list_has(&unit->files, real_path)) return true;
    return unit->may_read_anything && !path_is_source(real_path);
}

bool unit_is_affected_by(const struct compilation *unit, const struct offered_fix *fix) {
    array_each (edit, &fix->edits)
        if (unit_reads(unit, edit->real_path)) return true;
    return false;
}

static struct analysis_request request_with_edits(struct arena *arena, const struct compilation *unit,
                                                  const edited_files *files) {
    struct analysis_request request = unit->request;
    request.unsaved = (unsaved_file_list){0};
    array_each (unsaved, &unit->request.unsaved) array_push(arena, &request.unsaved, *unsaved);
    array_each (item, files) {
        const struct edited_file *file = *item;
        /* A unit that is linked needs the new text of the other sources too. */
        if (!unit_reads(unit, file->real_path) && !unit->after.report) continue;
        struct text text = spliced_text(arena, file->text, &file->splices);
        array_each (unsaved, &request.unsaved)
            if (is_same_file(unsaved->path, file->real_path)) unsaved->text = text;
        /* The parser may come to the file by any of these names. */
        const char *names[] = {file->path, file->real_path, request.path};
        for (size_t index = 0; index < COUNT_OF(names); index++) {
            const struct unsaved_file *known = request_unsaved_file(&request, names[index]);
            if (is_same_file(names[index], file->real_path) && !(known && equals(known->path, names[index])))
                array_push(arena, &request.unsaved, (struct unsaved_file){names[index], text});
        }
    }
    return request;
}

static bool is_harm(const struct finding *finding, bool removes_comments) {
    if (finding->rule->needs_all_analyses) return false;
    return removes_comments || finding->severity <= SEVERITY_WARNING || finding->rule->marks_gap;
}

/* Most trials end with no finding at all, and then it does not matter what there was before. */
static bool needs_comparison(const struct compilation *unit) {
    array_each (finding, &unit->after.report->findings)
        if (is_harm(finding, true)) return true;
    return unit->after.report->parse_errors > 0;
}

/* Only with separate compilation can new device code come to need what another file must define. */
static bool needs_link(const struct outcome *outcome) {
    return !outcome->is_linked && outcome->report->summary.is_whole && outcome->report->summary.is_relocatable;
}

static uint64_t key_of_finding(const struct rule *rule, const char *real_path, size_t offset) {
    return hash_string(hash_number((uintptr_t)rule, offset), real_path);
}

/* Returns NULL if the file has no edits that the unit sees. */
static const splice_list *splices_of(const struct compilation *unit, const edited_files *files, const char *path) {
    array_each (file, files)
        if (unit_reads(unit, (*file)->real_path) && is_same_file(path, (*file)->real_path)) return &(*file)->splices;
    return NULL;
}

static void place_findings(const struct compilation *unit, const edited_files *files, struct outcome *outcome) {
    struct report *report = outcome->report;
    outcome->keys = arena_alloc(&report->arena, report->findings.count * sizeof *outcome->keys);
    struct splice_cursor cursor = {0};
    const char *path = NULL, *real_path = NULL;
    array_each (finding, &report->findings) {
        if (!path || path != report->files.items[finding->span.file]) {
            path = report->files.items[finding->span.file];
            real_path = disk_real_or_same(&report->arena, path);
            cursor = (struct splice_cursor){.splices = splices_of(unit, files, path)};
        }
        uint64_t key = key_of_finding(finding->rule, real_path, offset_before_splices(&cursor, finding->span.begin));
        outcome->keys[finding - report->findings.items] = key;
        struct finding **gravest = (struct finding **)map_slot(&report->arena, &outcome->gravest, &key, sizeof key);
        if (!*gravest || finding->severity < (*gravest)->severity) *gravest = finding;
    }
}

/* `files` has the edits that the outcome was analysed with. */
static bool is_settled(const struct compilation *unit, const edited_files *files, struct outcome *outcome) {
    if (outcome->link) {
        report_merge(outcome->report, outcome->link, FOUND_BY_LINKING);
        report_free(outcome->link);
        *outcome = (struct outcome){outcome->report, .is_linked = true};
    }
    if (!outcome->report || (unit->request.wants_summary && needs_link(outcome))) return false;
    if (!outcome->keys) place_findings(unit, files, outcome);
    return true;
}

static struct needed_analysis next_step(struct arena *arena, const struct compilation *unit, struct outcome *outcome,
                                        struct analysis_request request) {
    if (!outcome->report) return (struct needed_analysis){{JOB_CHECK, .request = request}, &outcome->report};
    struct link_parameters link = {wire_summary_of(arena, outcome->report), unit->origin->link.other_sources};
    return (struct needed_analysis){{JOB_LINK, request, .link = link}, &outcome->link};
}

void ask_about_unit(struct arena *arena, struct compilation *unit, const edited_files *files, needed_analyses *needed) {
    if (!is_settled(unit, files, &unit->after))
        array_push(arena, needed, next_step(arena, unit, &unit->after, request_with_edits(arena, unit, files)));
    else if (needs_comparison(unit) && !is_settled(unit, &(edited_files){0}, &unit->before))
        array_push(arena, needed, next_step(arena, unit, &unit->before, unit->request));
}

void outcome_release(struct outcome *outcome) {
    report_free(outcome->report);
    report_free(outcome->link);
    *outcome = (struct outcome){0};
}

static bool is_new(const struct compilation *unit, const struct finding *finding) {
    uint64_t key = unit->after.keys[finding - unit->after.report->findings.items];
    const struct finding *old = map_get(&unit->before.gravest, &key, sizeof key);
    return !old || old->severity > finding->severity;
}

const char *harm_to(struct arena *arena, const struct compilation *unit, bool removes_comments) {
    if (!needs_comparison(unit)) return NULL;
    const char *name = path_name(unit->request.unit_path);
    array_each (finding, &unit->after.report->findings)
        if (is_harm(finding, removes_comments) && is_new(unit, finding))
            return arena_format(arena, "'%s' would then get a new '%s' finding: %s", name, finding->rule->name,
                                finding->message);
    if (unit->after.report->parse_errors <= unit->before.report->parse_errors) return NULL;
    return arena_format(arena, "'%s' would then no longer compile", name);
}

bool is_fully_analysed(const struct compilation *unit) {
    return unit->after.report->build && !unit->after.report->parse_errors && report_is_sound(unit->after.report);
}

bool errors_may_hide_findings(const struct compilation *unit) {
    const struct analysis_request *request = &unit->request;
    bool may_use_clang = request->also || request->other_builds.count;
    array_each (target, &unit->after.report->targets) may_use_clang |= target->dialect != DIALECT_NVCC;
    array_each (finding, &unit->after.report->findings)
        if (may_use_clang && finding->severity == SEVERITY_ERROR) return true;
    return false;
}

bool has_finding(const struct compilation *unit, const struct fixable *fixable) {
    uint64_t key = key_of_finding(fixable->rule, fixable->real_path, fixable->offset);
    return map_get(&unit->after.gravest, &key, sizeof key) != NULL;
}
