#include "tests/harness/editing.h"

#include "support/file.h"
#include "support/path.h"

static json_t *range_of(struct session *session, struct edit_range range) {
    return session_json(session, "{'start':{'line':%d,'character':%d},'end':{'line':%d,'character':%d}}", range.line,
                        range.character, range.end_line, range.end_character);
}

void editor_open(struct session *session, const char *name, const char *text) {
    const char *extension = path_extension(name), *language = equals(extension, ".hip") ? "hip" : "cuda-cpp";
    json_t *params = session_json(session, "{'textDocument':{'uri':'%s','languageId':'%s','version':1}}",
                                  session_uri(session, name), ends_with(name, "pp") ? "cpp" : language);
    json_object_set_new(json_object_get(params, "textDocument"), "text", json_string(text));
    session_notify(session, "textDocument/didOpen", params);
}

static void send_change(struct session *session, const char *name, int version, json_t *change) {
    json_t *params = json_pack("{s{ss si} s[o]}", "textDocument", "uri", session_uri(session, name), "version", version,
                               "contentChanges", change);
    session_notify(session, "textDocument/didChange", params);
    json_decref(params);
}

void editor_replace_all(struct session *session, const char *name, int version, const char *text) {
    send_change(session, name, version, json_pack("{ss}", "text", text));
}

void editor_edit(struct session *session, const char *name, int version, struct edit_range range, const char *text) {
    send_change(session, name, version, json_pack("{sO ss}", "range", range_of(session, range), "text", text));
}

void editor_close(struct session *session, const char *name) {
    session_notify(session, "textDocument/didClose", about_document(session, name));
}

void editor_open_file(struct session *session, const char *name) {
    struct text text;
    assert_int_equal(file_read(&session->arena, session_path(session, name), FRAME_BODY_LIMIT, &text), 0);
    editor_open(session, name, text.bytes);
}

void editor_save(struct session *session, const char *name, int version, const char *text) {
    editor_replace_all(session, name, version, text);
    session_write(session, name, text);
    session_notify(session, "textDocument/didSave", about_document(session, name));
}

void write_project(struct session *session, const struct source_file *files) {
    json_t *entries = session_json(session, "[]");
    for (const struct source_file *file = files; file->name; file++) {
        if (file->text) session_write(session, file->name, file->text);
        if (!ends_with(file->name, ".cu")) continue;
        json_array_append(
            entries, session_json(session, "{'directory': '%s', 'file': '%s', 'command': 'nvcc %s -c %s -o %s.p/%s.o'}",
                                  session->folder, file->name, file->flags ? file->flags : "", file->name,
                                  file->target ? file->target : "app", path_name(file->name)));
    }
    session_write(session, "compile_commands.json", session_dump(session, entries));
}

json_t *about_document(struct session *session, const char *name) {
    return session_json(session, "{'textDocument':{'uri':'%s'}}", session_uri(session, name));
}

json_t *about_position(struct session *session, const char *name, int line, int character) {
    json_t *params = about_document(session, name);
    json_object_set(params, "position", session_json(session, "{'line':%d,'character':%d}", line, character));
    return params;
}

json_t *about_range(struct session *session, const char *name, struct edit_range range) {
    json_t *params = about_document(session, name);
    json_object_set(params, "range", range_of(session, range));
    return params;
}

const char *summary_of(struct session *session, const json_t *diagnostics) {
    if (!diagnostics) return "(never published)";
    struct buffer summary = {0};
    for (size_t index = 0; index < json_array_size(diagnostics); index++) {
        const json_t *item = json_array_get(diagnostics, index);
        buffer_format(
            &summary, "%s%lld:%lld %s", index ? ", " : "", json_integer_value(json_at(item, "range.start.line")),
            json_integer_value(json_at(item, "range.start.character")), json_string_value(json_at(item, "code")));
    }
    return buffer_finish(&summary, &session->arena);
}

json_t *editor_shown(struct session *session, const char *name) {
    return json_object_get(json_object_get(session->published, session_uri(session, name)), "diagnostics");
}

json_t *editor_checked(struct session *session, const char *name) {
    session_request(session, "xspaced/spaces", about_document(session, name));
    return editor_shown(session, name);
}

void editor_await_shown(struct session *session, const char *name, const char *summary) {
    while (!equals(summary_of(session, editor_shown(session, name)), summary))
        assert_non_null(session_receive(session));
}

const char *editor_hover(struct session *session, const char *name, int line, int character) {
    json_t *hover = session_request(session, "textDocument/hover", about_position(session, name, line, character));
    struct buffer text = {0};
    if (json_is_object(hover)) buffer_add_string(&text, json_string_value(json_at(hover, "contents.value")));
    return buffer_finish(&text, &session->arena);
}

const char *editor_indexed_hover(struct session *session, const char *name, int line, int character) {
    const char *text = NULL;
    editor_checked(session, name);
    await_condition(!contains(text = editor_hover(session, name, line, character), "This is partial"));
    return text;
}

pid_t only_worker(struct session *session) {
    pid_list workers = {0};
    await_condition((workers = children_of(&session->arena, session->pid)).count == 1);
    return workers.items[0];
}
