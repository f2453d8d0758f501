#include "analysis/semantics/model/tally.h"

#include "analysis/semantics/model/unfinished_code.h"
#include "support/hash.h"

bool is_device_template(const struct model *model, const struct node *node) {
    const struct function *function = node->function;
    bool is_in_scope =
        model->request->detail == DETAIL_FINDINGS && equals(model->request->path, model->request->unit_path);
    return node->is_users && is_pattern(function) && function->body.file && function->kind != FUNCTION_LAMBDA &&
           function->specifiers & (SPECIFIER_DEVICE | SPECIFIER_GLOBAL) &&
           (is_in_scope || function->place.file == model->subject);
}

bool is_instantiated(const struct model *model, const struct node *pattern) {
    const struct node *on_host = program_node(model->host, pattern->function->key),
                      *on_device = program_node(model->device, pattern->function->key);
    return (on_host && on_host->instance) || (on_device && on_device->instance);
}

/* A library's kernel counts if the user's code launches it, as Kokkos's do for each `parallel_for`. */
static bool is_checked_kernel(const struct node *node) {
    const struct function *function = node->function;
    return node->space == SPACE_KERNEL && !is_pattern(function) && function->has_body && !function->has_gap &&
           is_reached(node, REACH_NAMED);
}

static bool has_ordinary_error(const struct model *model, const struct function *function) {
    each_overlap (error, &model->device->errors_by_start, function->extent)
        if (is_ordinary(model, model->device, error->item)) return true;
    return false;
}

void add_tally(const struct model *model, struct report *report) {
    struct tally *tally = &report->tally;
    fact_key last_file = model->subject;
    uint32_t file_index = SUBJECT_FILE;
    array_each (item, &model->device->nodes) {
        const struct function *function = (*item)->function;
        struct place place = function->place;
        if (is_checked_kernel(*item) && !(function->is_damaged && has_ordinary_error(model, function)))
            array_push(&report->arena, &tally->kernels, hash_number(function->key, place.file));
        if (!is_device_template(model, *item)) continue;
        /* The nodes of one file are together, and there may be thousands. */
        if (place.file != last_file) file_index = report_file(report, path_of(model, place));
        last_file = place.file;
        array_push(&report->arena, &tally->templates,
                   (struct device_template){arena_string(&report->arena, function->name),
                                            {file_index, place.begin, place.end},
                                            (*item)->space == SPACE_KERNEL,
                                            is_instantiated(model, *item)});
    }
}
