#include "server/lsp/flag_fix.h"

#include "server/project/settings.h"
#include "server/project/settings_edit.h"
#include "support/file.h"
#include "support/path.h"
#include "support/uri.h"

#include <errno.h>

struct settings_file {
    const char *path, *uri;
    const struct document *document; /* NULL unless it is open */
    struct text text;
    bool is_new;
};

/* Returns false if the settings file exists and cannot be read. */
static bool read_settings_file(struct arena *arena, const struct server *server, const struct resolution *resolution,
                               struct settings_file *file) {
    file->path = resolution->settings_path ? resolution->settings_path
                                           : path_resolve(arena, resolution->settings_folder, SETTINGS_FILE_NAME);
    file->document = document_for_file(&server->documents, real_path_of(arena, file->path));
    file->uri = file->document ? file->document->uri : uri_from_path(arena, file->path);
    int error = file->document ? 0 : file_read(arena, file->path, SETTINGS_SIZE_LIMIT, &file->text);
    file->is_new = error == ENOENT;
    file->text = file->document ? source_text(&file->document->source)
                 : error        ? (struct text){"", 0}
                                : text_without_bom(file->text);
    return !error || file->is_new;
}

static json_t *workspace_edit(const struct capabilities *can, const struct settings_file *file,
                              struct settings_edit edit) {
    struct source source = {0};
    source_replace(&source, 0, 0, file->text);
    json_t *edits =
        json_pack("[{so so}]", "range", range_json(&source, can->encoding, (struct extent){edit.begin, edit.end}),
                  "newText", json_text(edit.replacement));
    source_release(&source);
    if (!can->document_changes) return json_pack("{s{so}}", "changes", file->uri, edits);
    json_t *changes = json_array();
    if (file->is_new && can->creates_files)
        json_array_append_new(
            changes, json_pack("{ss ss s{sb}}", "kind", "create", "uri", file->uri, "options", "ignoreIfExists", true));
    json_t *version = file->document ? json_integer(file->document->version) : json_null();
    json_array_append_new(
        changes, json_pack("{s{ss so} so}", "textDocument", "uri", file->uri, "version", version, "edits", edits));
    return json_pack("{so}", "documentChanges", changes);
}

/* The path is made relative where it can be, so that the settings file serves every checkout. */
static const char *as_written_in(struct arena *arena, const char *settings_path, const char *root, const char *folder) {
    const char *start = path_parent(arena, settings_path);
    if (!path_is_inside(folder, root) && !path_is_inside(folder, start)) return folder;
    return path_relative(arena, start, folder);
}

json_t *flag_fix(const struct server *server, const struct document *document, const char *flag) {
    const struct resolution *resolution = &document->inquiry->resolution;
    struct arena arena = {0};
    struct settings_file file = {0};
    struct settings_edit edit = {0};
    if (read_settings_file(&arena, server, resolution, &file)) {
        if (starts_with(flag, "-I"))
            flag =
                arena_format(&arena, "-I%s", as_written_in(&arena, file.path, resolution->root, flag + strlen("-I")));
        edit = settings_add_flag(&arena, file.text, flag);
    }
    json_t *action = NULL;
    if (edit.replacement)
        action =
            json_pack("{so ss so}", "title", json_text(arena_format(&arena, "Add %s to " SETTINGS_FILE_NAME, flag)),
                      "kind", "quickfix", "edit", workspace_edit(&server->client.can, &file, edit));
    /* The settings file counts only once it is saved, so the action saves it too. */
    if (action && server->client.can_save)
        json_object_set_new(
            action, "command",
            json_pack("{ss ss s[s]}", "title", "Save", "command", "xspaced.save", "arguments", file.uri));
    arena_release(&arena);
    return action;
}
