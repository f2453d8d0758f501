#include "analysis/diagnostics/policy/policy.h"

#include "analysis/compilers/dialect.h"
#include "analysis/diagnostics/policy/ignore_comments.h"
#include "analysis/diagnostics/rules/table.h"
#include "analysis/report/merging.h"
#include "analysis/sources/includes/directives.h"
#include "analysis/sources/sources.h"

#include <stdlib.h>

/* A file of the report, read and scanned only when need be. */
struct commented_file {
    bool is_read, is_scanned;
    struct text text;
    struct comment_scan scan;
};

struct policy {
    struct report *report;
    const struct analysis_request *request;
    struct arena scratch;
    struct sources texts;
    struct commented_file *sources;      /* one for each of the report's files */
    const struct directives *directives; /* the subject's; NULL until they are needed */
};

static void scan_source(struct policy *policy, struct commented_file *source) {
    if (!source->is_scanned) source->scan = scan_ignore_comments(&policy->scratch, source->text);
    source->is_scanned = true;
}

static struct commented_file *source_of(struct policy *policy, uint32_t file) {
    struct commented_file *source = &policy->sources[file];
    if (source->is_read) return source;
    /* A file that cannot be read has no comments, so its findings stand. */
    source->text = sources_text(&policy->texts, policy->report->files.items[file]);
    source->is_read = true;
    if (may_have_ignore_comments(source->text)) scan_source(policy, source);
    return source;
}

static enum severity chosen_severity(const struct policy *policy, const struct rule *rule, enum severity usual) {
    enum severity severity = usual;
    array_each (setting, &policy->request->rule_settings)
        if (setting->rule == rule) severity = setting->severity;
    return severity == SEVERITY_OFF && rule->is_mandatory ? usual : severity;
}

static bool is_off(const struct policy *policy, const struct rule *rule) {
    bool is_shown = rule == &rule_compiler_error && policy->request->show_compiler_errors;
    return chosen_severity(policy, rule, is_shown ? SEVERITY_ERROR : rule->severity) == SEVERITY_OFF;
}

/* Marks every comment that silences the rule on the line as used. */
static bool silence_line(const struct comment_scan *scan, uint32_t line, const struct rule *rule) {
    bool is_silenced = false;
    for (size_t index = first_comment_for(scan, line);
         index < scan->comments.count && scan->comments.items[index].target == line; index++)
        array_each (name, &scan->comments.items[index].names)
            if (equals(name->name, rule->name)) is_silenced = name->is_used = true;
    return is_silenced;
}

static bool silence_span(struct policy *policy, struct span span, const struct rule *rule) {
    const struct comment_scan *scan = &source_of(policy, span.file)->scan;
    return scan->comments.count > 0 && silence_line(scan, scanned_line_at(scan, span.begin), rule);
}

static bool silence_finding(struct policy *policy, const struct finding *finding) {
    if (finding->rule->is_mandatory) return false;
    bool at_fault = silence_span(policy, finding->span, finding->rule);
    bool at_lead = finding->lead.end > 0 && silence_span(policy, finding->lead, finding->rule);
    bool at_origin = finding->origin.end > 0 && silence_span(policy, finding->origin, finding->rule);
    return at_fault || at_lead || at_origin;
}

static void add_fix(struct report *report, struct finding *finding, struct fix fix, struct edit edit) {
    array_push(&report->arena, &fix.edits, edit);
    array_push(&report->arena, &finding->fixes, fix);
}

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

static void add_silencing_fix(struct policy *policy, struct finding *finding) {
    struct commented_file *source = source_of(policy, finding->span.file);
    if (finding->rule->is_mandatory || finding->span.begin >= source->text.length) return;
    scan_source(policy, source);
    struct scanned_line line = source->scan.lines.items[scanned_line_at(&source->scan, finding->span.begin)];
    struct arena *arena = &policy->report->arena;
    const char *name = finding->rule->name;
    struct edit edit = {.span = finding->span};
    if (line.is_continued) {
        /* A new line would land inside a macro, a comment or a string. */
        edit.replacement = arena_format(arena, "/* xspaced: ignore %s */ ", name);
    } else {
        const char *start = source->text.bytes + line.begin;
        uint32_t indent = 0;
        while (line.begin + indent < finding->span.begin && is_blank(start[indent])) indent++;
        edit.span.begin = line.begin;
        edit.replacement =
            arena_format(arena, "%.*s// xspaced: ignore %s%s", (int)indent, start, name, line_break_of(source->text));
    }
    edit.span.end = edit.span.begin;
    add_fix(policy->report, finding, (struct fix){.title = arena_format(arena, "Silence '%s' on this line", name)},
            edit);
}

static void filter_findings(struct policy *policy) {
    struct report *report = policy->report;
    struct map shown = {0};
    size_t kept = 0;
    array_each (finding, &report->findings) {
        finding->severity = chosen_severity(policy, finding->rule, finding->severity);
        if (finding->severity == SEVERITY_OFF || silence_finding(policy, finding)) continue;
        /* One line can lead to many faults in a library. */
        const uintptr_t key[] = {(uintptr_t)finding->rule, finding->span.file, finding->span.begin};
        if (!map_first_sight(&policy->scratch, &shown, key, sizeof key)) continue;
        if (policy->request->detail == DETAIL_EDITOR) add_silencing_fix(policy, finding);
        report->findings.items[kept++] = *finding;
    }
    report->findings.count = kept;
}

/* The comment and the blanks before it, or its whole line if nothing else is there. */
static struct span whole_comment(const struct comment_scan *scan, const struct ignore_comment *comment) {
    const char *bytes = scan->text.bytes;
    uint32_t line_begin = scan->lines.items[scanned_line_at(scan, comment->begin)].begin;
    struct span span = {SUBJECT_FILE, comment->begin, comment->end};
    if (span.end < scan->text.length && bytes[span.end] != '\r' && bytes[span.end] != '\n') {
        if (is_blank(bytes[span.end])) span.end++;
        return span;
    }
    while (span.begin > line_begin && is_blank(bytes[span.begin - 1])) span.begin--;
    uint32_t next = scanned_line_at(scan, span.end) + 1;
    if (span.begin == line_begin && next < scan->lines.count && !scan->lines.items[next - 1].is_continued)
        span.end = scan->lines.items[next].begin;
    return span;
}

/* Takes one name out with its comma, or the comment with its only name. */
static struct span removal_of(const struct comment_scan *scan, const struct ignore_comment *comment, size_t index) {
    const struct ignored_name *names = comment->names.items;
    if (comment->names.count <= 1) return whole_comment(scan, comment);
    if (index == 0) return (struct span){SUBJECT_FILE, names[0].begin, names[1].begin};
    return (struct span){SUBJECT_FILE, names[index - 1].end, names[index].end};
}

/* A comment may be all that keeps two tokens apart. */
static struct edit removing(struct text text, struct span span) {
    bool is_first = span.begin <= bom_size(text);
    bool joins_tokens = !is_first && text.bytes[span.begin] == '/' &&
                        !strchr(" \t\r\n,;(", text.bytes[span.begin - 1]) &&
                        !strchr(" \t\r\n,;)", byte_at(text, span.end));
    return (struct edit){span, joins_tokens ? " " : ""};
}

/* Whether an `#if` other than an include guard decides if the offset is compiled. */
static bool is_conditional(struct policy *policy, uint32_t offset) {
    if (!policy->directives)
        policy->directives = scan_directives(&policy->scratch, source_of(policy, SUBJECT_FILE)->text);
    const struct branch *branch = branch_at(policy->directives, offset);
    return branch && (branch->outer || !branch->default_for || branch != policy->directives->branches.items[0]);
}

/* The comment may show by itself that it is meant for an analysis other than this one. `rule` is the one that it names,
 * or NULL. */
static struct fix removal_fix(struct policy *policy, const struct rule *rule, uint32_t offset) {
    if (!rule) return (struct fix){.title = "Remove the unused ignore, though it may be meant for a rule"};
    unsigned dialects = 0;
    array_each (target, &policy->report->targets)
        dialects |= dialect_of(&(struct build){.dialect = target->dialect})->rules;
    if ((dialects && !(rule->dialects & dialects)) || is_conditional(policy, offset))
        return (struct fix){.title = "Remove the unused ignore, though another build may need it"};
    return (struct fix){"Remove the unused ignore", .safety = FIX_SAFE_ON_PROOF};
}

static void add_unused_hint(struct policy *policy, const struct rule *rule, struct span span, const char *message,
                            struct span removal) {
    struct finding finding = {
        .rule = &rule_unused_ignore,
        .severity = chosen_severity(policy, &rule_unused_ignore, rule_unused_ignore.severity),
        .span = span,
        .lead = span,
        .message = message,
    };
    if (policy->request->detail == DETAIL_EDITOR || policy->request->wants_fixes)
        add_fix(policy->report, &finding, removal_fix(policy, rule, span.begin),
                removing(source_of(policy, SUBJECT_FILE)->text, removal));
    array_push(&policy->report->arena, &policy->report->findings, finding);
}

/* Returns NULL if the comment needs no hint. */
static const char *why_unused(struct policy *policy, const char *name) {
    struct arena *arena = &policy->report->arena;
    const struct rule *rule = rule_named(name);
    if (!rule)
        return arena_format(arena, "unknown rule '%s' in this ignore comment: 'xspaced explain' lists them", name);
    if (rule->is_mandatory) return arena_format(arena, "'%s' cannot be ignored", name);
    if (is_off(policy, rule)) return NULL;
    return arena_format(arena, "this comment silences nothing: its line has no '%s' finding", name);
}

static void report_unused_comments(struct policy *policy) {
    const struct comment_scan *scan = &source_of(policy, SUBJECT_FILE)->scan;
    array_each (comment, &scan->comments) {
        /* Code that is built in several ways may need its comment in only one of them. */
        if (silence_line(scan, comment->target, &rule_unused_ignore)) continue;
        if (comment->names.count == 0)
            add_unused_hint(policy, NULL, (struct span){SUBJECT_FILE, comment->begin, comment->end},
                            "this comment silences nothing: name a rule, as in 'xspaced: ignore RULE'",
                            whole_comment(scan, comment));
        for (size_t index = 0; index < comment->names.count; index++) {
            const struct ignored_name *name = &comment->names.items[index];
            const char *message = name->is_used ? NULL : why_unused(policy, name->name);
            if (message)
                add_unused_hint(policy, rule_named(name->name), (struct span){SUBJECT_FILE, name->begin, name->end},
                                message, removal_of(scan, comment, index));
        }
    }
}

static void note_used_comments(struct policy *policy) {
    struct report *report = policy->report;
    for (uint32_t file = SUBJECT_FILE + 1; file < report->files.count; file++)
        array_each (comment, &policy->sources[file].scan.comments)
            array_each (name, &comment->names)
                if (name->is_used)
                    array_push(&report->arena, &report->used_ignores, (struct span){file, name->begin, name->end});
}

void report_apply_policy(struct report *report, const struct analysis_request *request) {
    struct policy policy = {.report = report, .request = request};
    policy.texts = (struct sources){.arena = &policy.scratch, .request = request};
    policy.sources = arena_alloc(&policy.scratch, report->files.count * sizeof *policy.sources);
    filter_findings(&policy);
    note_used_comments(&policy);
    bool may_lack_findings = report->is_preliminary || report_first_gap(report);
    if (!may_lack_findings && !is_off(&policy, &rule_unused_ignore)) report_unused_comments(&policy);
    report_sort_findings(report);
    arena_release(&policy.scratch);
}
