/* The standard call hierarchy. */
#include "support/path.h"
#include "tests/harness/editing.h"

static json_t *prepare(struct session *session, const char *name, int line, int character) {
    json_t *position = about_position(session, name, line, character), *item = NULL;
    await_condition(!contains(
        session_dump(session,
                     item = json_array_get(session_request(session, "textDocument/prepareCallHierarchy", position), 0)),
        "partial"));
    return item;
}

static json_t *calls_of(struct session *session, json_t *item, const char *direction) {
    json_t *params = session_json(session, "{}");
    json_object_set(params, "item", item);
    return session_request(session, arena_format(&session->arena, "callHierarchy/%sCalls", direction), params);
}

static json_t *item_of(const json_t *calls, size_t index) {
    json_t *call = json_array_get(calls, index), *from = json_object_get(call, "from");
    return from ? from : json_object_get(call, "to");
}

/* Gives each call as `NAME FILE:LINE (DETAIL) @LINE:CHARACTER...;`. */
static const char *calls_text(struct session *session, json_t *item, const char *direction) {
    json_t *calls = calls_of(session, item, direction), *range;
    struct buffer text = {0};
    for (size_t index = 0, next; index < json_array_size(calls); index++) {
        const json_t *other = item_of(calls, index);
        buffer_format(&text, "%s %s:%lld (%s)", json_string_value(json_at(other, "name")),
                      path_name(json_string_value(json_at(other, "uri"))),
                      json_integer_value(json_at(other, "selectionRange.start.line")),
                      json_string_value(json_at(other, "detail")));
        json_array_foreach (json_at(json_array_get(calls, index), "fromRanges"), next, range)
            buffer_format(&text, " @%lld:%lld", json_integer_value(json_at(range, "start.line")),
                          json_integer_value(json_at(range, "start.character")));
        buffer_add_string(&text, "; ");
    }
    return buffer_finish(&text, &session->arena);
}

static void start_on(struct session *session, const char *name, const char *text) {
    session_start(session, "{}");
    editor_open(session, name, text);
}

static void calls_cross_files_with_their_spaces_and_launches(void **state) {
    struct session *session = *state;
    write_project(session, PROJECT(SOURCE("api.cuh", "void blur();\n__device__ inline int clip() { return 1; }\n"),
                                   SOURCE("a.cu", "\xEF\xBB\xBF#include \"api.cuh\"\n"
                                                  "__global__ void k() { /* é */ clip(); clip(); }\n"
                                                  "void blur() { k<<<1, 1>>>(); }\n"),
                                   SOURCE("b.cu", "#include \"api.cuh\"\nint main() { blur(); }\n")));
    assert_json(session, json_at(session_start(session, "{}"), "callHierarchyProvider"), "true");
    editor_open_file(session, "api.cuh");
    json_t *clip = prepare(session, "api.cuh", 1, 22);
    assert_string_equal(calls_text(session, clip, "incoming"), "k a.cu:1 (kernel) @1:30 @1:38; ");
    json_t *kernel = item_of(calls_of(session, clip, "incoming"), 0);
    assert_string_equal(calls_text(session, kernel, "incoming"), "blur a.cu:2 (host · launch) @2:14; ");
    json_t *blur = prepare(session, "api.cuh", 0, 5);
    assert_string_equal(calls_text(session, blur, "outgoing"), "k a.cu:1 (kernel · launch) @2:14; ");
    assert_string_equal(calls_text(session, blur, "incoming"), "main b.cu:1 (host) @1:13; ");
    json_t *caller = item_of(calls_of(session, blur, "incoming"), 0);
    assert_string_equal(calls_text(session, caller, "outgoing"), "blur a.cu:2 (host) @1:13; ");
    session_stop(session);
}

static void overloads_and_instantiations_are_kept_apart(void **state) {
    static const char text[] = "__device__ void leaf(int) {}\n"
                               "__device__ void leaf(float) {}\n"
                               "template <class T> __device__ void pass(T x) { leaf(x); }\n"
                               "__global__ void whole() { pass(1); }\n"
                               "__global__ void real() { pass(1.f); }\n";
    struct session *session = *state;
    session_start(session, "{}");
    for (const char *const *name = (const char *const[]){"a.cu", "a.hip", NULL}; *name; name++) {
        editor_open(session, *name, text);
        json_t *pass = item_of(calls_of(session, prepare(session, *name, 1, 16), "incoming"), 0);
        assert_json(session, json_at(pass, "detail"), "'device · <float>'");
        assert_string_equal(calls_text(session, pass, "incoming"),
                            arena_format(&session->arena, "real %s:4 (kernel) @4:25; ", *name));
        assert_string_equal(calls_text(session, prepare(session, *name, 3, 26), "outgoing"),
                            arena_format(&session->arena, "leaf %s:0 (device) @2:47; ", *name));
        assert_int_equal(json_array_size(calls_of(session, prepare(session, *name, 2, 35), "incoming")), 2);
        assert_int_equal(json_array_size(calls_of(session, prepare(session, *name, 2, 35), "outgoing")), 2);
    }
    session_stop(session);
}

static void many_instantiations_make_one_entry(void **state) {
    struct session *session = *state;
    start_on(session, "a.cu",
             "__device__ void leaf() {}\n"
             "template <int N> __device__ void step() { if constexpr (N < 6) leaf(); }\n"
             "__global__ void some() { step<1>(); step<2>(); step<3>(); step<4>(); step<5>(); }\n"
             "__global__ void other() { step<6>(); }\n");
    json_t *leaf = prepare(session, "a.cu", 0, 16);
    assert_string_equal(calls_text(session, leaf, "incoming"), "step a.cu:1 (device · 5 instantiations) @1:63; ");
    assert_string_equal(calls_text(session, item_of(calls_of(session, leaf, "incoming"), 0), "incoming"),
                        "some a.cu:2 (kernel) @2:25 @2:36 @2:47 @2:58 @2:69; ");
    session_stop(session);
}

static void virtual_calls_wrong_sides_and_recursion_are_shown(void **state) {
    struct session *session = *state;
    start_on(session, "a.cu",
             "int seed();\n"
             "struct Base { __device__ virtual int size() = 0; };\n"
             "struct Box : Base { __device__ int size() override { return seed(); } };\n"
             "__device__ int odd(Base *b);\n"
             "__device__ int even(Base *b) { return b->size() ? odd(b) : 0; }\n"
             "__device__ int odd(Base *b) { return even(b); }\n");
    json_t *size = prepare(session, "a.cu", 2, 35);
    assert_string_equal(calls_text(session, size, "incoming"), "even a.cu:4 (device · virtual call) @4:41; ");
    assert_string_equal(calls_text(session, size, "outgoing"), "seed a.cu:0 (host · wrong side) @2:60; ");
    assert_string_equal(
        calls_text(session, prepare(session, "a.cu", 4, 32), "outgoing"),
        "Base::size a.cu:1 (device · virtual call) @4:41; Box::size a.cu:2 (device · virtual call) @4:41; "
        "odd a.cu:5 (device) @4:50; ");
    session_stop(session);
}

static void an_item_outlasts_edits_and_a_strange_one_is_refused(void **state) {
    struct session *session = *state;
    start_on(session, "a.cu", "__device__ void f() {}\n__global__ void k() { f(); }\n\n");
    json_t *item = prepare(session, "a.cu", 0, 16);
    assert_null(prepare(session, "a.cu", 2, 0));
    editor_edit(session, "a.cu", 2, (struct edit_range){0}, "\n");
    assert_string_equal(calls_text(session, item, "incoming"), "k a.cu:2 (kernel) @2:22; ");
    editor_edit(session, "a.cu", 3, (struct edit_range){0}, "\n");
    assert_json(session, json_at(item_of(calls_of(session, item, "incoming"), 0), "selectionRange"),
                "{'start': {'line': 3, 'character': 16}, 'end': {'line': 3, 'character': 17}}");
    editor_replace_all(session, "a.cu", 4, "__global__ void k() {}\n");
    editor_checked(session, "a.cu");
    assert_string_equal(calls_text(session, item, "incoming"), "");
    int id = session_ask(session, "callHierarchy/incomingCalls", session_json(session, "{'item': {'name': 'f'}}"));
    assert_json(session, json_at(session_await_reply(session, id), "error.code"), "-32602");
    session_stop(session);
}

static void a_partial_answer_says_so(void **state) {
    struct session *session = *state;
    write_project(session,
                  PROJECT(SOURCE("a.cu", "void f() {}\nvoid g() { f(); }\n"), SOURCE("b.cu", "int broken = ;\n")));
    session_start(session, "{}");
    editor_open_file(session, "a.cu");
    json_t *items =
        session_request(session, "textDocument/prepareCallHierarchy", about_position(session, "a.cu", 0, 5));
    assert_contains(calls_text(session, json_array_get(items, 0), "incoming"), "g a.cu:1 (host · partial: ");
    assert_contains(session_dump(session, session_seen(session, "window/showMessage")),
                    "the list of callers is partial");
    session_stop(session);
}

int main(int count, char **arguments) {
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        session_test(calls_cross_files_with_their_spaces_and_launches),
        session_test(overloads_and_instantiations_are_kept_apart),
        session_test(many_instantiations_make_one_entry),
        session_test(virtual_calls_wrong_sides_and_recursion_are_shown),
        session_test(an_item_outlasts_edits_and_a_strange_one_is_refused),
        session_test(a_partial_answer_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
