/* Quick fixes, "fix all" and ports. They come only from reports that match every text as it is now. */
#include "analysis/compilers/toolchain/invocation.h"
#include "server/lsp/finding.h"
#include "server/lsp/fix_inquiry.h"
#include "server/lsp/flag_fix.h"
#include "server/lsp/port.h"
#include "server/lsp/workspace_edit.h"
#include "support/path.h"

/* This is a finding that the request is about. Its reporter is the document itself, or another that includes it. */
struct asked_finding {
    const struct document *reporter;
    const struct finding *finding;
    bool is_lead; /* the document only leads to it */
    const struct fixable *fixable;
};
typedef ARRAY(struct asked_finding) asked_findings;

/* The answer as it is being built. */
struct offers {
    struct arena *arena;
    json_t *actions;
    struct map edits; /* those of the actions, as JSON text */
};

/* Several findings often have the same fix, which is offered only once. */
static bool is_new_edit(struct offers *offers, const json_t *edit) {
    char *text = edit ? json_dumps(edit, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
    bool is_new = !text || map_first_sight(offers->arena, &offers->edits, text, strlen(text));
    free(text);
    return is_new;
}

static void add_fixes(const struct capabilities *can, struct offers *offers, struct places *places,
                      const struct asked_finding *asked, const struct readers *readers, json_t *diagnostic) {
    bool has_preferred = false;
    array_each (fix, &asked->finding->fixes) {
        const struct reader *plain =
            plain_reader_broken_by(readers, &asked->fixable->fixes.items[fix - asked->finding->fixes.items]);
        bool is_preferred =
            !has_preferred && !plain && (fix->safety == FIX_SAFE || fix->safety == FIX_SAFE_IN_GPU_CODE);
        has_preferred |= is_preferred;
        const char *title = plain ? arena_format(&places->arena, "%s, which may break the plain C++ of '%s'",
                                                 fix->title, path_name(plain->path))
                                  : fix->title;
        json_t *edit = workspace_edit(can, places, fix);
        if (edit && is_new_edit(offers, edit)) {
            json_t *action = json_pack("{so ss s[O] sO}", "title", json_text(title), "kind", "quickfix", "diagnostics",
                                       diagnostic, "edit", edit);
            if (is_preferred && can->preferred_actions) json_object_set_new(action, "isPreferred", json_true());
            json_array_append_new(offers->actions, action);
        }
        json_decref(edit);
    }
}

static void add_flag_fixes(const struct server *server, struct offers *offers, const struct document *reporter,
                           const struct finding *finding, json_t *diagnostic) {
    array_each (flag, &finding->missing_flags) {
        json_t *action = flag_fix(server, reporter, *flag);
        if (action && is_new_edit(offers, json_object_get(action, "edit"))) {
            json_object_set_new(action, "diagnostics", json_pack("[O]", diagnostic));
            if (finding->missing_flags.count == 1 && server->client.can.preferred_actions)
                json_object_set_new(action, "isPreferred", json_true());
            json_array_append(offers->actions, action);
        }
        json_decref(action);
    }
}

/* Returns the set of the extents of the diagnostics that the request lists. */
static struct map listed_extents(struct arena *arena, const struct server *server, const struct query *query) {
    struct map extents = {0};
    const json_t *listed = json_at(query->params, "context.diagnostics");
    for (size_t index = 0; index < json_array_size(listed); index++) {
        struct extent extent;
        const json_t *range = json_object_get(json_array_get(listed, index), "range");
        if (read_range(&query->document->source, server->client.can.encoding, range, &extent))
            map_first_sight(arena, &extents, &extent, sizeof extent);
    }
    return extents;
}

static bool is_asked_about(const struct query *query, const struct map *listed, struct span span) {
    return (span.begin <= query->extent.end && query->extent.begin <= span.end) ||
           map_get(listed, &(struct extent){span.begin, span.end}, sizeof(struct extent));
}

static void add_asked_findings(struct arena *arena, struct server *server, const struct query *query,
                               const struct map *listed, const struct document *reporter, asked_findings *asked) {
    struct places places = places_of(server, reporter, reporter->shown.report);
    array_each (finding, &reporter->shown.report->findings) {
        bool is_lead = reporter == query->document && finding->span.file != SUBJECT_FILE;
        if (finding->fixes.count + finding->missing_flags.count == 0 ||
            !is_asked_about(query, listed, is_lead ? finding->lead : finding->span))
            continue;
        if (!is_lead && places_file(&places, finding->span.file)->document != query->document) continue;
        array_push(
            arena, asked,
            (struct asked_finding){reporter, finding, is_lead, fixable_of(arena, reporter->shown.report, finding)});
    }
    places_release(&places);
}

static asked_findings findings_asked_about(struct arena *arena, struct server *server, const struct query *query) {
    const struct document *document = query->document;
    asked_findings asked = {0};
    struct map listed = listed_extents(arena, server, query);
    if (document->shown.report) add_asked_findings(arena, server, query, &listed, document, &asked);
    documents_each (other, &server->documents)
        if (other != document && other->state >= DOCUMENT_CHECKED &&
            inputs_have(&other->report_inputs, document->real_path))
            add_asked_findings(arena, server, query, &listed, other, &asked);
    return asked;
}

/* Returns the files whose includers decide whether a quick fix is safe. A fix that edits only a GPU source has none, so
 * no search of the project holds it up. */
static string_list files_in_doubt(struct arena *arena, const asked_findings *asked) {
    string_list files = {0};
    array_each (each, asked)
        array_each (fix, &each->fixable->fixes)
            array_each (edit, &fix->edits)
                if (fix->safety == FIX_SAFE_IN_GPU_CODE && !path_is_gpu_source(edit->real_path))
                    array_push(arena, &files, edit->real_path);
    return files;
}

static void add_quick_fixes(struct server *server, struct offers *offers, const struct asked_finding *asked,
                            const struct readers *readers) {
    struct places places = places_of(server, asked->reporter, asked->reporter->shown.report);
    json_t *diagnostic = (asked->is_lead ? finding_in_subject : finding_at_fault)(server, &places, asked->finding);
    add_fixes(&server->client.can, offers, &places, asked, readers, diagnostic);
    add_flag_fixes(server, offers, asked->reporter, asked->finding, diagnostic);
    json_decref(diagnostic);
    places_release(&places);
}

static void add_fix_all(struct server *server, json_t *actions, const struct document *document,
                        const edited_files *files) {
    /* This report has no findings, and serves only to number the files. */
    struct report *report = report_new(document->path);
    struct fix fix = {0};
    array_each (file, files)
        array_each (splice, &(*file)->splices) {
            struct span span = {report_file(report, (*file)->path), (uint32_t)splice->begin, (uint32_t)splice->end};
            array_push(&report->arena, &fix.edits, (struct edit){span, splice->replacement});
        }
    struct places places = places_of(server, document, report);
    json_t *edit = workspace_edit(&server->client.can, &places, &fix);
    if (edit)
        json_array_append_new(actions, json_pack("{ss ss so}", "title", "Make all of xspaced's safe fixes", "kind",
                                                 FIX_ALL_KIND, "edit", edit));
    places_release(&places);
    report_free(report);
}

static json_t *answer_code_actions(struct server *server, const struct query *query) {
    const json_t *only = json_at(query->params, "context.only");
    bool wants_quick_fixes = json_array_size(only) == 0 || json_has_word(only, "quickfix") || json_has_word(only, "");
    /* "Fix all" costs analyses, so it is offered only when the client asks for it by its kind. */
    bool wants_fix_all =
        json_has_word(only, "source") || json_has_word(only, "source.fixAll") || json_has_word(only, FIX_ALL_KIND);
    if (!query->document || !server->client.can.code_action_literals) return json_array();
    if (!document_is_settled(query->document)) return query->is_urgent ? json_array() : NULL;

    struct arena scratch = {0};
    asked_findings asked = wants_quick_fixes ? findings_asked_about(&scratch, server, query) : (asked_findings){0};
    string_list files = files_in_doubt(&scratch, &asked);
    const struct fix_answer *answer = fix_inquiry_answer(server, query, &files, wants_fix_all);
    json_t *actions = json_array();
    if (answer) {
        struct offers offers = {&scratch, .actions = actions};
        array_each (each, &asked) add_quick_fixes(server, &offers, each, &answer->readers);
        if (answer->all_fixed.count) add_fix_all(server, actions, query->document, &answer->all_fixed);
    }
    arena_release(&scratch);
    if ((add_port_actions(server, query, actions) && answer) || query->is_urgent) return actions;
    json_decref(actions);
    return NULL;
}

static void end_code_actions(struct server *server, const struct query *query) {
    fix_inquiry_abandon(server, query);
    port_abandon(server, query);
}

const struct query_type code_action_query = {
    .answer = answer_code_actions, .about = ABOUT_RANGE, .on_end = end_code_actions, .checks_disk = true};
