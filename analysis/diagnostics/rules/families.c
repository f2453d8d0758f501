#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/port/answer.h"
#include "support/hash.h"

#define FAMILY_ROW(name, compares_sides) {check_##name, compares_sides},
static const struct {
    void (*run)(struct check *check);
    bool compares_sides;
} families[] = {EACH_FAMILY(FAMILY_ROW)};

void add_findings(const struct model *model, unsigned seed, struct report *report) {
    struct arbiter arbiter = {.model = model};
    unsigned order[COUNT_OF(families)] = {0};
    for (unsigned index = 0; index < COUNT_OF(families); index++) {
        unsigned slot = seed ? (unsigned)(hash_number(seed, index) % (index + 1)) : index;
        order[index] = order[slot];
        order[slot] = index;
    }
    for (size_t index = 0; index < COUNT_OF(families); index++) {
        /* A sketch has only one pass. */
        if (families[order[index]].compares_sides && model->device->facts->is_sketch) continue;
        struct check check = check_for_family(&arbiter, order[index], families[order[index]].compares_sides);
        families[order[index]].run(&check);
    }
    arbiter_decide(&arbiter, report);
    if (asks_for_port(&model->request->port)) add_porting(model, report);
}
