#include "analysis/report/finding_codec.h"
#include "server/workers/wire.h"
#include "tests/harness/testing.h"

static struct text payload_of(const struct buffer *message, enum wire_kind kind) {
    struct wire_header header;
    memcpy(&header, message->bytes, sizeof header);
    assert_int_equal(header.kind, kind);
    assert_int_equal(header.length, message->length - sizeof header);
    return (struct text){message->bytes + sizeof header, header.length};
}

static struct report *full_report(void) {
    struct report *report = report_of_failure("/a.cu", "caf\xE9");
    struct arena *arena = &report->arena;
    struct span in_header = {report_file(report, "/b.cuh"), 3, 4};
    struct finding *finding = report->findings.items;
    finding->span = finding->origin = in_header;
    finding->advice_at = finding->builds = 2;
    finding->lead = (struct span){SUBJECT_FILE, 1, 2};
    array_push(arena, &finding->notes, (struct note){in_header, "note", AFTER_THE_FINDING});
    array_push(arena, &finding->grounds, "/macros.h");
    finding->is_reached_by_kernel = true;
    array_push(arena, &finding->fixes, (struct fix){.title = "fix"});
    array_push(arena, &finding->fixes.items->edits, (struct edit){in_header, ""});
    array_push(arena, &report->dependencies, "/b.cuh");
    array_push(arena, &report->hover_texts, "hover");
    array_push(arena, &report->hovers, (struct hover){5, 6, .function = 7});
    array_push(arena, &report->inlay_hints, (struct inlay_hint){7, SPACE_DEVICE, NULL});
    array_push(arena, &report->regions, (struct region){8, 9, "region", SPACE_KERNEL, .is_inferred = true});
    report->graph.files = report->files;
    array_push(arena, &report->graph.functions,
               (struct graph_function){UINT64_MAX - 1, "node", .span = in_header, .space = SPACE_HOST_DEVICE});
    array_push(arena, &report->graph.calls, (struct graph_call){.span = in_header, .is_wrong_side = true});
    array_push(arena, &report->targets, (struct report_target){DIALECT_CLANG, PASS_DEVICE, "gfx90a"});
    report->findings.items->targets = 1;
    report->build = "nvcc";
    report->used_stand_ins = report->is_guessed = true;
    array_push(arena, &report->sought, "/c.cuh");
    array_push(arena, &finding->missing_flags, "/include");
    return report;
}

/* Frees the report that it is given. */
static struct report *sent(struct report *report) {
    struct buffer message = {0};
    wire_write_report(&message, report);
    report_free(report);
    struct report *copy = wire_read_report(payload_of(&message, WIRE_REPORT));
    buffer_release(&message);
    return copy;
}

static void a_report_arrives_whole(void **state) {
    (void)state;
    struct report *report = sent(full_report());
    const struct finding *finding = report->findings.items;
    assert_ptr_equal(finding->rule, &rule_incomplete_analysis);
    assert_int_equal(finding->severity, SEVERITY_WARNING);
    assert_string_equal(finding->message, "caf\xE9");
    assert_string_equal(report->files.items[finding->span.file], "/b.cuh");
    assert_true(finding->lead.end == 2 && finding->origin.end == 4 && finding->advice_at == 2 && finding->builds == 2);
    assert_string_equal(finding->notes.items->message, "note");
    assert_true(finding->notes.items->position == AFTER_THE_FINDING && finding->is_reached_by_kernel);
    assert_string_equal(finding->grounds.items[0], "/macros.h");
    assert_string_equal(finding->fixes.items->edits.items->replacement, "");
    assert_string_equal(report->dependencies.items[0], "/b.cuh");
    assert_string_equal(report->hover_texts.items[report->hovers.items->text], "hover");
    assert_null(report->inlay_hints.items->reason);
    assert_true(report->regions.items->is_inferred && !report->regions.items->is_lambda);
    assert_int_equal(report->graph.functions.items->space, SPACE_HOST_DEVICE);
    assert_true(report->graph.functions.items->key == UINT64_MAX - 1 && report->hovers.items->function == 7);
    assert_true(report->graph.calls.items->is_wrong_side && report->used_stand_ins && !report->is_preliminary);
    assert_true(finding->targets == 1 && report->targets.items->pass == PASS_DEVICE);
    assert_string_equal(report->targets.items->architecture, "gfx90a");
    assert_string_equal(report->build, "nvcc");
    assert_true(report->is_guessed);
    assert_string_equal(report->sought.items[0], "/c.cuh");
    assert_string_equal(finding->missing_flags.items[0], "/include");
    report_free(report);
}

static void a_copy_of_a_finding_owes_nothing_to_its_report(void **state) {
    (void)state;
    struct report *from = sent(full_report()), *report = report_new("/a.cu");
    report_file(report, "/other.h");
    struct finding copy = copy_finding(report, from, from->findings.items);
    const struct finding *original = from->findings.items;
    assert_true(copy.message != original->message && copy.notes.items != original->notes.items);
    assert_int_equal(original->notes.items->span.file, 1);
    report_free(from);
    assert_string_equal(report->files.items[2], "/b.cuh");
    assert_true(copy.span.file == 2 && copy.origin.file == 2 && copy.lead.file == SUBJECT_FILE);
    assert_true(copy.notes.items->span.file == 2 && copy.fixes.items->edits.items->span.file == 2);
    assert_string_equal(copy.fixes.items->title, "fix");
    assert_string_equal(copy.grounds.items[0], "/macros.h");
    assert_true(copy.rule == &rule_incomplete_analysis && copy.advice_at == 2 && copy.is_reached_by_kernel);
    report_free(report);
}

static void a_job_arrives_whole(void **state) {
    (void)state;
    struct arena arena = {0};
    struct analysis_request request = {.path = "/a.cuh",
                                       .unit_path = "/a.cu",
                                       .detail = DETAIL_GRAPH,
                                       .scope = SCOPE_SKETCH,
                                       .overrides = {COMPILER_HIP, "gfx90a", .no_toolkit = true}};
    array_push(&arena, &request.command.arguments, "nvcc");
    array_push(&arena, &request.overrides.extra_flags, "-DA");
    array_push(&arena, &request.unsaved, (struct unsaved_file){"/a.cuh", TEXT("a\0b")});
    array_push(&arena, &request.rule_settings, (struct rule_setting){&rule_unused_ignore, SEVERITY_ERROR});
    struct buffer message = {0};
    wire_write_job(&message,
                   &(struct job){JOB_CHECK, request, .check = {"/saved", .saves_summary = true}, .avoids_cache = true});

    struct job job;
    assert_true(wire_read_job(&arena, payload_of(&message, WIRE_JOB), &job));
    assert_true(job.kind == JOB_CHECK && job.avoids_cache && !job.is_background);
    assert_string_equal(job.check.summaries_folder, "/saved");
    assert_true(job.check.saves_summary && !job.check.keeps_dependencies);
    struct analysis_request copy = job.request;
    assert_string_equal(copy.unit_path, "/a.cu");
    assert_null(copy.command.directory);
    assert_string_equal(copy.command.arguments.items[0], "nvcc");
    assert_string_equal(copy.overrides.extra_flags.items[0], "-DA");
    assert_string_equal(copy.overrides.architecture, "gfx90a");
    assert_int_equal(copy.unsaved.items->text.length, 3);
    assert_memory_equal(copy.unsaved.items->text.bytes, "a\0b", 4);
    assert_ptr_equal(copy.rule_settings.items->rule, &rule_unused_ignore);
    assert_true(copy.detail == DETAIL_GRAPH && copy.overrides.compiler == COMPILER_HIP);
    assert_true(copy.scope == SCOPE_SKETCH && copy.overrides.no_toolkit && !copy.show_compiler_errors);
    buffer_release(&message);
    arena_release(&arena);
}

static void a_report_of_the_wrong_length_is_refused(void **state) {
    (void)state;
    struct report *report = full_report();
    struct buffer message = {0};
    wire_write_report(&message, report);
    struct text payload = payload_of(&message, WIRE_REPORT);
    for (size_t length = 0; length <= payload.length + 1; length++)
        if (length != payload.length) assert_null(wire_read_report((struct text){payload.bytes, length}));
    buffer_release(&message);
    report_free(report);
}

static void a_value_out_of_range_is_refused(void **state) {
    (void)state;
    struct report *reports[] = {full_report(), full_report(), full_report(),
                                full_report(), full_report(), full_report()};
    reports[0]->findings.items->notes.items->span.file = 2;
    reports[1]->hovers.items->text = 1;
    reports[2]->graph.calls.items->callee = 1;
    reports[3]->findings.items->rule = &(struct rule){.name = "no-such-rule"};
    reports[4]->findings.items->message = NULL;
    reports[5]->findings.items->advice_at = 5;
    for (size_t index = 0; index < COUNT_OF(reports); index++) assert_null(sent(reports[index]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_arrives_whole),
        cmocka_unit_test(a_copy_of_a_finding_owes_nothing_to_its_report),
        cmocka_unit_test(a_job_arrives_whole),
        cmocka_unit_test(a_report_of_the_wrong_length_is_refused),
        cmocka_unit_test(a_value_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
