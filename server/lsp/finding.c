#include "server/lsp/finding.h"

#include "server/lsp/explain.h"
#include "support/path.h"

struct diagnostic {
    struct span span;
    struct buffer message;
    json_t *related; /* NULL for a client that cannot show them */
};

static void add_note(struct diagnostic *diagnostic, struct places *places, struct note note) {
    if (!places_file(places, note.span.file)->source) note.span = diagnostic->span;
    json_t *range = places_range(places, note.span);
    if (diagnostic->related) {
        json_array_append_new(diagnostic->related,
                              json_pack("{s{ss so} so}", "location", "uri", places_file(places, note.span.file)->uri,
                                        "range", range, "message", json_text(note.message)));
        return;
    }
    buffer_format(&diagnostic->message, "\n%s:%lld: %s", path_name(places->report->files.items[note.span.file]),
                  json_integer_value(json_at(range, "start.line")) + 1, note.message);
    json_decref(range);
}

static json_t *diagnostic_at(struct server *server, struct places *places, const struct finding *finding,
                             struct span span) {
    const struct capabilities *can = &server->client.can;
    struct diagnostic diagnostic = {.span = span, .related = can->related_information ? json_array() : NULL};
    bool is_elsewhere = span.file != finding->span.file;
    if (is_elsewhere)
        buffer_format(&diagnostic.message, "in %s: ", path_name(places->report->files.items[finding->span.file]));
    buffer_add_string(&diagnostic.message, finding->message);
    if (is_elsewhere) add_note(&diagnostic, places, (struct note){finding->span, .message = "the fault is here"});
    array_each (note, &finding->notes) add_note(&diagnostic, places, *note);

    json_t *result =
        json_pack("{so si ss ss so}", "range", places_range(places, span), "severity", finding->severity, "code",
                  finding->rule->name, "source", "xspaced", "message", json_text(buffer_string(&diagnostic.message)));
    if (json_array_size(diagnostic.related) > 0) json_object_set(result, "relatedInformation", diagnostic.related);
    const char *page = can->code_description ? explain_page_uri(server, finding->rule) : NULL;
    if (page) json_object_set_new(result, "codeDescription", json_pack("{ss}", "href", page));
    json_decref(diagnostic.related);
    buffer_release(&diagnostic.message);
    return result;
}

json_t *finding_at_fault(struct server *server, struct places *places, const struct finding *finding) {
    return diagnostic_at(server, places, finding, finding->span);
}

json_t *finding_in_subject(struct server *server, struct places *places, const struct finding *finding) {
    struct span span = finding->span.file == SUBJECT_FILE ? finding->span : finding->lead;
    return diagnostic_at(server, places, finding, span.file == SUBJECT_FILE ? span : (struct span){SUBJECT_FILE, 0, 0});
}
