#include "server/lsp/requests.h"

static void add_unsaved(struct arena *arena, struct analysis_request *request, const char *path,
                        const struct document *document) {
    array_push(arena, &request->unsaved, (struct unsaved_file){path, source_text(&document->source)});
}

/* Another open file goes under each name by which the parser may come to it. */
static void add_open_files(struct arena *arena, struct analysis_request *request, const struct documents *documents,
                           const struct document *subject) {
    add_unsaved(arena, request, request->path, subject);
    documents_each (other, documents) {
        if (!other->is_file || equals(other->real_path, subject->real_path)) continue;
        if (document_for_file(documents, other->real_path) != other) continue;
        add_unsaved(arena, request, other->path, other);
        if (!equals(other->real_path, other->path)) add_unsaved(arena, request, other->real_path, other);
        array_each (input, &subject->report_inputs.files) {
            bool is_new_name = !equals(input->path, other->path) && !equals(input->path, other->real_path);
            if (is_new_name && equals(input->real_path, other->real_path))
                add_unsaved(arena, request, input->path, other);
        }
    }
}

struct analysis_request request_for_document(struct arena *arena, const struct documents *documents,
                                             const struct document *document) {
    struct analysis_request request = document->inquiry->resolution.request;
    request.detail = DETAIL_EDITOR;
    add_open_files(arena, &request, documents, document);
    return request;
}
