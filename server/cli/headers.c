#include "server/cli/headers.h"

#include "analysis/diagnostics/policy/ignore_comments.h"
#include "analysis/sources/includes/directives.h"
#include "analysis/sources/ownership.h"
#include "analysis/sources/sources.h"
#include "support/file.h"
#include "support/stamp.h"

static uint64_t identity_of(struct headers *headers, const char *path) {
    void **slot = map_slot(headers->arena, &headers->identities, path, strlen(path));
    if (!*slot) *slot = arena_copy(headers->arena, &(uint64_t){stamp_take(path).identity}, sizeof(uint64_t));
    return *(const uint64_t *)*slot;
}

static bool is_new(struct headers *headers, struct map *identities, const char *path) {
    uint64_t identity = identity_of(headers, path);
    return map_first_sight(headers->arena, identities, &identity, sizeof identity);
}

string_list headers_expand(struct headers *headers, struct project *project, const string_list *paths) {
    struct arena *arena = headers->arena;
    string_list expanded = {0}, includers = {0};
    struct map taken = {0};
    array_each (path, paths) {
        struct arena scratch = {0};
        struct header_uses uses = project_header_uses(project, &scratch, *path);
        if (uses.sources.count) {
            array_push(arena, &headers->list, (struct named_header){*path, .identity = identity_of(headers, *path)});
            array_each (included, &uses.included) is_new(headers, &headers->files, *included);
            string_list_add_copies(arena, &includers, &uses.sources);
        } else {
            is_new(headers, &taken, *path);
            array_push(arena, &expanded, *path);
        }
        arena_release(&scratch);
    }
    array_each (source, &includers) {
        if (!is_new(headers, &taken, *source)) continue;
        map_put_string(arena, &headers->is_stand_in, *source, headers);
        array_push(arena, &expanded, *source);
    }
    return expanded;
}

bool headers_use_source(const struct headers *headers, const char *path) {
    return map_get_string(&headers->is_stand_in, path) != NULL;
}

void headers_count_reader(struct headers *headers, const struct report *report) {
    if (!headers->list.count) return;
    struct arena scratch = {0};
    struct map read = {0};
    array_each (path, &report->dependencies)
        map_first_sight(&scratch, &read, &(uint64_t){identity_of(headers, *path)}, sizeof(uint64_t));
    array_each (header, &headers->list)
        header->reader_count += map_get(&read, &header->identity, sizeof header->identity) != NULL;
    arena_release(&scratch);
}

static bool is_header_file(struct headers *headers, const char *path) {
    return map_get(&headers->files, &(uint64_t){identity_of(headers, path)}, sizeof(uint64_t)) != NULL;
}

static bool reads_header(struct headers *headers, const struct report *report) {
    array_each (path, &report->dependencies)
        if (is_header_file(headers, *path)) return true;
    return false;
}

static bool concerns_header(struct headers *headers, const struct report *report, const struct finding *finding) {
    /* Whatever went unchecked in the source may have been a use of the header, unless a sound parse never came to it.
     */
    bool is_sound = !report->parse_errors && finding->span.end;
    if ((finding->rule->marks_gap && (!is_sound || reads_header(headers, report))) ||
        is_header_file(headers, report->files.items[finding->span.file]))
        return true;
    array_each (note, &finding->notes)
        if (is_header_file(headers, report->files.items[note->span.file])) return true;
    array_each (path, &finding->grounds)
        if (is_header_file(headers, *path)) return true;
    return false;
}

void headers_filter(struct headers *headers, struct report *report) {
    if (!headers_use_source(headers, report->files.items[SUBJECT_FILE])) return;
    size_t kept = 0;
    array_each (finding, &report->findings) {
        if (concerns_header(headers, report, finding))
            report->findings.items[kept++] = *finding;
        else
            headers->omitted_findings += finding->severity <= SEVERITY_WARNING;
    }
    report->findings.count = kept;
}

/* Returns whether the header's includers take it for a library's, in which case they move or drop its findings. */
static bool is_library_header(const struct analysis_request *request) {
    struct analysis_request of_source = *request;
    of_source.path = request->unit_path;
    return !is_users_file_for(&of_source, request->path);
}

static bool has_ignore_comments(const char *path) {
    struct arena scratch = {0};
    struct text text;
    bool has = !file_read(&scratch, path, LARGEST_SOURCE_FILE, &text) && may_have_ignore_comments(text);
    arena_release(&scratch);
    return has;
}

/* Only a file's own report tells that a conditional hides all of its GPU code. */
static bool may_hide_its_code(const struct analysis_request *request) {
    struct arena scratch = {0};
    struct text text = {"", 0};
    if (request->command.origin != COMMAND_OWN) file_read(&scratch, request->path, LARGEST_SOURCE_FILE, &text);
    bool may_hide = has_only_conditional_code(scan_directives(&scratch, text));
    arena_release(&scratch);
    return may_hide;
}

bool header_needs_own_report(const struct named_header *header, const struct analysis_request *request) {
    /* Only a file's own report names its unused ignore comments, and that report speaks for just one source. */
    return !header->reader_count || is_library_header(request) || may_hide_its_code(request) ||
           (header->reader_count == 1 && has_ignore_comments(header->path));
}
