#include "server/lsp/slots.h"

#include "analysis/report/merging.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/queries.h"
#include "server/lsp/steadying.h"

static void announce(struct server *server, struct document *document) {
    struct client *client = &server->client;
    if (client->wants_analysed)
        client_notify(client, "xspaced/analysed",
                      json_pack("{ss sI}", "uri", document->uri, "version", document->version));
    if (document->needs_refresh && client->can.inlay_hint_refresh)
        client_request(client, "workspace/inlayHint/refresh", NULL);
    if (document->needs_refresh) diagnostics_request_refresh(server);
    document->needs_refresh = false;
    if (document->shown.report->used_stand_ins && !server->has_mentioned_stand_ins) {
        server->has_mentioned_stand_ins = true;
        client_show(client, MESSAGE_INFO,
                    "no CUDA or ROCm toolkit is in use, so built-in declarations stand in for its headers; "
                    "'xspaced doctor FILE' says how to name one");
    }
}

/* Puts into that source's slot copies of the findings that the result has from it. */
static void fill_slot(struct document *document, enum finding_source source, struct result from) {
    struct report *report = NULL;
    array_each (finding, &from.report->findings) {
        if (finding->source != source) continue;
        if (!report) report = report_new(document->path);
        array_push(&report->arena, &report->findings, copy_finding(report, from.report, finding));
    }
    document_keep(document, &document->slots[source], (struct result){report, from.time});
}

/* Returns a view of the report, with the findings of the later slots carried to its text. */
static struct result with_later_slots(const struct document *document, struct result own) {
    struct result view = {report_view(own.report), own.time};
    carry_findings(&document->history, document->slots[FOUND_IN_OTHER_TARGET], view, NULL, NULL);
    carry_findings(&document->history, document->slots[FOUND_BY_LINKING], view, NULL, NULL);
    return view;
}

/* Returns whether the slot had any finding. */
static bool empty_slot(struct document *document, enum finding_source source) {
    bool had_findings = document->slots[source].report != NULL;
    document_keep(document, &document->slots[source], (struct result){0});
    document_keep(document, &document->shown, with_later_slots(document, document->slots[FOUND_IN_FIRST_TARGET]));
    return had_findings;
}

static void forget_unneeded_history(struct document *document) {
    uint64_t oldest = document->good.report ? document->good.time : document->shown.time;
    for (size_t index = 0; index < COUNT_OF(document->slots); index++)
        if (document->slots[index].report && document->slots[index].time < oldest) oldest = document->slots[index].time;
    history_forget(&document->history, oldest);
}

/* A complete report knows more than a sketch of a later text, and a failure has nothing to offer to hover. */
static bool replaces_last_report(const struct document *document, struct result result) {
    const struct report *report = result.report;
    if (report->is_preliminary) return report->hovers.count && result.time >= document->shown.time;
    return report->build || result.time >= document->outdated_at;
}

void slots_take_report(struct server *server, struct document *document, struct result result) {
    struct report *report = result.report;
    struct result *own = &document->slots[FOUND_IN_FIRST_TARGET];
    bool is_current = result.time >= document->outdated_at, is_complete = !report->is_preliminary;
    bool has_all_targets = is_complete && !report->lacks_targets, is_kept = replaces_last_report(document, result);
    bool is_steadied = steady_report(document, result);
    if (report->is_sketch && result.time >= own->time) carry_findings(&document->history, *own, result, NULL, NULL);
    if (is_kept && has_all_targets) fill_slot(document, FOUND_IN_OTHER_TARGET, result);
    struct result view = with_later_slots(document, result);
    if (is_current) diagnostics_show(server, document, view);
    if (!is_kept) {
        report_free(view.report);
        report_free(report);
        return;
    }
    document_keep(document, &document->shown, view);
    document_keep(document, own, result);
    if (is_complete && !is_steadied && report->build) document_keep(document, &document->good, result);
    if (is_complete) document->state = DOCUMENT_OUTDATED;
    if (is_complete && is_current) document->state = has_all_targets ? DOCUMENT_CHECKED : DOCUMENT_ANSWERED;
    if (is_complete && is_current) index_set_document(server, document, report);
    queries_settle(server, document);
    if (is_complete) forget_unneeded_history(document);
    if (is_current && has_all_targets) announce(server, document);
}

void slots_take_failed_targets(struct server *server, struct document *document, struct report *failure) {
    report_merge(document->shown.report, failure, FOUND_IN_OTHER_TARGET);
    report_free(failure);
    fill_slot(document, FOUND_IN_OTHER_TARGET, document->shown);
    if (document->state != DOCUMENT_ANSWERED) return;
    document->state = DOCUMENT_CHECKED;
    diagnostics_show(server, document, document->shown);
    queries_settle(server, document);
    announce(server, document);
}

static void show_again(struct server *server, struct document *document) {
    diagnostics_show(server, document, document->shown);
    diagnostics_request_refresh(server);
}

void slots_take_link(struct server *server, struct document *document, const struct report *link) {
    bool had_findings = empty_slot(document, FOUND_BY_LINKING);
    struct report *view = document->shown.report;
    size_t own_count = view->findings.count;
    report_merge(view, link, FOUND_BY_LINKING);
    fill_slot(document, FOUND_BY_LINKING, document->shown);
    document->state = DOCUMENT_LINKED;
    if (had_findings || link->findings.count || view->findings.count != own_count) show_again(server, document);
}

void slots_withdraw_link(struct server *server, struct document *document) {
    if (document->state == DOCUMENT_LINKED) document->state = DOCUMENT_CHECKED;
    if (!document->shown.report) return;
    if (empty_slot(document, FOUND_BY_LINKING) && document->shown.time >= document->outdated_at)
        show_again(server, document);
}
