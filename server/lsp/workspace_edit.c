#include "server/lsp/workspace_edit.h"

static json_t *edits_in_file(struct places *places, const struct fix *fix, uint32_t file) {
    json_t *edits = json_array();
    array_each (edit, &fix->edits) {
        if (edit->span.file != file) continue;
        json_array_append_new(edits, json_pack("{so so}", "range", places_range(places, edit->span), "newText",
                                               json_text(edit->replacement)));
    }
    return edits;
}

static void add_file_edits(json_t *changes, const struct place *place, json_t *edits) {
    if (json_is_object(changes)) {
        json_object_set_new(changes, place->uri, edits);
        return;
    }
    json_t *version = place->document ? json_integer(place->document->version) : json_null();
    json_array_append_new(
        changes, json_pack("{s{ss so} so}", "textDocument", "uri", place->uri, "version", version, "edits", edits));
}

json_t *workspace_edit(const struct capabilities *can, struct places *places, const struct fix *fix) {
    array_each (edit, &fix->edits)
        if (!places_file(places, edit->span.file)->source) return NULL;
    json_t *changes = can->document_changes ? json_array() : json_object();
    struct map files = {0};
    array_each (edit, &fix->edits) {
        uint32_t file = edit->span.file;
        if (map_first_sight(&places->arena, &files, &file, sizeof file))
            add_file_edits(changes, places_file(places, file), edits_in_file(places, fix, file));
    }
    return json_pack("{so}", can->document_changes ? "documentChanges" : "changes", changes);
}
