#include "server/lsp/document.h"

#include "support/file.h"
#include "support/path.h"
#include "support/uri.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *extension_for(const char *language) {
    if (equals(language, "cuda-cpp") || equals(language, "cuda")) return ".cu";
    return equals(language, "hip") ? ".hip" : ".txt";
}

struct document *document_new(const char *uri, const char *language, const char *folder, uint64_t time) {
    struct document *document = must_calloc(sizeof *document);
    struct arena *arena = &document->arena;
    document->uri = arena_string(arena, uri);
    document->path = uri_to_path(arena, uri);
    document->is_file = document->path != NULL;
    if (!document->is_file)
        document->path =
            path_resolve(arena, folder, arena_format(arena, "untitled-%" PRIu64 "%s", time, extension_for(language)));
    document->real_path = real_path_of(arena, document->path);
    document->id = document->outdated_at = document->touched_at = time;
    return document;
}

void diagnostic_set_release(struct diagnostic_set *set) {
    json_decref(set->own);
    array_each (header, &set->headers) json_decref(header->items);
    arena_release(&set->arena);
    *set = (struct diagnostic_set){0};
}

void document_keep(struct document *document, struct result *place, struct result result) {
    struct report *old = place->report;
    *place = result;
    if (old != document->good.report && old != document->slots[FOUND_IN_FIRST_TARGET].report) report_free(old);
}

void document_forget_results(struct document *document) {
    document_keep(document, &document->shown, (struct result){0});
    document_keep(document, &document->good, (struct result){0});
    for (size_t index = 0; index < COUNT_OF(document->slots); index++)
        document_keep(document, &document->slots[index], (struct result){0});
    inputs_release(&document->report_inputs);
    document->state = DOCUMENT_OPENED;
}

void document_free(struct document *document) {
    diagnostic_set_release(&document->diagnostics);
    document_forget_results(document);
    inputs_release(&document->project_inputs);
    inputs_release(&document->link_inputs);
    inquiry_free(document->inquiry);
    history_release(&document->history);
    source_release(&document->source);
    arena_release(&document->arena);
    free(document);
}

struct document *document_find(const struct documents *documents, const char *uri) {
    documents_each (document, documents)
        if (equals(document->uri, uri)) return document;
    struct arena arena = {0};
    const char *path = uri_to_path(&arena, uri);
    struct document *found = NULL;
    documents_each (document, documents)
        if (path && document->is_file && equals(document->path, path)) found = document;
    arena_release(&arena);
    return found;
}

/* A file can be open under two names, and then the one that changed last counts. */
struct document *document_for_file(const struct documents *documents, const char *real_path) {
    struct document *found = NULL;
    documents_each (document, documents) {
        if (!document_has_usable_text(document) || !equals(document->real_path, real_path)) continue;
        if (!found || document->outdated_at > found->outdated_at) found = document;
    }
    return found;
}

bool document_has_usable_text(const struct document *document) {
    return !document->lost_because && document->source.text.length <= DOCUMENT_SIZE_LIMIT;
}

bool document_differs_from_disk(struct document *document) {
    struct stamp stamp = stamp_take(document->path);
    if (document->on_disk.is_made && stamp_holds(document->on_disk.stamp, stamp)) return document->on_disk.differs;
    struct arena arena = {0};
    struct text disk, text = source_text(&document->source);
    bool is_same = file_read(&arena, document->path, text.length, &disk) == 0 && text_equals(disk, text);
    arena_release(&arena);
    document->on_disk = (struct disk_comparison){stamp, true, !is_same};
    return !is_same;
}

bool document_is_gpu_code(const struct document *document) {
    return document->inquiry && document->inquiry->resolution.is_gpu_code;
}

const struct baseline *document_baseline(const struct document *document) {
    return document->inquiry && document->inquiry->baseline ? document->inquiry->baseline->baseline : NULL;
}

uint64_t document_program(const struct document *document) {
    return document->inquiry ? program_of_resolution(&document->inquiry->resolution) : 0;
}

bool document_is_settled(const struct document *document) {
    return !document->is_resolving && (!document_is_gpu_code(document) || document->state >= DOCUMENT_CHECKED);
}

static void add_unsaved(struct arena *arena, struct analysis_request *request, const char *path,
                        const struct document *document) {
    array_push(arena, &request->unsaved, (struct unsaved_file){path, source_text(&document->source)});
}

/* A modified file goes under each name by which the parser may come to it. */
static void add_open_files(struct arena *arena, struct analysis_request *request, const struct documents *documents,
                           const struct document *subject) {
    add_unsaved(arena, request, request->path, subject);
    documents_each (other, documents) {
        if (!other->is_file || equals(other->real_path, subject->real_path)) continue;
        if (!document_differs_from_disk(other) || document_for_file(documents, other->real_path) != other) continue;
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
