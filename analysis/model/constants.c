#include "analysis/model/constants.h"

#include "analysis/model/unfinished_code.h"

bool differs_by_pass(const struct model *model, const struct node *node) {
    const struct node *on_host = program_node(model->host, node->function->key);
    const struct node *on_device = program_node(model->device, node->function->key);
    return on_host && on_device && is_constexpr(node->function) && node->function->kind != FUNCTION_LAMBDA &&
           !is_defaulted(node->function) && on_host->function->body.file && on_device->function->body.file &&
           on_host->function->body_shape != on_device->function->body_shape && !on_host->function->is_damaged &&
           !on_device->function->is_damaged && !place_contains(model->misread, node->function->extent);
}
