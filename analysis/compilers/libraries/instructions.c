#include "analysis/compilers/libraries/instructions.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"

#define BLACKWELL_WITH_TENSOR_MEMORY "sm_100a sm_100f sm_101a sm_101f sm_103a sm_103f sm_110a sm_110f"

/* The first that matches counts. */
static const struct instruction ptx[] = {
    {"wgmma", .only = "sm_90a", .guard = "defined(__CUDA_ARCH_FEAT_SM90_ALL)"},
    {"tcgen05", .only = BLACKWELL_WITH_TENSOR_MEMORY, .guard = "__CUDA_ARCH_FAMILY_SPECIFIC__ / 200 == 5"},
    {"setmaxnreg", .only = "sm_90a " BLACKWELL_WITH_TENSOR_MEMORY " sm_120a sm_120f sm_121a sm_121f",
     .guard = "defined(__CUDA_ARCH_FEAT_SM90_ALL)"},
    {"cp.async.bulk", .oldest_sm = 90},
    {"cp.reduce.async", .oldest_sm = 90},
    {"stmatrix", .oldest_sm = 90},
    {"mbarrier.try_wait", .oldest_sm = 90},
    {"mbarrier.expect_tx", .oldest_sm = 90},
    {"elect.sync", .oldest_sm = 90},
    {"barrier.cluster", .oldest_sm = 90},
    {"mapa", .oldest_sm = 90},
    {"griddepcontrol", .oldest_sm = 90},
    {"fence.async", .oldest_sm = 90},
    {"fence.cluster", .oldest_sm = 90},
    {"multimem", .oldest_sm = 90},
    {"add.bf16", .oldest_sm = 90},
    {"add.bf16x2", .oldest_sm = 90},
    {"mul.bf16", .oldest_sm = 90},
    {"mul.bf16x2", .oldest_sm = 90},
    {"mma.e4m3", .oldest_sm = 89},
    {"mma.e5m2", .oldest_sm = 89},
    {"cvt.e4m3x2", .oldest_sm = 89},
    {"cvt.e5m2x2", .oldest_sm = 89},
    {"cp.async", .oldest_sm = 80},
    {"mma.f64", .oldest_sm = 80},
    {"mma.bf16", .oldest_sm = 80},
    {"mma.tf32", .oldest_sm = 80},
    {"mma.m16n8k16", .oldest_sm = 80},
    {"mma.m16n8k32", .oldest_sm = 80},
    {"redux.sync", .oldest_sm = 80},
    {"mbarrier", .oldest_sm = 80},
    {"createpolicy", .oldest_sm = 80},
    {"cvt.rn.bf16", .oldest_sm = 80},
    {"cvt.bf16x2", .oldest_sm = 80},
    {"cvt.tf32", .oldest_sm = 80},
    {"fma.bf16x2", .oldest_sm = 80},
    {"ldmatrix", .oldest_sm = 75},
    {"movmatrix", .oldest_sm = 75},
    {"mma.m16n8k8", .oldest_sm = 75},
    {"mma.m8n8k16", .oldest_sm = 75},
    {"tanh.approx", .oldest_sm = 75},
    {"ex2.f16x2", .oldest_sm = 75},
    {"mma", .oldest_sm = 70},
    {"match.sync", .oldest_sm = 70},
    {"nanosleep", .oldest_sm = 70},
    {"fence", .oldest_sm = 70},
    {"ld.acquire", .oldest_sm = 70},
    {"ld.relaxed", .oldest_sm = 70},
    {"st.release", .oldest_sm = 70},
    {"dp4a", .oldest_sm = 61},
    {"dp2a", .oldest_sm = 61},
};

static const struct instruction builtins[] = {
    {"__builtin_amdgcn_mfma_", .only = "gfx908 gfx90a gfx942 gfx950",
     .guard = "defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)"},
    {"__builtin_amdgcn_smfmac_", .only = "gfx942 gfx950", .guard = "defined(__gfx942__) || defined(__gfx950__)"},
    {"__builtin_amdgcn_wmma_",
     .only = "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1200 gfx1201 gfx1250 gfx1251",
     .guard = "defined(__GFX11__) || defined(__GFX12__)"},
};

const struct instruction *instruction_numbered(unsigned number) { return &ptx[number - 1]; }

static bool has_part_at(struct text opcode, uint32_t at, const char *part, size_t length) {
    return at + length <= opcode.length && memcmp(opcode.bytes + at, part, length) == 0 &&
           (at + length == opcode.length || opcode.bytes[at + length] == '.');
}

/* It starts with the name's first part, and has each of the others. */
static bool is_opcode(struct text opcode, const char *name) {
    size_t length = strcspn(name, ".");
    if (!has_part_at(opcode, 0, name, length)) return false;
    for (name += length; *name; name += length) {
        length = 1 + strcspn(name + 1, ".");
        uint32_t at = 0;
        while (at < opcode.length && !has_part_at(opcode, at, name, length)) at++;
        if (at == opcode.length) return false;
    }
    return true;
}

/* The word that a statement starts with, after any brace, comment or predicate. */
static struct text opcode_of(struct text statement) {
    uint32_t at = skip_blanks(statement, 0);
    while (byte_at(statement, at) == '{' || byte_at(statement, at) == '}') at = skip_blanks(statement, at + 1);
    if (byte_at(statement, at) == '@')
        at = skip_blanks(statement, at + (uint32_t)strcspn(statement.bytes + at, " \t;"));
    return text_slice(statement, at, at + (uint32_t)strcspn(statement.bytes + at, " \t\r\n;"));
}

unsigned next_ptx_instruction(const char **at) {
    while (**at) {
        size_t length = strcspn(*at, ";");
        struct text opcode = opcode_of((struct text){*at, length});
        *at += length + ((*at)[length] == ';');
        for (unsigned index = 0; index < COUNT_OF(ptx); index++)
            if (is_opcode(opcode, ptx[index].name)) return index + 1;
    }
    return 0;
}

/* No CPU that hosts a GPU has such opcodes: AArch64's only dot is that of a branch, as in `b.eq`, POWER's comes last,
 * and the assembler's own directives begin with theirs. */
static bool is_gpu_opcode(struct text opcode) {
    static const char *const amd_prefixes[] = {"v_", "s_", "ds_", "buffer_", "flat_", "global_"};
    for (size_t index = 0; index < COUNT_OF(amd_prefixes); index++)
        if (starts_with(opcode.bytes, amd_prefixes[index])) return true;
    uint32_t dot = identifier_end(opcode, 0);
    return (dot > 1 && byte_at(opcode, dot) == '.' && is_identifier_byte(byte_at(opcode, dot + 1))) ||
           text_is(opcode, "exit") || text_is(opcode, "brkpt");
}

bool is_gpu_assembly(const char *assembly) {
    for (size_t length; *assembly; assembly += length + (assembly[length] == ';')) {
        length = strcspn(assembly, ";");
        if (is_gpu_opcode(opcode_of((struct text){assembly, length}))) return true;
    }
    return false;
}

const struct instruction *instruction_of_builtin(const char *name) {
    for (size_t index = 0; index < COUNT_OF(builtins); index++)
        if (starts_with(name, builtins[index].name)) return &builtins[index];
    return NULL;
}

bool has_instruction(const char *architecture, const struct instruction *instruction) {
    return instruction->only ? word_is_among(architecture, instruction->only)
                             : cuda_arch_of(architecture) >= instruction->oldest_sm * 10;
}
