/* Which fixes the editor prefers, and which its "fix all" makes. */
#include "tests/harness/editing.h"

static const char capabilities[] =
    "{'textDocument':{'codeAction':{'codeActionLiteralSupport':{},'isPreferredSupport':true}},"
    "'experimental':{'xspacedAnalysed':true}}";

#define BOTH "'__host__ __device__ '"
#define SQUARE "inline float square(float v) { return v * v; }\n"
#define SQUARES "#include \"square.h\"\n__global__ void k(float *p) { *p = square(*p); }\n"

static json_t *asking_for(struct session *session, const char *kind) {
    json_t *params = about_range(session, "a.cu", (struct edit_range){0, 0, 99, 0});
    json_object_set(params, "context", session_json(session, "{'diagnostics':[],'only':['%s']}", kind));
    return params;
}

static json_t *actions_of_kind(struct session *session, const char *kind) {
    return session_request(session, "textDocument/codeAction", asking_for(session, kind));
}

static json_t *edits_in(struct session *session, const json_t *action, const char *name) {
    return json_object_get(json_at(action, "edit.changes"), session_uri(session, name));
}

static void start_on(struct session *session, const char *text) {
    session_write(session, "a.cu", "");
    session_start(session, capabilities);
    editor_open(session, "a.cu", text);
}

static void test_fix_all_makes_the_safe_fixes_of_the_unsaved_text(void **state) {
    struct session *session = *state;
    start_on(session, "float gain(float v) { return v * v; }\nfloat bias(float v) { return v + 1; }\nvoid note();\n"
                      "__host__ __device__ void both() {\n  note();\n}\n"
                      "__global__ void k(float *p) { *p = gain(*p) + bias(*p) + gain(1); }\n");
    static const char *const kinds[] = {"source", "source.fixAll", "source.fixAll.xspaced"};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        json_t *actions = actions_of_kind(session, kinds[index]);
        assert_int_equal(json_array_size(actions), 1);
        assert_json(session, json_at(json_array_get(actions, 0), "kind"), "'source.fixAll.xspaced'");
        assert_json(session, edits_in(session, json_array_get(actions, 0), "a.cu"),
                    "[{'range':{'start':{'line':0,'character':0},'end':{'line':0,'character':0}},'newText':" BOTH "},"
                    "{'range':{'start':{'line':1,'character':0},'end':{'line':1,'character':0}},'newText':" BOTH "}]");
    }
    assert_json(session, actions_of_kind(session, "source.fixAll.other"), "[]");
    session_stop(session);
}

static void test_an_unsafe_fix_is_offered_and_never_preferred(void **state) {
    struct session *session = *state;
    start_on(session, "void note() { throw 1; }\n__host__ __device__ void both() {\n  note();\n}\n");
    json_t *guard = json_array_get(actions_of_kind(session, "quickfix"), 1);
    assert_true(ends_with(json_string_value(json_at(guard, "title")), "so that the device skips its work"));
    assert_null(json_at(guard, "isPreferred"));
    assert_json(session, actions_of_kind(session, "source.fixAll"), "[]");
    session_stop(session);
}

static void test_specifiers_in_a_header_are_safe_until_plain_cpp_includes_it(void **state) {
    struct session *session = *state;
    session_write(session, "square.h", SQUARE);
    start_on(session, SQUARES);
    assert_true(json_is_true(json_at(json_array_get(actions_of_kind(session, "quickfix"), 0), "isPreferred")));
    json_t *edits = edits_in(session, json_array_get(actions_of_kind(session, "source.fixAll"), 0), "square.h");
    assert_json(session, json_at(json_array_get(edits, 0), "newText"), BOTH);

    session_write(session, "main.cpp", "#include \"square.h\"\n");
    json_t *fix = json_array_get(actions_of_kind(session, "quickfix"), 0);
    assert_true(ends_with(json_string_value(json_at(fix, "title")), "which may break the plain C++ of 'main.cpp'"));
    assert_null(json_at(fix, "isPreferred"));
    assert_json(session, actions_of_kind(session, "source.fixAll"), "[]");
    session_stop(session);
}

static void test_fix_all_drops_a_fix_that_harms_another_file_and_says_so(void **state) {
    struct session *session = *state;
    session_write(session, "size.h", "template <class T> int size(T v) { return v.size(); }\n");
    session_write(session, "b.cu", "#include \"size.h\"\nstruct B { int size(); };\nint n() { return size(B{}); }\n");
    start_on(session, "#include \"size.h\"\nstruct A { __host__ __device__ int size() { return 1; } };\n"
                      "__global__ void k(int *p) { *p = size(A{}); }\n");
    assert_json(session, actions_of_kind(session, "source.fixAll"), "[]");
    assert_true(contains(session_dump(session, session_seen(session, "window/logMessage")), "'b.cu' would then get"));
    session_stop(session);
}

static void test_an_edit_a_close_or_the_end_overtakes_fix_all(void **state) {
    struct session *session = *state;
    session_write(session, "square.h", SQUARE);
    start_on(session, SQUARES);
    for (int version = 2; version < 6; version++) {
        editor_checked(session, "a.cu");
        int id = session_ask(session, "textDocument/codeAction", asking_for(session, "source.fixAll"));
        for (int trip = 2; trip < version; trip++) session_drain(session);
        editor_replace_all(session, "a.cu", version, SQUARES);
        assert_true(json_is_array(json_at(session_await_reply(session, id), "result")));
    }
    assert_int_equal(json_array_size(actions_of_kind(session, "source.fixAll")), 1);
    int id = session_ask(session, "textDocument/codeAction", asking_for(session, "source.fixAll"));
    editor_close(session, "a.cu");
    assert_true(json_is_array(json_at(session_await_reply(session, id), "result")));
    editor_open(session, "a.cu", SQUARES);
    editor_checked(session, "a.cu");
    session_ask(session, "textDocument/codeAction", asking_for(session, "source.fixAll"));
    session_drain(session);
    session_stop(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(test_fix_all_makes_the_safe_fixes_of_the_unsaved_text),
        session_test(test_an_unsafe_fix_is_offered_and_never_preferred),
        session_test(test_specifiers_in_a_header_are_safe_until_plain_cpp_includes_it),
        session_test(test_fix_all_drops_a_fix_that_harms_another_file_and_says_so),
        session_test(test_an_edit_a_close_or_the_end_overtakes_fix_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
