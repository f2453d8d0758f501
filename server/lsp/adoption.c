#include "server/lsp/adoption.h"

#include "analysis/report/merging.h"
#include "server/lsp/carrying.h"
#include "server/lsp/diagnostics.h"
#include "server/lsp/queries.h"
#include "server/lsp/steadying.h"
#include "support/lexer.h"

static void announce(struct server *server, struct document *document) {
    struct client *client = &server->client;
    if (client->wants_analysed)
        client_notify(client, "xspaced/analysed",
                      json_pack("{ss sI}", "uri", document->uri, "version", document->version));
    if (document->needs_refresh && client->can.inlay_hint_refresh)
        client_request(client, "workspace/inlayHint/refresh", NULL);
    if (document->needs_refresh) diagnostics_request_refresh(server);
    document->needs_refresh = false;
    if (document->report->used_stand_ins && !server->has_mentioned_stand_ins) {
        server->has_mentioned_stand_ins = true;
        client_show(client, MESSAGE_INFO,
                    "no CUDA or ROCm toolkit is in use, so built-in declarations stand in for its headers; "
                    "'xspaced doctor FILE' says how to name one");
    }
}

void adopt_report(struct server *server, struct document *document, struct report *report, uint64_t time) {
    bool is_current = time >= document->outdated_at, is_complete = !report->is_preliminary;
    bool is_whole = is_complete && !report->lacks_targets;
    bool is_steadied = steady_report(document, report, time);
    if (document->report && time >= document->report_time)
        carry_findings(report, time, document->report, document->report_time, &document->history);
    if (is_current) diagnostics_show(server, document, report, time);
    /* A complete report knows more than a sketch that overtook it. */
    bool is_overtaken = document->report && time < document->report_time && !is_complete;
    if (!is_overtaken && (report->hovers.count > 0 || (is_complete && (is_current || report->build)))) {
        bool is_good = is_complete && !is_steadied && report->build;
        if (is_good) forget_good_report(document);
        if (document->report != document->good_report) report_free(document->report);
        document->report = report;
        if (is_good) document->good_report = report;
        if (is_good) document->good_time = time;
        document->report_time = time;
        document->linking.is_current = false;
        document->linking.own_hovers = NULL;
        if (is_complete) document->answered_at = time;
        if (is_whole) document->checked_at = time;
        queries_settle(server, document);
        if (is_complete) history_forget(&document->history, document->good_report ? document->good_time : time);
    } else {
        report_free(report);
    }
    if (is_current && is_whole) announce(server, document);
}

static void remove_link(struct document *document) {
    struct report *report = document->report;
    size_t kept = 0;
    array_each (finding, &report->findings)
        if (finding->source != FOUND_BY_LINKING) report->findings.items[kept++] = *finding;
    report->findings.count = kept;
    if (document->linking.own_hovers) report->hovers.items = document->linking.own_hovers;
    document->linking.own_hovers = NULL;
}

static struct text name_at(const struct document *document, const struct hover *hover) {
    return text_slice(source_text(&document->source), hover->begin, hover->end);
}

/* Wherever the function that is defined there is named. */
static void add_to_hovers(struct document *document, const struct hover *definition, const char *addition) {
    struct report *report = document->report;
    const struct hover *own = NULL;
    array_each (hover, &report->hovers) own = hover->begin == definition->begin ? hover : own;
    if (!own) return;
    uint32_t plain = own->text, longer = (uint32_t)report->hover_texts.count;
    array_push(&report->arena, &report->hover_texts,
               arena_format(&report->arena, "%s%s", report->hover_texts.items[plain], addition));
    array_each (hover, &report->hovers)
        if (hover->text == plain && text_equals(name_at(document, hover), name_at(document, definition)))
            hover->text = longer;
}

static size_t count_of_linked(const struct report *report) {
    size_t count = 0;
    array_each (finding, &report->findings) count += finding->source == FOUND_BY_LINKING;
    return count;
}

static void show_again(struct server *server, struct document *document) {
    diagnostics_show(server, document, document->report, document->report_time);
    diagnostics_request_refresh(server);
}

void adopt_link(struct server *server, struct document *document, const struct report *link) {
    struct report *report = document->report;
    bool had_findings = count_of_linked(report) > 0;
    remove_link(document);
    size_t own_count = report->findings.count;
    report_merge(report, link, FOUND_BY_LINKING);
    if (link->hovers.count && report->hovers.count)
        document->linking.own_hovers = (struct hover *)arena_copy(&report->arena, report->hovers.items,
                                                                  report->hovers.count * sizeof(struct hover));
    array_each (hover, &link->hovers) add_to_hovers(document, hover, link->hover_texts.items[hover->text]);
    if (had_findings || link->findings.count || report->findings.count != own_count) show_again(server, document);
}

void withdraw_link(struct server *server, struct document *document) {
    if (!document->report) return;
    if (document->good_report && document->good_report != document->report && count_of_linked(document->good_report))
        forget_good_report(document);
    bool had_findings = count_of_linked(document->report) > 0;
    remove_link(document);
    if (had_findings && document->report_time >= document->outdated_at) show_again(server, document);
}
