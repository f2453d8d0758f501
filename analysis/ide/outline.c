/* The subject file's functions at a glance: their ranges, their one-sided branches, and the hints for inferred spaces.
 */
#include "analysis/ide/hover.h"

#include "analysis/diagnostics/fixes/fixes.h"
#include "analysis/diagnostics/port/answer.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/ide/texts.h"
#include "support/lexer.h"

#include <stdlib.h>

static bool is_outlined(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    return function->extent.file == model->subject && function->kind != FUNCTION_INITIALIZER &&
           !is_implicit(function) && (function->lambda || function->declarations.count);
}

static bool is_inferred(const struct node *node) {
    return node->reason != REASON_WRITTEN && node->reason != REASON_NO_SPECIFIER;
}

/* Returns the declaration that is the definition, or NULL if its name comes from a macro or another file. */
static const struct declaration *definition_of(const struct function *function) {
    array_each (declaration, &function->declarations)
        if (place_contains(function->extent, declaration->name)) return declaration;
    return NULL;
}

/* A hint stands where the specifiers would be written. */
static uint32_t hint_offset(const struct model *model, const struct function *function) {
    if (function->lambda) return place_in(function, function->lambda->introducer).end;
    const struct declaration *declaration = definition_of(function);
    return specifier_position(text_at(model, declaration->head), declaration->head);
}

static void add_program_outline(const struct model *model, struct report *report, const struct program *program,
                                struct map *seen) {
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        const struct function *function = node->function;
        bool is_defined = function->body.file || is_defaulted(function);
        if (!is_outlined(model, node) || !is_defined ||
            !map_first_sight(model->arena, seen, &function->extent.begin, sizeof(uint32_t)))
            continue;
        struct region region = {
            function->extent.begin, function->extent.end,     arena_string(&report->arena, function->name),
            shown_space(node),      function->lambda != NULL, is_inferred(node)};
        array_push(&report->arena, &report->regions, region);
        if (!region.is_inferred || region.space == SPACE_HOST || (!function->lambda && !definition_of(function)))
            continue;
        array_push(&report->arena, &report->inlay_hints,
                   (struct inlay_hint){hint_offset(model, function), region.space,
                                       arena_string(&report->arena, reason_text(model, node))});
    }
}

static int compare_regions(const void *one, const void *other) {
    return compare_numbers(((const struct region *)one)->begin, ((const struct region *)other)->begin);
}

static int compare_hints(const void *one, const void *other) {
    return compare_numbers(((const struct inlay_hint *)one)->offset, ((const struct inlay_hint *)other)->offset);
}

/* Returns the one side that compiles the branch, or SPACE_NONE if both or neither do. */
static enum execution_space side_of_branch(const struct model *model, const struct branch *branch) {
    unsigned sides = SPACE_NONE;
    array_each (target, &model->targets)
        if (!is_false(takes_branch(model->macros, viewpoint_of(*target), branch)))
            sides |= target->pass == PASS_HOST ? SPACE_HOST : SPACE_DEVICE;
    return sides == SPACE_HOST_DEVICE ? SPACE_NONE : (enum execution_space)sides;
}

static void add_branch(const struct model *model, struct report *report, const struct branch *branch) {
    struct text text = text_at(model, (struct place){.file = model->subject});
    uint32_t begin = skip_line_break(text, line_end(text, branch->body)), end = line_start(text, branch->end);
    const struct region *around = NULL;
    enum execution_space side = branch->has_code && begin < end ? side_of_branch(model, branch) : SPACE_NONE;
    for (size_t index = 0; side && index < report->regions.count; index++) {
        const struct region *region = &report->regions.items[index];
        if (region->begin < branch->begin && branch->end < region->end) around = region;
        if (region->begin >= begin && region->end <= end && region->space == SPACE_HOST_DEVICE)
            array_push(&report->arena, &report->branches,
                       (struct region){region->begin, region->end, "", .space = side});
    }
    /* The region must end on its own last line, not at the start of the next. */
    while (end > begin && strchr("\r\n", text.bytes[end - 1])) end--;
    if (around && around->space == SPACE_HOST_DEVICE)
        array_push(&report->arena, &report->branches, (struct region){begin, end, "", .space = side});
}

static void add_branches(const struct model *model, struct report *report) {
    const struct source_file *subject = file_of(model, (struct place){.file = model->subject});
    bool has_both_sides = false;
    array_each (region, &report->regions) has_both_sides |= region->space == SPACE_HOST_DEVICE;
    if (!subject || !has_both_sides || model->build->omits_pass[PASS_HOST] || model->build->omits_pass[PASS_DEVICE])
        return;
    array_each (branch, &directives_of(model->macros, subject)->branches) add_branch(model, report, *branch);
}

void add_outline(const struct model *model, struct report *report) {
    struct map seen = {0};
    add_program_outline(model, report, model->device, &seen);
    if (model->host != model->device) add_program_outline(model, report, model->host, &seen);
    array_sort(&report->regions, compare_regions);
    add_branches(model, report);
    if (model->request->detail == DETAIL_EDITOR) add_port_sites(model, report);
    array_sort(&report->inlay_hints, compare_hints);
}
