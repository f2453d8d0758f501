#include "server/lsp/indexed_problems.h"

#include "server/lsp/diagnostics.h"
#include "server/lsp/finding.h"

/* Returns the findings of the entry that count in an open or a closed file, or NULL. */
static const struct report *findings_for(const struct index_entry *entry, bool is_open) {
    if (entry->file->document) return NULL;
    if (!is_open) return entry->shows_problems && !entry->source->hides_problems ? entry->saved : NULL;
    return entry->current;
}

/* A fault in a header also shows in a closed source whose own code has a part in it, but not in one that merely
 * includes the header, of which there may be hundreds. */
static bool involves_source(const struct finding *finding) {
    array_each (note, &finding->notes)
        if (note->span.file == SUBJECT_FILE) return true;
    return false;
}

static void add_findings(struct server *server, struct places *places, const struct indexed_file *file,
                         struct map *seen, json_t *items) {
    const struct report *report = places->report;
    array_each (finding, &report->findings) {
        if (finding->severity == SEVERITY_OFF && !file->document) continue;
        bool is_at_fault = report->files.items[finding->span.file] == file->real_path;
        bool is_at_lead = report->files.items[SUBJECT_FILE] == file->real_path && involves_source(finding);
        const uint64_t key[] = {(uintptr_t)finding->rule, (uintptr_t)report->files.items[finding->span.file],
                                finding->span.begin};
        if (!(is_at_fault || is_at_lead) || json_array_size(items) == MOST_DIAGNOSTICS ||
            !map_first_sight(&places->arena, seen, key, sizeof key))
            continue;
        json_array_append_new(items, (is_at_fault ? finding_at_fault : finding_in_subject)(server, places, finding));
    }
}

json_t *indexed_problems_in(struct server *server, const char *real_path) {
    const struct index *index = &server->index;
    const struct indexed_file *file = map_get_string(&index->files, real_path);
    json_t *items = json_array();
    if (!file || !(file->shown_problems || file->is_unshown)) return items;
    struct places places = places_of(server, NULL, NULL);
    struct map seen = {0};
    for (size_t next = 0; next < index->entry_count; next++) {
        places.report = findings_for(index->entries[next], file->document != NULL);
        if (places.report) add_findings(server, &places, file, &seen, items);
    }
    places_release(&places);
    return items;
}

string_list indexed_problem_files(const struct server *server, struct arena *arena) {
    string_list paths = {0};
    array_each (file, &server->index.all_files)
        if ((*file)->has_had_problems) array_push(arena, &paths, (*file)->real_path);
    return paths;
}

void indexed_problems_show(struct server *server) {
    struct index *index = &server->index;
    bool must_refresh = false;
    array_each (each, &index->unshown_files) {
        struct indexed_file *file = *each;
        json_t *items = indexed_problems_in(server, file->real_path);
        uint64_t hash = json_array_size(items) ? diagnostics_hash(items) : 0;
        json_decref(items);
        file->is_unshown = false;
        if (hash == file->shown_problems) continue;
        file->shown_problems = hash;
        file->has_had_problems = true;
        diagnostics_update_file(server, file->real_path);
        must_refresh = true;
    }
    index->unshown_files.count = 0;
    if (must_refresh) diagnostics_request_refresh(server);
}
