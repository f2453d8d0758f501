/* Findings in headers, and everything outside an open file that can change its report. */
#include "tests/harness/editing.h"

#include <stdio.h>
#include <unistd.h>

#define WRONG_CALL "host-call-in-device-code"

static const char host_seed[] = "int seed() { return 4; }\n", device_seed[] = "__device__ int seed() { return 4; }\n";
static const char calls_seed[] = "#include \"seed.cuh\"\n__global__ void k() { seed(); }\n";
static const char faulty_header[] = "int seed() { return 4; } __device__ inline int draw() { return seed(); }\n";
static const char calls_draw[] = "#include \"draw.cuh\"\n__global__ void k() { draw(); }\n";
static const char call_in_source[] = "1:22 " WRONG_CALL, call_in_header[] = "0:63 " WRONG_CALL;
static const struct edit_range start_of_file = {0, 0, 0, 0};

static void open_saved(struct session *session, const char *name, const char *text) {
    session_write(session, name, text);
    editor_open(session, name, text);
}

static void a_headers_finding_shows_once_while_any_file_reports_it(void **state) {
    struct session *session = *state;
    session_write(session, "draw.cuh", arena_format(&session->arena, "\xEF\xBB\xBF%s", faulty_header));
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_draw);
    json_t *lead = json_array_get(editor_checked(session, "a.cu"), 0);
    assert_true(starts_with(json_string_value(json_at(lead, "message")), "in draw.cuh: "));
    assert_json(session, json_at(json_array_get(json_at(lead, "relatedInformation"), 0), "location.uri"), "'%s'",
                session_uri(session, "draw.cuh"));
    open_saved(session, "b.cu", calls_draw);
    editor_checked(session, "b.cu");
    assert_string_equal(summary_of(session, editor_shown(session, "draw.cuh")), call_in_header);
    editor_close(session, "a.cu");
    session_drain(session);
    assert_string_equal(summary_of(session, editor_shown(session, "draw.cuh")), call_in_header);
    editor_replace_all(session, "b.cu", 2, "");
    assert_checked(session, "b.cu", "");
    assert_string_equal(summary_of(session, editor_shown(session, "draw.cuh")), "");
    session_stop(session);
}

static void an_open_header_merges_its_own_findings_with_its_includers(void **state) {
    struct session *session = *state;
    session_write(session, "draw.cuh", faulty_header);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_draw);
    editor_open(session, "draw.cuh", faulty_header);
    editor_checked(session, "a.cu");
    assert_checked(session, "draw.cuh", call_in_header);
    editor_edit(session, "draw.cuh", 2, start_of_file, "\n");
    assert_checked(session, "draw.cuh", "1:63 " WRONG_CALL);
    editor_checked(session, "a.cu");
    assert_checked(session, "draw.cuh", "1:63 " WRONG_CALL);
    editor_close(session, "draw.cuh");
    editor_checked(session, "a.cu");
    assert_string_equal(summary_of(session, editor_shown(session, "draw.cuh")), call_in_header);
    session_stop(session);
}

static void unsaved_text_counts_until_the_header_is_closed(void **state) {
    struct session *session = *state;
    session_write(session, "real/seed.cuh", host_seed);
    assert_int_equal(symlink("real/seed.cuh", session_path(session, "seed.cuh")), 0);
    assert_int_equal(symlink("real/seed.cuh", session_path(session, "alias.cuh")), 0);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_seed);
    assert_checked(session, "a.cu", call_in_source);
    editor_open(session, "alias.cuh", host_seed);
    editor_edit(session, "alias.cuh", 2, start_of_file, "__device__ ");
    assert_checked(session, "a.cu", "");
    editor_close(session, "alias.cuh");
    assert_checked(session, "a.cu", call_in_source);
    session_stop(session);
}

static void a_header_keeps_the_editors_spelling_of_a_linked_folder(void **state) {
    struct session *session = *state;
    session_write(session, "real/draw.cuh", faulty_header);
    assert_int_equal(symlink("real", session_path(session, "link")), 0);
    session_start(session, usual_capabilities);
    open_saved(session, "link/a.cu", calls_draw);
    editor_checked(session, "link/a.cu");
    assert_string_equal(summary_of(session, editor_shown(session, "link/draw.cuh")), call_in_header);
    assert_null(editor_shown(session, "real/draw.cuh"));
    session_stop(session);
}

static void a_change_on_disk_is_noticed_unannounced(void **state) {
    struct session *session = *state;
    session_write(session, "seed.cuh", host_seed);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_seed);
    assert_checked(session, "a.cu", call_in_source);
    session_write(session, "seed.cuh", device_seed);
    editor_await_shown(session, "a.cu", "");
    session_write(session, "seed.new", host_seed);
    assert_int_equal(rename(session_path(session, "seed.new"), session_path(session, "seed.cuh")), 0);
    editor_await_shown(session, "a.cu", call_in_source);
    session_stop(session);
}

static void a_missing_header_is_looked_for_again_when_a_file_is_saved(void **state) {
    struct session *session = *state;
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_seed);
    assert_contains(summary_of(session, editor_checked(session, "a.cu")), "incomplete-analysis");
    session_write(session, "seed.cuh", host_seed);
    session_notify(session, "textDocument/didSave", about_document(session, "seed.cuh"));
    assert_checked(session, "a.cu", call_in_source);
    session_stop(session);
}

static void a_fix_reaches_across_files(void **state) {
    struct session *session = *state;
    session_write(session, "seed.cuh", "\xEF\xBB\xBF/* caf\xE9 */ int seed() { return 4; }\n");
    session_start(session, "{'workspace':{'workspaceEdit':{'documentChanges':true}},"
                           "'textDocument':{'codeAction':{'codeActionLiteralSupport':{}}}}");
    open_saved(session, "a.cu", "#include \"seed.cuh\"\nint seed() { return 1; }\n__global__ void k() { seed(); }\n");
    json_t *params = about_range(session, "a.cu", (struct edit_range){2, 22, 2, 26});
    json_t *action = json_array_get(session_request(session, "textDocument/codeAction", params), 0), *change = NULL;
    assert_int_equal(json_array_size(json_at(action, "edit.documentChanges")), 2);
    size_t index = 0;
    json_array_foreach (json_at(action, "edit.documentChanges"), index, change) {
        bool is_header = json_is_word(json_at(change, "textDocument.uri"), session_uri(session, "seed.cuh"));
        assert_json(session, json_at(change, "textDocument.version"), "%s", is_header ? "null" : "1");
        assert_json(session, json_at(json_array_get(json_at(change, "edits"), 0), "range.start"), "%s",
                    is_header ? "{'line':0,'character':11}" : "{'line':1,'character':0}");
    }
    session_stop(session);
}

static const char *related_summary(struct session *session, const char *name, const char *header) {
    json_t *report = session_request(session, "textDocument/diagnostic", about_document(session, name));
    json_t *related = json_object_get(json_at(report, "relatedDocuments"), session_uri(session, header));
    return summary_of(session, json_at(related, "items"));
}

static void a_client_that_pulls_gets_related_documents_and_a_refresh(void **state) {
    struct session *session = *state;
    session_write(session, "draw.cuh", faulty_header);
    session_start(session, "{'textDocument':{'diagnostic':{'relatedDocumentSupport':true}},"
                           "'workspace':{'diagnostics':{'refreshSupport':true}}}");
    open_saved(session, "a.cu", calls_draw);
    assert_string_equal(related_summary(session, "a.cu", "draw.cuh"), call_in_header);
    session_drain(session);
    size_t refreshes = json_array_size(session_seen(session, "workspace/diagnostic/refresh"));
    session_write(session, "draw.cuh", "__device__ int draw() { return 4; }\n");
    session_await_nth(session, "workspace/diagnostic/refresh", refreshes + 1);
    assert_string_equal(related_summary(session, "a.cu", "draw.cuh"), "");
    session_stop(session);
}

static void write_database(struct session *session, const char *command) {
    json_t *entries =
        session_json(session, "[{'directory':'%s','file':'a.cpp','command':'%s a.cpp'}]", session->folder, command);
    session_write(session, "build/compile_commands.json", session_dump(session, entries));
}

static void the_database_and_its_response_files_are_followed(void **state) {
    struct session *session = *state;
    session_start(session, usual_capabilities);
    open_saved(session, "a.cpp", "SPACE int seed() { return 4; }\nKERNEL void k() { seed(); }\n");
    assert_null(editor_checked(session, "a.cpp"));
    session_write(session, "flags.rsp", "-DSPACE=__host__");
    write_database(session, "nvcc -x cu -DKERNEL=__global__ --options-file flags.rsp");
    editor_await_shown(session, "a.cpp", "1:18 " WRONG_CALL);
    session_write(session, "flags.rsp", "-DSPACE=__device__");
    editor_await_shown(session, "a.cpp", "");

    assert_int_equal(remove(session_path(session, "build/compile_commands.json")), 0);
    assert_int_equal(remove(session_path(session, "build")), 0);
    write_database(session, "nvcc -x cu -DKERNEL=__global__ -DSPACE=");
    editor_await_shown(session, "a.cpp", "1:18 " WRONG_CALL);
    write_database(session, "g++");
    editor_await_shown(session, "a.cpp", "");
    assert_json(session, session_request(session, "xspaced/spaces", about_document(session, "a.cpp")), "null");
    session_stop(session);
}

static void a_mistake_in_settings_is_told_once_and_the_rest_applies(void **state) {
    struct session *session = *state;
    session_write(session, "seed.cuh", host_seed);
    session_start(session, usual_capabilities);
    open_saved(session, "a.cu", calls_seed);
    open_saved(session, "b.cu", calls_seed);
    editor_checked(session, "a.cu");
    editor_checked(session, "b.cu");
    session_write(session, ".xspaced.json", "{\n\"dialect\": 7,\n\"rules\": {\"" WRONG_CALL "\": \"off\"}}");
    editor_await_shown(session, "a.cu", "");
    editor_await_shown(session, "b.cu", "");
    json_t *messages = session_seen(session, "window/showMessage");
    assert_int_equal(json_array_size(messages), 2); /* the first is about the missing toolkit */
    assert_contains(session_dump(session, json_array_get(messages, 1)), ".xspaced.json:2: ");
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(a_headers_finding_shows_once_while_any_file_reports_it),
        session_test(an_open_header_merges_its_own_findings_with_its_includers),
        session_test(unsaved_text_counts_until_the_header_is_closed),
        session_test(a_header_keeps_the_editors_spelling_of_a_linked_folder),
        session_test(a_change_on_disk_is_noticed_unannounced),
        session_test(a_missing_header_is_looked_for_again_when_a_file_is_saved),
        session_test(a_fix_reaches_across_files),
        session_test(a_client_that_pulls_gets_related_documents_and_a_refresh),
        session_test(the_database_and_its_response_files_are_followed),
        session_test(a_mistake_in_settings_is_told_once_and_the_rest_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
