#include "server/cli/rule_page.h"

#include "analysis/diagnostics/rules/table.h"
#include "analysis/report/report.h"
#include "support/text.h"

static const char manual_opening[] =
    "# Rules\n"
    "\n"
    "<!-- Generated from the rule table: xspaced explain --markdown > docs/rules.md -->\n"
    "\n"
    "A *verdict* is something that your compiler reports too. A *hazard* compiles silently and goes wrong on the GPU.\n"
    "A *notice* is about the analysis itself. The severity here is the usual one: a verdict has the severity that "
    "your\n"
    "compiler gives it under your flags. [Settings](settings.md) can change a severity or turn a rule off, and\n"
    "[a comment](command-line.md#silencing-a-finding) can silence one line.\n"
    "\n"
    "| Rule | Kind | Compilers | Summary |\n"
    "|---|---|---|---|\n";

static const char *kind_name(enum rule_kind kind) {
    static const char *const names[] = {[RULE_VERDICT] = "verdict", [RULE_HAZARD] = "hazard", [RULE_NOTICE] = "notice"};
    return names[kind];
}

static const char *compilers_of(const struct rule *rule) {
    if (rule->dialects == FOR_BOTH) return "nvcc, clang and hipcc";
    return rule->dialects == FOR_NVCC ? "nvcc" : "clang and hipcc";
}

void rule_facts(struct buffer *text, const struct rule *rule) {
    buffer_format(text, "A %s, for %s. Usual severity: %s.", kind_name(rule->kind), compilers_of(rule),
                  severity_name(rule->severity));
}

static void add_example(struct buffer *page, const char *code) {
    buffer_format(page, "\n```cpp\n%s%s```\n", code, ends_with(code, "\n") ? "" : "\n");
}

void rule_page(struct buffer *page, const struct rule *rule) {
    buffer_format(page, "# %s\n\n%s\n\n", rule->name, rule->summary);
    rule_facts(page, rule);
    buffer_format(page, "\n\n%s\n\nFlagged, with `%s`:\n", rule->explanation, rule->command);
    add_example(page, rule->flagged);
    buffer_add_string(page, "\nAccepted:\n");
    add_example(page, rule->accepted);
    if (!rule->other_file) return;
    buffer_add_string(page, "\nEach is linked with this file:\n");
    add_example(page, rule->other_file);
}

void rule_manual(struct buffer *manual) {
    buffer_add_string(manual, manual_opening);
    for (size_t index = 0; index < rule_count(); index++) {
        const struct rule *rule = rule_at(index);
        buffer_format(manual, "| [`%s`](#%s) | %s | %s | ", rule->name, rule->name, kind_name(rule->kind),
                      compilers_of(rule));
        for (const char *at = rule->summary; *at; at++) buffer_format(manual, "%s%c", *at == '|' ? "\\" : "", *at);
        buffer_add_string(manual, " |\n");
    }
    for (size_t index = 0; index < rule_count(); index++) {
        buffer_add_string(manual, "\n#");
        rule_page(manual, rule_at(index));
    }
}
