#include "analysis/compilers/libraries/amd_builtins.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "support/buffer.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#define CDNA "908 90a 942-950"

/* The first row that matches counts. */
static const struct amd_builtin builtins[] = {
    {"mfma_scale_* mfma_f32_16x16x32_*f16 mfma_f32_32x32x16_*f16 mfma_i32_16x16x64_i8 mfma_i32_32x32x32_i8",
     .gpus = "950"},
    {"smfmac_*_16x16x128_* smfmac_*_32x32x64_* smfmac_f32_16x16x64_*f16 smfmac_f32_32x32x32_*f16", .gpus = "950"},
    {"mfma_*_fp8 mfma_*_bf8 smfmac_*_fp8 smfmac_*_bf8", .gpus = "942-950"},
    {"mfma_*_i8 smfmac_*", .gpus = "942-950", .declared_for = CDNA},
    {"mfma_*_xf32", .gpus = "942", .declared_for = CDNA},
    {"mfma_*_1k mfma_f64_*", .gpus = "90a 942-950", .declared_for = CDNA},
    {"mfma_*bf16 mfma_i32_32x32x8i8 mfma_i32_16x16x16i8", .gpus = "908 90a", .declared_for = CDNA},
    {"mfma_*", .gpus = CDNA},

    {"wmma_*_w32", .gpus = "1100-1153", .declared_for = "1100-1251", .wavefront_size = 32},
    {"wmma_*_w64", .gpus = "1100-1153", .declared_for = "1100-1251", .wavefront_size = 64},
    {"wmma_*_w32_gfx12 swmmac_*_w32", .gpus = "1200-1201", .declared_for = "1200-1251", .wavefront_size = 32},
    {"wmma_*_w64_gfx12 swmmac_*_w64", .gpus = "1200-1201", .declared_for = "1200-1251", .wavefront_size = 64},
    {"wmma_* swmmac_*", .gpus = "1250-1251"},

    {"sdot2 udot2 sdot4 sdot8", .gpus = "906-908 90a 942-950 1011-1012 1030-1036"},
    {"udot4 udot8", .gpus = "906-908 90a 942-950 1011-1012 1030-1251"},
    {"fdot2", .gpus = "906-908 90a 942-950 1011-1012 1030-1201"},
    {"fdot2_f32_bf16", .gpus = "950 1100-1201"},
    {"fdot2_f16_f16 fdot2_bf16_bf16", .gpus = "1100-1201"},
    {"dot4_f32_*", .gpus = "1200-1201"},
    {"sudot4 sudot8 permlane64 s_sendmsg_rtn* s_wait_event_export_ready", .gpus = "1100-1251"},

    {"ballot_w32 inverse_ballot_w32", .gpus = "1010-1251", .wavefront_size = 32},
    {"inverse_ballot_w64", .gpus = "600-1201", .wavefront_size = 64},
    {"permlane16 permlanex16 mov_dpp8 image_bvh_intersect_ray*", .gpus = "1010-1251"},
    {"permlane16_swap bitop3_* prng_b32 ashr_pk_*", .gpus = "950 1250-1251"},

    {"global_atomic_fadd_f32 raw_ptr_buffer_atomic_fadd_f32", .gpus = "90a 942-950 1100-1251"},
    {"global_atomic_fadd_v2f16 raw_ptr_buffer_atomic_fadd_v2f16", .gpus = "90a 942-950 1200-1251"},
    {"global_atomic_f*_f64 flat_atomic_f*_f64 ds_atomic_fadd_f64", .gpus = "90a 942-950"},
    {"flat_atomic_fadd_f32", .gpus = "942-950"},
    {"*_atomic_fadd_v2* cvt_f32_[fb][pf]8 cvt_pk_f32_[fb][pf]8 cvt_pk_[fb][pf]8_f32 cvt_sr_[fb][pf]8_f32",
     .gpus = "942-950 1200-1251"},

    {"global_load_tr_b64_v2i32 global_load_tr_b128_v8*", .gpus = "1200-1251", .wavefront_size = 32},
    {"global_load_tr_b64_i32 global_load_tr_b128_v4*", .gpus = "1200-1201", .wavefront_size = 64},
    {"permlane*16_var s_barrier_* s_get_*barrier_state s_*prefetch_data s_sleep_var", .gpus = "1200-1251"},
    {"cluster_* tensor_* tanh* *_load_tr[0-9]* *_async_* cvt_scale_pk* cvt_scalef32_*pk8_* cvt_scalef32_*_pk16_* "
     "cvt_scalef32_pk16_* cvt_f16_* cvt_pk_f16_* cvt_pk_*8_f16",
     .gpus = "1250-1251"},
    {"cvt_scalef32_* cvt_sr_bf16_f32 cvt_sr_f16_f32 ds_read_tr* permlane32_swap", .gpus = "950"},

    {"global_load_lds load_to_lds *_ptr_buffer_load_lds", .gpus = "900-1036"},
    {"image_load_* image_store_* image_sample_[123c]*", .gpus = "600-90c 1010-1201"},
    {"s_memtime", .gpus = "600-1036"},
    {"s_memrealtime", .gpus = "801-1036"},
    {"ds_gws_init ds_gws_barrier ds_gws_sema_[vp] ds_gws_sema_br", .gpus = "600-1153"},
    {"fmed3h", .gpus = "900-1251"},
    {"mov_dpp update_dpp perm", .gpus = "801-1251"},
};

const struct amd_builtin *amd_builtin_at(size_t index) { return index < COUNT_OF(builtins) ? &builtins[index] : NULL; }

static bool matches_any(const char *name, const char *patterns) {
    enum { LONGEST_PATTERN = 63 };
    for (size_t length; *patterns; patterns += length + (patterns[length] == ' ')) {
        length = strcspn(patterns, " ");
        char pattern[LONGEST_PATTERN + 1];
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, name, 0) == 0) return true;
    }
    return false;
}

const struct amd_builtin *amd_builtin_named(const char *name) {
    static const char prefix[] = "__builtin_amdgcn_";
    if (!starts_with(name, prefix)) return NULL;
    for (size_t index = 0; index < COUNT_OF(builtins); index++)
        if (matches_any(name + strlen(prefix), builtins[index].names)) return &builtins[index];
    return NULL;
}

static bool is_among_gpus(long gfx, const char *gpus) {
    for (char *rest = NULL; *gpus; gpus = rest) {
        long first = strtol(gpus, &rest, 16), last = *rest == '-' ? strtol(rest + 1, &rest, 16) : first;
        if (first <= gfx && gfx <= last) return true;
    }
    return false;
}

enum builtin_support amd_builtin_support(const struct build *build, const char *architecture,
                                         const struct amd_builtin *builtin) {
    long gfx = gfx_number_of(architecture);
    if (builtin->wavefront_size && builtin->wavefront_size != wavefront_size_of(build, architecture))
        return BUILTIN_UNDECLARED;
    if (is_among_gpus(gfx, builtin->gpus)) return BUILTIN_SUPPORTED;
    return builtin->declared_for && is_among_gpus(gfx, builtin->declared_for) ? BUILTIN_DECLARED : BUILTIN_UNDECLARED;
}

const char *amd_builtin_needs(struct arena *arena, const struct amd_builtin *builtin) {
    struct buffer words = {0};
    buffer_add_string(&words, "gfx");
    for (const char *at = builtin->gpus; *at; at++) {
        const char *joint = *at == '-' ? " to gfx" : strchr(at + 1, ' ') ? ", gfx" : " or gfx";
        if (*at == '-' || *at == ' ')
            buffer_add_string(&words, joint);
        else
            buffer_add(&words, at, 1);
    }
    if (builtin->wavefront_size) buffer_format(&words, ", with wavefronts of %d", builtin->wavefront_size);
    return buffer_finish(&words, arena);
}
