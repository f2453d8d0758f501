#include "protocol/capabilities.h"

static bool is_set(const json_t *value, const char *path) { return json_is_true(json_at(value, path)); }

/* Returns whether `word` is listed before `other`. A client lists its choices best first. */
static bool prefers(const json_t *choices, const char *word, const char *other) {
    for (size_t index = 0; index < json_array_size(choices); index++) {
        if (json_is_word(json_array_get(choices, index), word)) return true;
        if (json_is_word(json_array_get(choices, index), other)) return false;
    }
    return false;
}

static bool diagnostics_may_have(const json_t *value, const char *feature) {
    return is_set(json_at(value, "textDocument.publishDiagnostics"), feature) ||
           is_set(json_at(value, "textDocument.diagnostic"), feature);
}

struct capabilities capabilities_read(const json_t *value) {
    bool utf8 = prefers(json_at(value, "general.positionEncodings"), "utf-8", "utf-16");
    return (struct capabilities){
        .encoding = utf8 ? ENCODING_UTF8 : ENCODING_UTF16,
        .markdown_hover = prefers(json_at(value, "textDocument.hover.contentFormat"), "markdown", "plaintext"),
        .related_information = diagnostics_may_have(value, "relatedInformation"),
        .code_description = diagnostics_may_have(value, "codeDescriptionSupport"),
        .pulls_diagnostics = json_is_object(json_at(value, "textDocument.diagnostic")),
        .related_documents = is_set(value, "textDocument.diagnostic.relatedDocumentSupport"),
        .diagnostic_refresh = is_set(value, "workspace.diagnostics.refreshSupport"),
        .inlay_hint_refresh = is_set(value, "workspace.inlayHint.refreshSupport"),
        .code_lens_refresh = is_set(value, "workspace.codeLens.refreshSupport"),
        .code_action_literals = json_is_object(json_at(value, "textDocument.codeAction.codeActionLiteralSupport")),
        .preferred_actions = is_set(value, "textDocument.codeAction.isPreferredSupport"),
        .document_changes = is_set(value, "workspace.workspaceEdit.documentChanges"),
        .creates_files = json_has_word(json_at(value, "workspace.workspaceEdit.resourceOperations"), "create"),
        .configuration = is_set(value, "workspace.configuration"),
        .work_done_progress = is_set(value, "window.workDoneProgress"),
    };
}
