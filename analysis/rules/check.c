#include "analysis/rules/check.h"

#include "support/hash.h"

void check_all_rules(struct check *check) {
    check_overloads(check);
    check_parse(check);
    check_declarations(check);
    check_kernels(check);
    check_lambdas(check);
    check_captures(check);
    check_calls(check);
    check_constexpr(check);
    check_silent_calls(check);
    check_device_features(check);
    check_variable_uses(check);
    check_variable_declarations(check);
    check_half(check);
    check_boundary(check);
    check_passes(check);
}

void for_each_use(struct check *check, const struct program *program, enum use_kind kind,
                  void (*judge)(struct check *check, struct occurrence occurrence)) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            if (use->kind != kind || !is_evaluated(use)) continue;
            if (!is_among(use, FUNCTION_USES) || target_of(*node, use))
                judge(check, (struct occurrence){program, *node, .use = use});
        }
}

void for_each_error(struct check *check, enum error_kind kind,
                    void (*judge)(struct check *check, const struct program *program,
                                  const struct parser_error *error)) {
    array_each (error, &check->device->facts->errors)
        if (error->kind == kind) judge(check, check->device, error);
    if (check->host == check->device) return;
    array_each (error, &check->host->facts->errors)
        if (error->kind == kind) judge(check, check->host, error);
}

static int liveliness(const struct node *node) {
    return is_reached(node, REACH_DEVICE) + is_reached(node, REACH_NAMED) + !is_pattern(node->function);
}

const struct node *node_around(const struct program *program, struct place place) {
    const struct node *best = NULL;
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        struct place extent = node->function->extent;
        if (!is_non_system(node->function->place)) break;
        if (!place_contains(extent, place) || is_implicit(node->function)) continue;
        uint32_t best_end = best ? best->function->extent.end : UINT32_MAX;
        if (extent.end < best_end || (best && extent.end == best_end && liveliness(node) > liveliness(best)))
            best = node;
    }
    return best;
}

void settle(struct check *check, fact_key one, fact_key other) {
    fact_key pair = hash_number(one, other);
    map_first_sight(check->arena, &check->settled, &pair, sizeof pair);
}

bool is_settled(const struct check *check, fact_key one, fact_key other) {
    fact_key pair = hash_number(one, other);
    return map_get(&check->settled, &pair, sizeof pair) != NULL;
}
