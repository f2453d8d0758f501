/* The names that nvcc's front end takes in place of numbers, for the warnings that a rule stands for. */
#include "analysis/toolchain/flags.h"

#include "analysis/toolchain/words.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int number;
} names[] = {
    {"esa_on_defaulted_function_ignored", 20012},
    {"static_var_with_dynamic_init", 20054},
};

int nvcc_diagnostic_number(const char *word) {
    if (word_is_number(word)) return (int)strtol(word, NULL, 10);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (equals(word, names[index].name)) return names[index].number;
    return 0;
}
