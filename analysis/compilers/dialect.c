#include "analysis/compilers/dialect.h"

static const struct dialect nvcc = {
    .rules = FOR_NVCC,
    .is_imitated = true,
    .has_extended_lambdas = true,
    .looks_operators_up_late = true,
    .elides_returned_locals = true,
    .folds_dead_operands = true,
    .has_libcudacxx = true,
    .lacks_nothrow_new = true,
    .lacks_complex = true,
    .narrows_long_double = true,
    .checks_unused_bodies = true,
    .skips_unused_device_templates = true,
    .rejects_rtti = true,
    .rejects_discarded_exceptions = true,
    .rejects_host_address_in_initializer = true,
    .rejects_renamed_kernel = true,
    .warns_of_device_variables = true,
    .lets_host_name_device_entities = true,
    .has_host_stubs = true,
    .keeps_variables_private = true,
    .drops_unnamed_kernels = true,
    .compares_linked_variables = true,
    .emits_unused_code = true,
    .separate_compilation = "-rdc=true",
    .why_constexpr_is_host_only = "constexpr, but nvcc keeps it on the host without `--expt-relaxed-constexpr`.",
};

static const struct dialect clang = {
    .rules = FOR_CLANG,
    .overloads_on_space = true,
    .copies_constants_to_device = true,
    .has_gnu_device_linkage = true,
    .assembles_uncalled_functions = true,
    .separate_compilation = "-fgpu-rdc",
    .why_constexpr_is_host_only = "constexpr, but `-fno-cuda-host-device-constexpr` keeps it on the host.",
};

const struct dialect *dialect_of(const struct build *build) { return build->dialect == DIALECT_NVCC ? &nvcc : &clang; }
