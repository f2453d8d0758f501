/* The names that nvcc's front end takes in place of numbers, for the warnings that a rule stands for. */
#include "analysis/compilers/toolchain/flags.h"

#include "analysis/compilers/toolchain/words.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int number;
} names[] = {
    {"wrong_entity_for_attribute", 1835},
    {"h_hd_illegal_call", 20011},
    {"esa_on_defaulted_function_ignored", 20012},
    {"h_hd_illegal_call_constexpr", 20013},
    {"h_hd_illegal_call_generic", 20014},
    {"h_hd_illegal_call_generic_constexpr", 20015},
    {"device_function_redeclared_with_host", 20035},
    {"device_function_redeclared_with_host_device", 20036},
    {"device_function_redeclared_without_device", 20037},
    {"host_function_redeclared_with_device", 20039},
    {"host_function_redeclared_with_host_device", 20040},
    {"static_var_with_dynamic_init", 20054},
    {"device_var_read_in_host", 20091},
    {"device_var_written_in_host", 20092},
    {"device_var_address_taken_in_host", 20093},
    {"host_var_read_in_device", 20094},
    {"host_var_written_in_device", 20095},
    {"host_var_address_taken_in_device", 20096},
    {"this_addr_capture_ext_lambda", 20178},
    {"cuda_demote_unsupported_floating_point", 20208},
};

int nvcc_diagnostic_number(const char *word) {
    if (word_is_number(word)) return (int)strtol(word, NULL, 10);
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (equals(word, names[index].name)) return names[index].number;
    return 0;
}
