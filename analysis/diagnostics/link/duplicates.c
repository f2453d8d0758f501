/* Device symbols that two files of one program both define. */
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/rules/rules.h"
#include "support/text.h"

const struct rule rule_duplicate_device_definition = {
    .name = "duplicate-device-definition",
    .kind = RULE_VERDICT,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_ERROR,
    .is_link_verdict = true,
    .summary = "Two files of one program define the same kernel, device function or device variable.",
    .explanation = "Most often a header has the definition, and each file that includes it makes one. Mark it `inline` "
                   "or `static`, or define it in one file and declare it in the others.",
    .command = "nvcc -rdc=true",
    .flagged = "__constant__ int limit = 8;\n",
    .accepted = "extern __constant__ int limit;\n",
    .other_file = "__constant__ int limit = 8;\n",
};

static bool clashes(const struct linked_symbol *one, const struct linked_symbol *other) {
    const struct symbol *a = one->symbol, *b = other->symbol;
    if (!a->is_sole || !b->is_sole || !(a->has_device_code || b->has_device_code)) return false;
    return (has_host_symbol(a) && has_host_symbol(b)) ||
           (a->has_device_code && b->has_device_code && one->unit->report->summary.is_relocatable &&
            other->unit->report->summary.is_relocatable);
}

void judge_duplicate_definition(const struct linked_symbol *definition) {
    const struct linked_symbol *earlier = definition->next_definition;
    if (!earlier || !clashes(definition, earlier)) return;
    const struct symbol *symbol = definition->symbol;
    struct span first = earlier->symbol->site.span, second = symbol->site.span;
    bool is_one_text = first.begin == second.begin && equals(earlier->unit->report->files.items[first.file],
                                                             definition->unit->report->files.items[second.file]);
    const char *advice = !is_one_text                    ? "keep one, or make it static"
                         : symbol->space == SPACE_NONE   ? "declare it extern here, and define it in one file"
                         : symbol->space == SPACE_KERNEL ? "make it static, or define it in one file"
                                                         : "make it inline";
    /* The finding is the same whichever of the two files is asked about, so that a baseline holds it for both. */
    const struct linked_symbol *told =
        earlier->unit->is_subject && !definition->unit->is_subject && second.end ? earlier : definition;
    struct finding *finding = link_flag(told->unit, &rule_duplicate_device_definition, told->symbol->site,
                                        "'%s' is defined by both %s and %s, so the link fails: %s", symbol->name,
                                        unit_name(earlier->unit), unit_name(definition->unit), advice);
    if (finding) finding->span = link_span(told->unit, definition->unit, second);
    if (!is_one_text) link_note(told->unit, finding, earlier->unit, first, "the other definition is here");
}
