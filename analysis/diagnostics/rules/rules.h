/* Every rule. Each is defined beside its check. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_RULES_RULES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_RULES_RULES_H

#include "analysis/report/rule.h"

/* The rules are in the order of the manual. */
#define EACH_RULE(RULE)                                                                                                \
    RULE(host_call_in_device_code)                                                                                     \
    RULE(device_call_in_host_code)                                                                                     \
    RULE(host_call_in_host_device_code)                                                                                \
    RULE(constexpr_call_across_spaces)                                                                                 \
    RULE(exception_in_device_code)                                                                                     \
    RULE(unsupported_in_device_code)                                                                                   \
    RULE(conflicting_execution_spaces)                                                                                 \
    RULE(override_changes_space)                                                                                       \
    RULE(ignored_specifier)                                                                                            \
    RULE(invalid_kernel_declaration)                                                                                   \
    RULE(kernel_parameters_too_large)                                                                                  \
    RULE(invalid_kernel_template_argument)                                                                             \
    RULE(invalid_launch)                                                                                               \
    RULE(launch_in_device_code)                                                                                        \
    RULE(host_lambda_in_kernel)                                                                                        \
    RULE(extended_lambda_needs_flag)                                                                                   \
    RULE(extended_lambda_restriction)                                                                                  \
    RULE(deduced_type_outside_device_code)                                                                             \
    RULE(reference_capture)                                                                                            \
    RULE(host_variable_in_device_code)                                                                                 \
    RULE(device_variable_in_host_code)                                                                                 \
    RULE(write_to_constant_memory)                                                                                     \
    RULE(restricted_variable_use)                                                                                      \
    RULE(invalid_device_initializer)                                                                                   \
    RULE(invalid_memory_space)                                                                                         \
    RULE(long_double_in_device_code)                                                                                   \
    RULE(invalid_half_operation)                                                                                       \
    RULE(unavailable_on_target)                                                                                        \
    RULE(missing_device_definition)                                                                                    \
    RULE(duplicate_device_definition)                                                                                  \
    RULE(mismatched_device_variable)                                                                                   \
    RULE(needs_separate_compilation)                                                                                   \
    RULE(too_much_static_memory)                                                                                       \
    RULE(relaxed_constexpr_host_code)                                                                                  \
    RULE(constexpr_differs_by_pass)                                                                                    \
    RULE(complex_in_device_code)                                                                                       \
    RULE(device_function_runs_on_host)                                                                                 \
    RULE(silenced_host_call)                                                                                           \
    RULE(host_call_in_uninstantiated_template)                                                                         \
    RULE(undefined_device_symbol)                                                                                      \
    RULE(device_address_on_host)                                                                                       \
    RULE(dropped_shared_initializer)                                                                                   \
    RULE(host_this_capture)                                                                                            \
    RULE(device_lambda_result_on_host)                                                                                 \
    RULE(lambda_differs_by_pass)                                                                                       \
    RULE(long_double_crosses_boundary)                                                                                 \
    RULE(polymorphic_kernel_argument)                                                                                  \
    RULE(host_reference_argument)                                                                                      \
    RULE(host_memory_in_device_code)                                                                                   \
    RULE(device_memory_in_host_code)                                                                                   \
    RULE(wrong_side_argument)                                                                                          \
    RULE(wrong_deallocator)                                                                                            \
    RULE(host_function_pointer)                                                                                        \
    RULE(failing_launch)                                                                                               \
    RULE(too_little_shared_memory)                                                                                     \
    RULE(missing_wait)                                                                                                 \
    RULE(launch_on_wrong_stream)                                                                                       \
    RULE(use_after_free)                                                                                               \
    RULE(dangling_graph_copy)                                                                                          \
    RULE(divergent_barrier)                                                                                            \
    RULE(shared_memory_race)                                                                                           \
    RULE(invalid_shuffle_width)                                                                                        \
    RULE(truncated_ballot)                                                                                             \
    RULE(type_differs_by_pass)                                                                                         \
    RULE(kernel_differs_by_pass)                                                                                       \
    RULE(constant_differs_by_pass)                                                                                     \
    RULE(cuda_arch_in_host_code)                                                                                       \
    RULE(cuda_arch_under_hip)                                                                                          \
    RULE(private_device_variable)                                                                                      \
    RULE(incomplete_analysis)                                                                                          \
    RULE(compiler_error)                                                                                               \
    RULE(unused_ignore)

#define DECLARE_RULE(name) extern const struct rule rule_##name;
EACH_RULE(DECLARE_RULE)
#undef DECLARE_RULE

#endif
