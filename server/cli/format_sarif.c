/* Findings as SARIF 2.1.0, for code scanning services. */
#include "server/cli/results.h"

#include "analysis/diagnostics/rules/table.h"
#include "protocol/json.h"
#include "server/cli/characters.h"
#include "server/cli/rule_page.h"
#include "support/uri.h"

#include <inttypes.h>

static const char schema[] = "https://json.schemastore.org/sarif-2.1.0.json";
static const char root_id[] = "SRCROOT";

static const char *level_of(enum severity severity) {
    if (severity == SEVERITY_OFF) return "none";
    return severity <= SEVERITY_WARNING ? severity_name(severity) : "note";
}

/* Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link. */
static json_t *sarif_text(const char *text) {
    bool looks_linked = contains(text, "](");
    struct buffer escaped = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '{' || *at == '}') buffer_add_byte(&escaped, *at);
        if (looks_linked && strchr("[]\\", *at)) buffer_add_byte(&escaped, '\\');
        buffer_add_byte(&escaped, *at);
    }
    json_t *string = json_text(buffer_string(&escaped));
    buffer_release(&escaped);
    return string;
}

static json_t *sarif_message(const char *text) { return json_pack("{s:o}", "text", sarif_text(text)); }

static json_t *sarif_artifact(struct arena *arena, const char *path) {
    if (path[0] == '/') return json_pack("{s:s}", "uri", uri_from_path(arena, path));
    const char *relative = uri_from_path(arena, arena_format(arena, "/%s", path)) + strlen("file:///");
    return json_pack("{s:s, s:s}", "uri", relative, "uriBaseId", root_id);
}

static json_t *sarif_location(struct arena *arena, const char *path, json_t *region) {
    return json_pack("{s:{s:o, s:o*}}", "physicalLocation", "artifactLocation", sarif_artifact(arena, path), "region",
                     region);
}

static json_t *sarif_place(struct arena *arena, const struct location *place) {
    json_t *region = json_pack("{s:i, s:i, s:i, s:i}", "startLine", place->begin.line, "startColumn",
                               place->begin.column, "endLine", place->end.line, "endColumn", place->end.column);
    return sarif_location(arena, place->path, region);
}

static json_t *sarif_rule(const struct rule *rule) {
    struct buffer page = {0};
    rule_page(&page, rule);
    json_t *object = json_pack("{s:s, s:o, s:o, s:{s:o, s:s}, s:{s:s}}", "id", rule->name, "shortDescription",
                               sarif_message(rule->summary), "fullDescription", sarif_message(rule->explanation),
                               "help", "text", sarif_text(rule->explanation), "markdown", page.bytes,
                               "defaultConfiguration", "level", level_of(rule->severity));
    buffer_release(&page);
    return object;
}

static void add_notes(struct arena *arena, json_t *locations, const struct placed_finding *finding) {
    array_each (note, &finding->notes) {
        json_t *location = sarif_place(arena, &note->place);
        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(locations)));
        json_object_set_new(location, "message", sarif_message(note->message));
        json_array_append_new(locations, location);
    }
}

static void add_step(struct arena *arena, json_t *steps, const struct location *place, const char *message) {
    json_t *location = sarif_place(arena, place);
    json_object_set_new(location, "message", sarif_message(message));
    json_array_append_new(steps, json_pack("{s:o}", "location", location));
}

static void add_steps(struct arena *arena, json_t *steps, const struct placed_finding *finding,
                      enum path_position position) {
    array_each (note, &finding->notes)
        if (note->position == position) add_step(arena, steps, &note->place, note->message);
}

/* GitHub shows a code flow as the path to an alert. This returns NULL if the finding is the only step. */
static json_t *sarif_code_flows(struct arena *arena, const struct placed_finding *finding) {
    json_t *steps = json_array();
    add_steps(arena, steps, finding, BEFORE_THE_FINDING);
    add_step(arena, steps, &finding->place, finding->message);
    add_steps(arena, steps, finding, AFTER_THE_FINDING);
    if (json_array_size(steps) > 1) return json_pack("[{s:[{s:o}]}]", "threadFlows", "locations", steps);
    json_decref(steps);
    return NULL;
}

static int index_of(const struct rule *rule) {
    int index = 0;
    while (rule_at((size_t)index) != rule) index++;
    return index;
}

static json_t *sarif_result(struct arena *arena, const struct placed_finding *finding) {
    json_t *related = json_array();
    add_notes(arena, related, finding);
    const char *fingerprint = arena_format(arena, "%016" PRIx64 ":%u", finding->identity, finding->occurrence);
    return json_pack("{s:s, s:i, s:s, s:o, s:[o], s:o, s:o*, s:{s:s}}", "ruleId", finding->rule->name, "ruleIndex",
                     index_of(finding->rule), "level", level_of(finding->severity), "message",
                     sarif_message(finding->message), "locations", sarif_place(arena, &finding->place),
                     "relatedLocations", related, "codeFlows", sarif_code_flows(arena, finding), "partialFingerprints",
                     "xspacedIdentity/v1", fingerprint);
}

static json_t *sarif_gap(struct arena *arena, const struct placed_finding *finding) {
    json_t *locations = json_pack("[o]", sarif_place(arena, &finding->place));
    add_notes(arena, locations, finding);
    /* In SARIF, a notification with the level `error` means that the run has failed. */
    return json_pack("{s:s, s:o, s:o, s:{s:s, s:i}}", "level",
                     finding->severity <= SEVERITY_WARNING ? "warning" : "note", "message",
                     sarif_message(finding->message), "locations", locations, "associatedRule", "id",
                     finding->rule->name, "index", index_of(finding->rule));
}

static json_t *sarif_invocation(struct arena *arena, const struct results *results) {
    json_t *notifications = json_array();
    array_each (problem, &results->problems) {
        json_t *region = problem->path && problem->line ? json_pack("{s:i}", "startLine", problem->line) : NULL;
        json_t *locations = problem->path ? json_pack("[o]", sarif_location(arena, problem->path, region)) : NULL;
        json_array_append_new(notifications,
                              json_pack("{s:s, s:o, s:o*}", "level", level_of(problem->severity), "message",
                                        sarif_message(problem->message), "locations", locations));
    }
    array_each (finding, &results->findings)
        if (finding->rule->marks_gap) json_array_append_new(notifications, sarif_gap(arena, finding));
    /* A service may refuse every result of a run that failed, so a gap in one file does not count. */
    return json_pack("{s:b, s:o}", "executionSuccessful", !results_have_error_problem(results),
                     "toolExecutionNotifications", notifications);
}

void print_as_sarif(const struct results *results) {
    struct arena *arena = results->atlas.arena;
    json_t *rules = json_array(), *findings = json_array();
    for (size_t index = 0; index < rule_count(); index++) json_array_append_new(rules, sarif_rule(rule_at(index)));
    array_each (finding, &results->findings)
        if (!finding->rule->marks_gap) json_array_append_new(findings, sarif_result(arena, finding));
    const char *root = uri_from_path(arena, results->atlas.root);
    json_t *driver = json_pack("{s:s, s:s, s:o}", "name", "xspaced", "version", XSPACED_VERSION, "rules", rules);
    json_t *run = json_pack("{s:{s:o}, s:[o], s:{s:{s:s+}}, s:s, s:o}", "tool", "driver", driver, "invocations",
                            sarif_invocation(arena, results), "originalUriBaseIds", root_id, "uri", root,
                            ends_with(root, "/") ? "" : "/", "columnKind", "unicodeCodePoints", "results", findings);
    print_json(json_pack("{s:s, s:s, s:[o]}", "$schema", schema, "version", "2.1.0", "runs", run));
}
