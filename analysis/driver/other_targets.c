#include "analysis/driver/other_targets.h"

#include "analysis/diagnostics/rules/rules.h"
#include "analysis/driver/plan.h"
#include "analysis/report/merging.h"
#include "support/buffer.h"
#include "support/hash.h"

#include <stdlib.h>

struct target_history {
    struct target_history *next;
    uint64_t key;
    struct parse_history parses;
};

void other_targets_release(struct other_targets *others) {
    for (struct target_history *each = others->first, *next; each; each = next) {
        next = each->next;
        parse_history_release(&each->parses);
        free(each);
    }
    others->first = NULL;
}

static struct parse_history *history_for(struct other_targets *others, uint64_t key) {
    struct target_history **link = &others->first;
    while (*link && (*link)->key != key) link = &(*link)->next;
    if (!*link) *link = must_calloc(sizeof **link);
    (*link)->key = key;
    return &(*link)->parses;
}

static struct attempt attempt_other(struct other_targets *others, struct attempt_input input, size_t build) {
    input.history = history_for(others, hash_string(build, input.architecture ? input.architecture : ""));
    return attempt_finish(attempt_begin(&input, plan_parses(&input, NULL, false)));
}

/* Merges the other report into the first, and frees it. */
static void absorb(struct report *report, struct report *other) {
    if (!other) return;
    report_merge(report, other, FOUND_IN_OTHER_TARGET);
    report_merge_dependencies(report, other);
    report_merge_tally(report, other);
    array_each (comment, &other->used_ignores)
        array_push(&report->arena, &report->used_ignores, copy_span(report, other, *comment));
    call_graph_append(&report->arena, &report->graph, &other->graph);
    report_free(other);
}

static const char *joined(struct arena *arena, const string_list *names) {
    struct buffer list = {0};
    array_each (name, names)
        buffer_format(&list, "%s%s", name == names->items ? "" : name == array_last(names) ? " and " : ", ", *name);
    return buffer_finish(&list, arena);
}

/* Sets of targets whose parse may have missed a fault that they have. */
struct doubts {
    unsigned verdicts; /* after an ordinary C++ error */
    unsigned hazards;  /* after any of the parser's errors, which ends the following of values */
};

static void add_doubts(struct doubts *doubts, const struct attempt *attempt) {
    if (attempt->report && attempt->report->parse_errors) doubts->verdicts |= attempt->covered;
    if (attempt->has_errors) doubts->hazards |= attempt->covered;
}

static void name_architectures(struct arena *arena, struct report *report, const target_list *targets,
                               struct doubts doubts) {
    unsigned all = targets_on_side(targets, PASS_DEVICE);
    array_each (finding, &report->findings) {
        unsigned own = finding->targets & all;
        unsigned doubted = finding->rule->kind == RULE_HAZARD    ? doubts.hazards
                           : finding->rule->kind == RULE_VERDICT ? doubts.verdicts
                                                                 : 0;
        string_list names = {0};
        for (size_t index = targets->count; index-- > 0;)
            if (own >> index & 1) array_push(arena, &names, targets->items[index].architecture->name);
        if (own && finding->rule == &rule_unavailable_on_target)
            qualify_finding(
                report, finding,
                arena_format(arena, "; the build %stargets %s", own == all ? "" : "also ", joined(arena, &names)));
        else if (own && own != all && !(doubted & all & ~own) && !report->lacks_targets)
            qualify_finding(report, finding, arena_format(arena, " (only for %s)", joined(arena, &names)));
    }
}

static void add_architectures(struct other_targets *others, const struct attempt_input *input,
                              const struct attempt *first, size_t build) {
    struct arena *arena = input->sources->arena;
    target_list targets = targets_of(arena, &first->build);
    unsigned covered = first->covered;
    struct doubts doubts = {0};
    add_doubts(&doubts, first);
    array_each (target, &targets) {
        if (covered >> (target - targets.items) & 1) continue;
        first->report->lacks_targets = input->sources->request->scope == SCOPE_FIRST_TARGET;
        if (first->report->lacks_targets) break;
        struct attempt_input own = *input;
        own.architecture = target->architecture->name;
        own.host_facts = first->host_facts;
        own.first_report = first->report;
        struct attempt attempt = attempt_other(others, own, build);
        covered |= attempt.covered;
        add_doubts(&doubts, &attempt);
        absorb(first->report, attempt.report);
    }
    name_architectures(arena, first->report, &targets, doubts);
}

request_list other_requests(struct arena *arena, const struct analysis_request *request, const struct build *build) {
    request_list requests = {0};
    struct analysis_request other = *request;
    other.wants_summary = false;
    other.overrides.compiler = request->also;
    if (request->also && request->also != compiler_of(build) && !build->is_plain_cpp)
        array_push(arena, &requests, other);
    other.overrides.compiler = request->overrides.compiler;
    array_each (each, &request->other_builds) {
        other.command = each->command;
        other.build_name = each->name;
        array_push(arena, &requests, other);
    }
    return requests;
}

struct named_build {
    const char *compiler, *name;
    bool is_incomplete;
};
typedef ARRAY(struct named_build) named_builds;

static void add_build(struct arena *arena, named_builds *builds, const struct attempt *attempt, const char *name) {
    struct named_build build = {compiler_name(&attempt->build), name, false};
    array_each (finding, &attempt->report->findings) {
        finding->builds = 1U << builds->count;
        if (builds->count) finding->targets = 0;
        build.is_incomplete |= finding->rule->marks_gap && finding->severity == SEVERITY_WARNING;
    }
    array_push(arena, builds, build);
}

/* A build is named by its compiler alone, if that tells it from the others. */
static const char *words_for(struct arena *arena, const named_builds *builds, const struct named_build *build) {
    array_each (other, builds)
        if (other != build && equals(other->compiler, build->compiler) && build->name)
            return arena_format(arena, "%s in '%s'", build->compiler, build->name);
    return build->compiler;
}

static void name_builds(struct arena *arena, struct report *report, const named_builds *builds) {
    array_each (finding, &report->findings) {
        string_list names = {0};
        bool is_absent_elsewhere = false;
        array_each (build, builds) {
            bool has_it = finding->builds >> (build - builds->items) & 1;
            if (has_it) array_push(arena, &names, words_for(arena, builds, build));
            is_absent_elsewhere |= !has_it && (!build->is_incomplete || finding->rule->marks_gap);
        }
        if (is_absent_elsewhere && !finding->rule->needs_all_analyses)
            qualify_finding(report, finding, arena_format(arena, " (only with %s)", joined(arena, &names)));
    }
}

static void add_builds(struct other_targets *others, const struct attempt_input *input, const struct attempt *first,
                       const request_list *requests) {
    struct arena *arena = input->sources->arena;
    named_builds builds = {0};
    add_build(arena, &builds, first, input->sources->request->build_name);
    array_each (request, requests) {
        size_t number = (size_t)(request - requests->items) + 1;
        struct sources sources = {.arena = arena, .request = request};
        struct attempt_input own = *input;
        own.sources = &sources;
        own.inferred.fit.architecture = NULL;
        struct attempt attempt = attempt_other(others, own, number);
        if (!attempt.report) continue;
        add_architectures(others, &own, &attempt, number);
        add_build(arena, &builds, &attempt, request->build_name);
        absorb(first->report, attempt.report);
    }
    name_builds(arena, first->report, &builds);
}

void add_other_targets(struct other_targets *others, struct attempt_input input, const struct attempt *first) {
    const struct analysis_request *request = input.sources->request;
    input.gives_first_answers = false;
    request_list requests = other_requests(input.sources->arena, request, &first->build);
    add_architectures(others, &input, first, 0);
    if (request->scope == SCOPE_FIRST_TARGET)
        first->report->lacks_targets |= requests.count > 0;
    else if (requests.count)
        add_builds(others, &input, first, &requests);
}
