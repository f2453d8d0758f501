#include "server/lsp/port.h"

#include "analysis/report/porting.h"
#include "server/lsp/workspace_edit.h"

#include <stdlib.h>

enum { TRIGGERED_AUTOMATICALLY = 2 };

/* The analysis that one query waits for. It needs the project's sources first, and then a worker. */
struct port_inquiry {
    TAILQ_ENTRY(port_inquiry) link;
    struct server *server;
    const struct query *query;
    uint64_t id, started_at;
    char *path; /* of the file that names the function at `offset` */
    uint32_t offset;
    struct inquiry *sources; /* NULL until the project has answered */
    struct ticket *ticket;   /* while the job waits or runs */
    struct report *report;   /* NULL until it has ended */
};

static struct port_inquiry *inquiry_for(const struct server *server, const struct query *query) {
    struct port_inquiry *port = TAILQ_FIRST(&server->port_inquiries);
    while (port && port->query != query) port = TAILQ_NEXT(port, link);
    return port;
}

void port_abandon(struct server *server, const struct query *query) {
    struct port_inquiry *port = inquiry_for(server, query);
    if (!port) return;
    TAILQ_REMOVE(&server->port_inquiries, port, link);
    if (port->ticket) ticket_cancel(port->ticket);
    inquiry_free(port->sources);
    report_free(port->report);
    free(port->path);
    free(port);
}

static struct job describe(void *context, struct arena *arena) {
    struct port_inquiry *port = context;
    port->started_at = port->server->clock;
    struct job job = {JOB_PORT, request_for_document(arena, &port->server->documents, port->query->document),
                      .link.other_sources = port->sources->all_sources};
    job.request.port = (struct port_query){.path = port->path, .offset = port->offset};
    return job;
}

static void on_report(void *context, struct report *report) {
    struct port_inquiry *port = context;
    if (report->is_preliminary) {
        report_free(report);
        return;
    }
    port->ticket = NULL;
    port->report = report;
    queries_settle(port->server, port->query->document);
}

static void on_sources(void *context, struct inquiry *sources) {
    struct server *server = context;
    struct port_inquiry *port = TAILQ_FIRST(&server->port_inquiries);
    while (port && port->id != sources->id) port = TAILQ_NEXT(port, link);
    if (!port) {
        inquiry_free(sources);
        return;
    }
    port->sources = sources;
    port->ticket = queue_submit(server->queue, (struct urgency){PRIORITY_FIX, .recency = port->id},
                                (struct job_callbacks){describe, on_report, .context = port});
    queue_run(server->queue);
}

/* The report's offsets would not fit a text that has changed since the job took it. */
static bool is_outdated(const struct port_inquiry *port) {
    documents_each (document, &port->server->documents)
        if (document->outdated_at > port->started_at) return true;
    return false;
}

/* Returns the report on the function that is named at that offset of the file, or NULL until it is there. */
static const struct report *report_for(struct server *server, const struct query *query, const char *path,
                                       uint32_t offset) {
    struct port_inquiry *port = inquiry_for(server, query);
    if (port && !(port->report && is_outdated(port))) return port->report;
    port_abandon(server, query);
    port = must_calloc(sizeof *port);
    *port = (struct port_inquiry){.server = server, query, ++server->clock, .path = must_strdup(path), offset};
    TAILQ_INSERT_TAIL(&server->port_inquiries, port, link);
    resolver_ask_all_sources(server->resolver, query->document->path, port->id, on_sources);
    return NULL;
}

/* Returns the site that the query's position or range starts in, or else the first that its range holds; or NULL. */
static const struct port_site *site_of(const struct query *query) {
    const struct report *report = query->document->shown.report;
    const struct port_site *found = NULL;
    if (!report) return NULL;
    array_each (site, &report->port_sites) {
        if (site->span.begin <= query->extent.begin && query->extent.begin <= site->span.end) return site;
        if (!found && query->extent.begin < site->span.begin && site->span.end <= query->extent.end) found = site;
    }
    return found;
}

static const struct report *report_for_site(struct server *server, const struct query *query,
                                            const struct port_site *site) {
    const char *path = query->document->shown.report->files.items[site->function.file];
    return report_for(server, query, path, site->function.begin);
}

/* Returns NULL if there is nothing to edit. */
static json_t *edit_of(struct places *places) {
    const struct porting *porting = places->report->porting;
    if (!porting || !porting->edits.count) return NULL;
    struct fix fix = {.edits = {porting->edits.items, porting->edits.count, 0}};
    return workspace_edit(&places->server->client.can, places, &fix);
}

static bool may_be_incomplete(const struct report *report) {
    return report->porting->gaps.count || report_first_gap(report);
}

static json_t *title_of(struct places *places) {
    const struct porting *porting = places->report->porting;
    return json_text(arena_format(&places->arena, "Port '%s' to the GPU, %s%s", porting->name,
                                  port_tally_words(&places->arena, porting_tally(porting)),
                                  may_be_incomplete(places->report) ? " (some code is not checked)" : ""));
}

static bool is_wanted(const json_t *only, const char *kind) {
    return !json_array_size(only) || json_has_word(only, "") || json_has_word(only, kind) ||
           (equals(kind, PORT_KIND) && json_has_word(only, "refactor"));
}

static json_t *command_action(const struct port_site *site, const char *kind) {
    struct arena scratch = {0};
    json_t *title = json_text(arena_format(&scratch, "What keeps %s off the GPU?", site->name));
    arena_release(&scratch);
    return json_pack("{sO ss s{so ss}}", "title", title, "kind", kind, "command", "title", title, "command",
                     "xspaced.port");
}

bool add_port_actions(struct server *server, const struct query *query, json_t *actions) {
    const struct port_site *site = site_of(query);
    const char *kind = site && site->is_finding ? "quickfix" : PORT_KIND;
    if (!site || !is_wanted(json_at(query->params, "context.only"), kind)) return true;
    /* A client that can show the list gets its menu at once, and makes the edits from the list. */
    if (server->client.can_show_ports) {
        json_array_append_new(actions, command_action(site, kind));
        return true;
    }
    /* An editor asks by itself at each move of the cursor, which is not worth an analysis. */
    bool is_automatic = json_integer_value(json_at(query->params, "context.triggerKind")) == TRIGGERED_AUTOMATICALLY;
    if (site->has_fix || is_automatic || query->is_urgent) return true;
    const struct report *report = report_for_site(server, query, site);
    if (!report) return false;
    struct places places = places_of(server, query->document, report);
    json_t *edit = edit_of(&places);
    if (edit)
        json_array_append_new(actions, json_pack("{so ss so}", "title", title_of(&places), "kind", kind, "edit", edit));
    places_release(&places);
    return true;
}

static json_t *location_of(struct places *places, struct span span) {
    return place_location(places, places_file(places, span.file), span.begin, span.end);
}

static json_t *gaps_of(struct places *places) {
    json_t *gaps = json_array();
    array_each (finding, &places->report->findings)
        if (finding->rule->marks_gap)
            json_array_append_new(gaps, json_pack("{so so}", "message", json_text(finding->message), "location",
                                                  location_of(places, finding->span)));
    if (!places->report->porting) return gaps;
    array_each (gap, &places->report->porting->gaps)
        json_array_append_new(
            gaps, json_pack("{so so}", "message", json_text(gap->message), "location", location_of(places, gap->span)));
    return gaps;
}

/* A list has the function's name in its title, and little room to repeat it in each row. */
static const char *without_name(const char *problem, const char *name) {
    const char *rest = *problem == '\'' && starts_with(problem + 1, name) ? problem + 1 + strlen(name) : "";
    return starts_with(rest, "' ") ? rest + strlen("' ") : problem;
}

static json_t *json_of_port(struct places *places) {
    const struct porting *porting = places->report->porting;
    json_t *functions = json_array(), *obstacles = json_array();
    json_t *result = json_pack("{so so so}", "functions", functions, "obstacles", obstacles, "gaps", gaps_of(places));
    if (!porting) return result;
    array_each (each, &porting->functions)
        json_array_append_new(functions,
                              json_pack("{so so so}", "name", json_text(each->name), "specifiers",
                                        json_text(each->specifiers), "location", location_of(places, each->span)));
    array_each (each, &porting->obstacles)
        json_array_append_new(obstacles,
                              json_pack("{ss ss so so so}", "kind", each->kind, "outcome",
                                        obstacle_outcome_name(each->outcome), "message",
                                        json_text(without_name(each->problem, porting->name)), "remedy",
                                        json_text(each->remedy), "location", location_of(places, each->span)));
    json_object_set_new(result, "name", json_text(porting->name));
    json_t *edit = edit_of(places);
    if (edit) json_object_set_new(result, "edit", edit);
    return result;
}

static json_t *answer_port(struct server *server, const struct query *query) {
    struct document *document = query->document;
    if (!document || query->is_urgent) return json_null();
    if (!document_is_settled(document)) return NULL;
    if (!document_is_gpu_code(document)) return json_null();
    const struct port_site *site = site_of(query);
    const struct report *report = site ? report_for_site(server, query, site)
                                       : report_for(server, query, document->path, (uint32_t)query->extent.begin);
    if (!report) return NULL;
    if (report->porting && !report->porting->name) return json_null();
    struct places places = places_of(server, document, report);
    json_t *result = json_of_port(&places);
    places_release(&places);
    return result;
}

const struct query_type port_request_query = {
    .answer = answer_port, .about = ABOUT_POSITION, .on_end = port_abandon, .checks_disk = true};
