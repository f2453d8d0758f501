#include "analysis/diagnostics/port/idioms.h"

#include "support/path.h"

static const struct idiom idioms[] = {
    {"Kokkos_Abort.hpp", "KOKKOS_IF_ON_HOST", "KOKKOS_IF_ON_HOST", "KOKKOS_IF_ON_DEVICE", "Kokkos::abort",
     "Kokkos::printf", .takes_message = true},
    {"AMReX.H", "AMREX_IF_ON_HOST", "AMREX_IF_ON_HOST", "AMREX_IF_ON_DEVICE", "amrex::Abort", "printf",
     .takes_message = true},
    /* ggml defines `__trap` for the other vendors' compilers. */
    {"ggml.h", "GGML_CUDA_NAME", NULL, NULL, "__trap", "printf", "GGML_ASSERT", "GGML_ABORT", false},
};

static const struct counterpart {
    const char *function, *header, *space;
} counterparts[] = {
    {"std::min", "Kokkos_MinMax.hpp", "Kokkos"},  {"std::max", "Kokkos_MinMax.hpp", "Kokkos"},
    {"std::clamp", "Kokkos_Clamp.hpp", "Kokkos"}, {"std::min", "AMReX_Algorithm.H", "amrex"},
    {"std::max", "AMReX_Algorithm.H", "amrex"},
};

static bool is_read_before(const struct model *model, const char *header, struct place place) {
    const struct facts *facts = model->device->facts;
    for (const struct facts *layer = facts; layer; layer = layer->below)
        array_each (file, &layer->files)
            if (equals(path_name((*file)->path), header) &&
                comes_before(facts, (struct place){.file = (*file)->key}, place))
                return true;
    return false;
}

const struct idiom *idiom_at(const struct model *model, struct place place) {
    for (const struct idiom *idiom = idioms; idiom != idioms + COUNT_OF(idioms); idiom++)
        if (is_read_before(model, idiom->header, place) &&
            definitions_of(model->macros, PASS_DEVICE, idiom->macro)->count)
            return idiom;
    return NULL;
}

const char *framework_namespace_for(const struct model *model, const struct function *function, struct place place) {
    for (const struct counterpart *each = counterparts; each != counterparts + COUNT_OF(counterparts); each++)
        if (equals(function->name, each->function) && is_read_before(model, each->header, place)) return each->space;
    return NULL;
}
