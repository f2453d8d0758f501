#include "analysis/toolchain/target.h"

target_list targets_of(struct arena *arena, const struct build *build) {
    target_list targets = {0};
    for (enum pass side = 0; side < PASS_COUNT; side++)
        if (!build->omits_pass[side]) array_push(arena, &targets, (struct target){build, side});
    return targets;
}

const struct target *target_on_side(const target_list *targets, enum pass side) {
    array_each (target, targets)
        if (target->side == side) return target;
    return NULL;
}
