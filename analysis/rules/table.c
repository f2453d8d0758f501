#include "analysis/rules/rule.h"

#include "support/array.h"
#include "support/text.h"

static const struct rule *const rules[] = {&rule_incomplete_analysis, &rule_compiler_error, &rule_unused_ignore};

size_t rule_count(void) { return COUNT_OF(rules); }

const struct rule *rule_at(size_t index) { return rules[index]; }

const struct rule *rule_named(const char *name) {
    for (size_t index = 0; index < rule_count(); index++)
        if (equals(rules[index]->name, name)) return rules[index];
    return NULL;
}
