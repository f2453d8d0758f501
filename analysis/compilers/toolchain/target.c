#include "analysis/compilers/toolchain/target.h"

struct target parsed_target(const struct build *build, enum pass pass) {
    const struct architecture *architecture = build->architectures.items;
    while (architecture->name != build->architecture) architecture++;
    return (struct target){build, pass, architecture};
}

target_list targets_of(struct arena *arena, const struct build *build) {
    target_list targets = {0};
    if (!build->omits_pass[PASS_HOST]) array_push(arena, &targets, parsed_target(build, PASS_HOST));
    array_each (architecture, &build->architectures)
        if (!build->omits_pass[PASS_DEVICE])
            array_push(arena, &targets, (struct target){build, PASS_DEVICE, architecture});
    return targets;
}

unsigned parsed_targets(const target_list *targets) {
    unsigned set = 0;
    array_each (target, targets)
        if (target->architecture->name == target->build->architecture) set |= 1U << (target - targets->items);
    return set;
}

unsigned targets_on_side(const target_list *targets, enum pass pass) {
    unsigned set = 0;
    array_each (target, targets)
        if (target->pass == pass) set |= 1U << (target - targets->items);
    return set;
}
