/* Findings as JSON. Its keys are a promise: docs/command-line.md lists them. */
#include "server/cli/results.h"

#include "protocol/json.h"
#include "server/cli/characters.h"

static json_t *json_of_finding(const struct placed_finding *finding) {
    json_t *notes = json_array();
    array_each (note, &finding->notes)
        json_array_append_new(notes,
                              json_with_place(json_pack("{s:o}", "message", json_text(note->message)), &note->place));
    json_t *object = json_pack("{s:s, s:s, s:o}", "rule", finding->rule->name, "severity",
                               severity_name(finding->severity), "message", json_text(finding->message));
    json_object_set_new(json_with_place(object, &finding->place), "notes", notes);
    return object;
}

static json_t *json_of_problem(const struct problem *problem) {
    return json_pack("{s:s, s:o, s:o, s:o}", "severity", severity_name(problem->severity), "message",
                     json_text(problem->message), "path", problem->path ? json_text(problem->path) : json_null(),
                     "line", problem->line ? json_integer(problem->line) : json_null());
}

static json_t *json_of_templates(const struct totals *totals) {
    json_t *templates = json_array();
    array_each (item, &totals->templates) {
        const struct known_template *known = *item;
        json_t *object =
            json_pack("{s:o, s:b}", "name", json_text(known->template.name), "kernel", known->template.is_kernel);
        json_array_append_new(templates, json_with_place(object, &known->place));
    }
    return templates;
}

static json_t *json_of_summary(const struct results *results) {
    const struct {
        const char *key;
        size_t count;
    } counts[] = {
        {"files", results->checked_files},
        {"incompleteFiles", results->incomplete_files},
        {"skippedFiles", results->skipped_files},
        {"kernels", results->totals.kernel_count},
        {"errors", results_count(results, SEVERITY_ERROR)},
        {"warnings", results_count(results, SEVERITY_WARNING)},
        {"information", results_count(results, SEVERITY_INFORMATION)},
        {"hints", results_count(results, SEVERITY_HINT)},
    };
    json_t *summary = json_object();
    for (size_t index = 0; index < COUNT_OF(counts); index++)
        json_object_set_new(summary, counts[index].key, json_integer((json_int_t)counts[index].count));
    json_object_set_new(summary, "uninstantiated", json_of_templates(&results->totals));
    json_object_set_new(summary, "standIns", json_boolean(results->files_on_stand_ins > 0));
    json_object_set_new(summary, "guessed", json_boolean(results->guessed_files > 0));
    json_object_set_new(summary, "complete", json_boolean(results_are_complete(results)));
    if (!results->has_baseline) return summary;
    json_object_set_new(summary, "baselined", json_integer((json_int_t)results->baselined_findings));
    json_object_set_new(summary, "unneededEntries", json_integer((json_int_t)results->unneeded_entries));
    return summary;
}

void print_as_json(const struct results *results) {
    json_t *findings = json_array(), *problems = json_array();
    array_each (finding, &results->findings) json_array_append_new(findings, json_of_finding(finding));
    array_each (problem, &results->problems) json_array_append_new(problems, json_of_problem(problem));
    print_json(json_pack("{s:i, s:o, s:o, s:o}", "version", 1, "findings", findings, "problems", problems, "summary",
                         json_of_summary(results)));
}
