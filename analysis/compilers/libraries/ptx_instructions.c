#include "analysis/compilers/libraries/ptx_instructions.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"

#include <stdio.h>

/* Before CUDA 13, sm_110 was called sm_101. */
#define WITH_TENSOR_MEMORY "sm_100f sm_101f sm_103f sm_110f"
#define BLACKWELL WITH_TENSOR_MEMORY " sm_120f sm_121f"

/* The first row that matches counts, so the rows that fewer GPUs have come first. */
static const struct ptx_instruction instructions[] = {
    {"wgmma", .only = "sm_90a"},
    {"tcgen05.kind::i8", .only = "sm_100a sm_101a sm_110a"},
    {"tcgen05.shift|scale_vec::1X|scale_vec::2X|scale_vec::4X", .only = "sm_100a sm_101a sm_103a sm_110a"},
    {"tcgen05.ld.red", .only = "sm_101f sm_103f sm_110f"},
    {"tcgen05", .only = WITH_TENSOR_MEMORY},
    {"cp.cta_group::1|cta_group::2|tile::scatter4", .only = WITH_TENSOR_MEMORY},
    {"cp.tile::gather4.prefetch|shared::cluster", .only = WITH_TENSOR_MEMORY},
    {"cvt.rs", .only = "sm_100a sm_103a"},
    {"redux.f32", .only = "sm_100f sm_103f"},
    {"mma.sp::ordered_metadata.kind::mxf4|kind::mxf4nvf4", .only = "sm_120a sm_121a"},
    {"mma.block_scale|e2m1|e2m3|e3m2", .only = "sm_120f sm_121f"},
    {"mma.kind::f8f6f4.sp::ordered_metadata.f16", .only = "sm_120f sm_121f"},
    {"mma.kind::f8f6f4", .only = BLACKWELL},
    {"cvt.e2m1x2|e2m3x2|e3m2x2|ue8m0x2", .only = BLACKWELL},
    {"ldmatrix|stmatrix.m16n16|m8n16|m16n8", .only = BLACKWELL},
    {"clusterlaunchcontrol.multicast::cluster::all", .only = BLACKWELL},
    {"setmaxnreg|tensormap.!cp_fenceproxy", .only = "sm_90a " BLACKWELL},

    {"shfl|vote.!sync", .until = 70},

    {"clusterlaunchcontrol", .since = 100},
    {"cp.cp_mask|tile::gather4", .since = 100},
    {"add|sub|mul|fma.f32x2", .since = 100},
    {"add|sub|fma.f32.f16|bf16", .since = 100},
    {"cvt.tf32.satfinite.rn|rz", .since = 100},
    {"ld|st.v8.b32|u32|s32|f32", .since = 100},
    {"ld|st.v4.b64|u64|s64|f64", .since = 100},
    {"st.bulk", .since = 100},
    {"st|red.async.release", .since = 100},

    {"*.cluster|shared::cluster", .since = 90},
    {"elect|getctarank|griddepcontrol|mapa|multimem|stmatrix|tensormap", .since = 90},
    {"%clusterid|%nclusterid|%cluster_ctaid|%cluster_nctaid|%cluster_ctarank|%cluster_nctarank", .since = 90},
    {"%is_explicit_cluster|%aggr_smem_size", .since = 90},
    {"cp.bulk", .since = 90},
    {"st|red|fence.async", .since = 90},
    {"fence.tensormap::generic", .since = 90},
    {"prefetch.tensormap", .since = 90},
    {"mbarrier.try_wait|expect_tx|complete_tx|relaxed", .since = 90},
    {"add|sub|mul|set|setp|tanh|ex2|atom|red.bf16|bf16x2", .since = 90},
    {"add|min|max.u16x2|s16x2", .since = 90},
    {"min|max.relu", .since = 90},
    {"fma.oob", .since = 90},
    {"atom|red.v2|v4|v8|b128", .since = 90},
    {"cvt.bf16.!f32", .since = 90},
    {"cvt.tf32.rn|rz", .since = 90},
    {"mma.f64.m16n8k4|m16n8k8|m16n8k16", .since = 90},

    {"mma|cvt.e4m3|e5m2|e4m3x2|e5m2x2", .since = 89},
    {"min|max.xorsign", .since = 86},

    {"*.bf16|bf16x2|tf32|relu|L2::cache_hint|L2::256B", .since = 80},
    {"applypriority|createpolicy|discard|mbarrier|redux", .since = 80},
    {"%reserved_smem_offset_begin|%reserved_smem_offset_end|%reserved_smem_offset_cap", .since = 80},
    {"%reserved_smem_offset_0|%reserved_smem_offset_1", .since = 80},
    {"cp.async", .since = 80},
    {"prefetch.L2::evict_last|L2::evict_normal", .since = 80},
    {"min|max.NaN|f16|f16x2", .since = 80},
    {"cvt.f16x2.f32", .since = 80},
    {"mma|wmma.f64|and", .since = 80},
    {"mma.m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256", .since = 80},

    {"ldmatrix|movmatrix|tanh", .since = 75},
    {"ex2.f16|f16x2", .since = 75},
    {"ld.L2::64B|L2::128B", .since = 75},
    {"cvt.pack.u4|s4|u2|s2", .since = 75},
    {"mma|wmma.m16n8k8|m8n8k16|m8n8k32|m8n8k128", .since = 75},

    {"cvt.pack", .since = 72},
    {"wmma.u8|s8|s32", .since = 72},

    {"bmsk|fence|match|mma|nanosleep|szext|wmma", .since = 70},
    {"ld|st|atom|red|mov.relaxed|acquire|release|acq_rel|weak|b128", .since = 70},
    {"ld|st.L1::evict_first|L1::evict_last|L1::evict_normal|L1::evict_unchanged|L1::no_allocate", .since = 70},
    {"cvt.satfinite", .since = 70},
    {"atom|red.f16|b16", .since = 70},
    {"cvta|isspacep.param", .since = 70},

    {"dp2a|dp4a", .since = 61},
    {"atom|red.cta|gpu|sys|f64|f16x2", .since = 60},
    {"membar.proxy", .since = 60},
    {"add|sub|mul|fma|neg|abs|set|setp.f16|f16x2", .since = 53},
    {"alloca|stacksave|stackrestore", .since = 52},
};

const struct ptx_instruction *ptx_instruction_at(size_t index) {
    return index < COUNT_OF(instructions) ? &instructions[index] : NULL;
}

/* NULL if this part is the last. */
static const char *next_part(const char *part) {
    const char *dot = strchr(part, '.');
    return dot ? dot + 1 : NULL;
}

static bool is_among_choices(const char *part, const char *choices) {
    size_t length = strcspn(part, ".");
    for (const char *choice = choices;; choice++) {
        size_t choice_length = strcspn(choice, "|.");
        if (choice_length == length && memcmp(choice, part, length) == 0) return true;
        choice += choice_length;
        if (*choice != '|') return false;
    }
}

static bool has_modifier(const char *word, const char *choices) {
    for (const char *part = next_part(word); part; part = next_part(part))
        if (is_among_choices(part, choices)) return true;
    return false;
}

static bool matches(const char *word, const char *pattern) {
    if (*pattern != '*' && !is_among_choices(word, pattern)) return false;
    /* An operand that is pasted into the opcode may add any modifier. */
    bool is_open = strpbrk(word, "$%") != NULL;
    for (const char *choices = next_part(pattern); choices; choices = next_part(choices))
        if (*choices == '!' ? is_open || has_modifier(word, choices + 1) : !has_modifier(word, choices)) return false;
    return true;
}

const struct ptx_instruction *ptx_instruction_named(const char *word) {
    for (size_t index = 0; index < COUNT_OF(instructions); index++)
        if (matches(word, instructions[index].pattern)) return &instructions[index];
    return NULL;
}

bool has_ptx_instruction(const char *architecture, const struct ptx_instruction *instruction) {
    int number = cuda_arch_of(architecture) / 10;
    if (!instruction->only) return instruction->until ? number < instruction->until : number >= instruction->since;
    if (!is_specific_sm(architecture)) return false;
    char family[sizeof "sm_2147483647f"];
    snprintf(family, sizeof family, "sm_%df", number);
    return word_is_among(architecture, instruction->only) || word_is_among(family, instruction->only) ||
           !is_known_sm(architecture);
}
