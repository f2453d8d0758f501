#include "analysis/ir/function.h"

#include "support/text.h"

#include <ctype.h>

unsigned sides_of(const struct function *function) {
    unsigned space = (function->specifiers | function->implied) & EXECUTION_SPECIFIERS;
    return space & SPECIFIER_GLOBAL ? SPECIFIER_DEVICE : space ? space : SPECIFIER_HOST;
}

const char *without_scopes(const char *name) {
    for (const char *colons; (colons = strstr(name, "::")) && !starts_with(name, "operator");) name = colons + 2;
    return name;
}

bool is_operator_symbol(const struct function *function) {
    const char *name = unqualified_name(function);
    if (!starts_with(name, "operator")) return false;
    char symbol = name[strlen("operator")];
    return symbol != '_' && ispunct((unsigned char)symbol);
}
