#include "analysis/diagnostics/rules/table.h"

#include "analysis/diagnostics/rules/rules.h"
#include "support/array.h"
#include "support/text.h"

#define ADDRESS_OF_RULE(name) &rule_##name,
static const struct rule *const rules[] = {EACH_RULE(ADDRESS_OF_RULE)};

size_t rule_count(void) { return COUNT_OF(rules); }

const struct rule *rule_at(size_t index) { return rules[index]; }

const struct rule *rule_named(const char *name) {
    for (size_t index = 0; index < rule_count(); index++)
        if (equals(rules[index]->name, name)) return rules[index];
    return NULL;
}
