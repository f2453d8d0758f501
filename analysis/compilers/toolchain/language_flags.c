#include "analysis/compilers/toolchain/language_flags.h"

#include "analysis/compilers/toolchain/flags.h"
#include "analysis/compilers/toolchain/words.h"

static const char switches[] = "exceptions rtti signed-char unsigned-char char8_t short-wchar short-enums declspec "
                               "ms-extensions operator-names sized-deallocation aligned-new aligned-allocation "
                               "access-control gnu-keywords dollars-in-identifiers "
                               "fast-math finite-math-only math-errno pic PIC pie PIE";
static const char gpu_switches[] = "gpu-defer-diag gpu-exclude-wrong-side-overloads gpu-allow-device-init "
                                   "offload-implicit-host-device-templates gpu-approx-transcendentals";

#ifdef __x86_64__
static const char x86_features[] =
    "sse3 ssse3 sse4 sse4.1 sse4.2 sse4a avx avx2 fma fma4 f16c bmi bmi2 popcnt lzcnt aes pclmul cx16 adx sha gfni "
    "vaes "
    "vpclmulqdq movbe rdrnd rdseed rtm xsave avxvnni avx512f avx512bw avx512cd avx512dq avx512vl avx512vnni avx512bf16 "
    "avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq amx-tile amx-int8 amx-bf16";
/* These are all the 64-bit processors that both GCC and clang 22 know. */
static const char x86_processors[] =
    "native x86-64 x86-64-v2 x86-64-v3 x86-64-v4 nocona core2 nehalem corei7 westmere sandybridge corei7-avx ivybridge "
    "core-avx-i haswell core-avx2 broadwell skylake skylake-avx512 cascadelake cooperlake cannonlake icelake-client "
    "icelake-server tigerlake rocketlake sapphirerapids emeraldrapids graniterapids graniterapids-d diamondrapids "
    "alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake pantherlake novalake wildcatlake bonnell atom "
    "silvermont slm goldmont goldmont-plus tremont gracemont sierraforest grandridge clearwaterforest knl knm k8 "
    "k8-sse3 "
    "opteron opteron-sse3 athlon64 athlon64-sse3 athlon-fx amdfam10 barcelona bdver1 bdver2 bdver3 bdver4 btver1 "
    "btver2 "
    "znver1 znver2 znver3 znver4 znver5";
#endif

const struct allowed_flags allowed_flags[] = {
    {"-f", switches, SCOPE_ANY},
    {"-fno-", switches, SCOPE_ANY},
    {"-f", gpu_switches, SCOPE_CLANG},
    {"-fgpu-default-stream=", "legacy per-thread", SCOPE_CLANG},
    {"-m", "wavefrontsize64 cumode no-cumode", SCOPE_HIP_DEVICE},
    {"-O", "0 1 2 3 s z g fast", SCOPE_ANY},
    {"-ftemplate-depth=", NULL, SCOPE_ANY},
    {"-fconstexpr-depth=", NULL, SCOPE_ANY},
    {"-fconstexpr-steps=", NULL, SCOPE_ANY},
    {"-fbracket-depth=", NULL, SCOPE_ANY},
#ifdef __x86_64__
    /* These flags decide which intrinsics a project's headers use. */
    {"-m", x86_features, SCOPE_ANY},
    {"-mno-", x86_features, SCOPE_ANY},
    {"-march=", x86_processors, SCOPE_ANY},
#endif
};

const size_t allowed_flags_count = COUNT_OF(allowed_flags);

static bool matches(const struct allowed_flags *allowed, const char *word) {
    if (!starts_with(word, allowed->prefix)) return false;
    const char *value = word + strlen(allowed->prefix);
    return allowed->values ? word_is_among(value, allowed->values) : word_is_number(value) && value[0] != '0';
}

static unsigned passes_in_scope(const struct build *build, enum flag_scope scope) {
    if (scope == SCOPE_HIP_DEVICE) return build->language == LANGUAGE_HIP ? ON_DEVICE : 0;
    return scope == SCOPE_ANY || build->dialect == DIALECT_CLANG ? ON_BOTH : 0;
}

void flags_add_language_flag(struct flags *flags, const char *word, unsigned passes) {
    for (const struct allowed_flags *allowed = allowed_flags; allowed < allowed_flags + allowed_flags_count;
         allowed++) {
        if (!matches(allowed, word)) continue;
        passes &= passes_in_scope(flags->build, allowed->scope);
        for (int pass = 0; pass < PASS_COUNT; pass++)
            if (passes & 1U << pass) array_push(flags->arena, &flags->build->language_flags[pass], word);
        return;
    }
}

void flags_set_standard(struct flags *flags, const char *name) {
    /* No toolkit of today parses as C++03, so that is read as C++11. */
    static const char *const spellings[] = {"11 0x 03 98", "14 1y", "17 1z", "20 2a", "23 2b", "26 2c"};
    const char *family = starts_with(name, "gnu++") ? "gnu++" : "c++";
    if (!starts_with(name, family)) return;
    for (size_t index = 0; index < COUNT_OF(spellings); index++)
        if (word_is_among(name + strlen(family), spellings[index]))
            flags->standard = arena_format(flags->arena, "%s%.2s", family, spellings[index]);
}
