#include "analysis/compilers/toolchain/architecture.h"

#include "analysis/compilers/toolchain/toolkit.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/buffer.h"

#include <ctype.h>
#include <stdlib.h>

enum { OLDEST_SM = 30, SM_LIMIT = 1000 };

/* `native` is taken to mean these, since asking the GPU would mean running a program. */
static const char usual_sm[] = "sm_80";
static const char usual_gfx[] = "gfx90a";

/* These are the architectures that clang 22 knows. */
static const char clang_sm[] =
    "30 32 35 37 50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 90a 100 100a 101 101a 103 103a "
    "110 110a 120 120a 121 121a";
static const char clang_gfx[] =
    "600 601 602 700 701 702 703 704 705 801 802 803 805 810 900 902 904 906 908 909 90a 90c "
    "942 950 1010 1011 1012 1013 1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 "
    "1150 1151 1152 1153 1200 1201 1250 1251";

/* What `-arch=all` means, by the first toolkit that has each and the first that has dropped it. */
static const struct {
    int number, since, until;
} nvcc_sm[] = {
    {35, 0, 1200},     {37, 0, 1200},  {50, 0, 1300},  {52, 0, 1300},  {53, 0, 1300},  {60, 0, 1300},
    {61, 0, 1300},     {62, 0, 1300},  {70, 0, 1300},  {72, 0, 1300},  {75, 0, 0},     {80, 1100, 0},
    {86, 1101, 0},     {87, 1104, 0},  {88, 1300, 0},  {89, 1108, 0},  {90, 1108, 0},  {100, 1208, 0},
    {101, 1208, 1300}, {103, 1209, 0}, {110, 1300, 0}, {120, 1208, 0}, {121, 1209, 0},
};

struct sm {
    int number;         /* 0 for none */
    const char *suffix; /* "", "f" or "a": ever more specific */
};

static struct sm parse_sm(const char *name) {
    if (starts_with(name, "sm_") || starts_with(name, "compute_") || starts_with(name, "lto_"))
        name = strchr(name, '_') + 1;
    if (!isdigit((unsigned char)*name)) return (struct sm){0, ""};
    char *suffix = NULL;
    long number = strtol(name, &suffix, 10);
    bool is_valid = number >= OLDEST_SM && number < SM_LIMIT && (!*suffix || word_is_among(suffix, "a f"));
    return is_valid ? (struct sm){(int)number, suffix} : (struct sm){0, ""};
}

static int sm_rank(struct sm sm) { return (sm.number * 3) + (*sm.suffix == 'a' ? 2 : *sm.suffix == 'f'); }

/* Returns the architecture itself if clang knows it, or else the next older one that it does. */
static struct sm nearest_clang_sm(struct arena *arena, struct sm sm) {
    while (!word_is_among(arena_format(arena, "%d%s", sm.number, sm.suffix), clang_sm))
        sm = (struct sm){*sm.suffix ? sm.number : sm.number - 1, ""};
    return sm;
}

/* AMD's names are hexadecimal, so gfx90a:xnack+ is 0x90a. gfx10-3-generic counts as 0x1030. 0 for anything else. */
long gfx_number_of(const char *name) {
    if (!starts_with(name, "gfx") || !isdigit((unsigned char)name[3])) return 0;
    char *rest = NULL;
    long number = strtol(name + 3, &rest, 16);
    if (number > 0xffff) return 0;
    if (contains(rest, "-generic")) return (number << 8) + (isdigit((unsigned char)rest[1]) ? (rest[1] - '0') << 4 : 0);
    return number >= 0x100 && (!*rest || *rest == ':') ? number : 0;
}

static long nearest_clang_gfx(long wanted) {
    long nearest = 0;
    for (const char *at = clang_gfx; *at;) {
        char *rest = NULL;
        long known = strtol(at, &rest, 16);
        if (!nearest || labs(known - wanted) < labs(nearest - wanted)) nearest = known;
        at = rest;
    }
    return nearest;
}

static long rank_of(const char *name) { return gfx_number_of(name) ? gfx_number_of(name) : sm_rank(parse_sm(name)); }

static int compare_architectures(const void *one, const void *other) {
    long a = rank_of(((const struct architecture *)one)->name), b = rank_of(((const struct architecture *)other)->name);
    return (a < b) - (a > b);
}

/* Returns the name as libclang can be given it, or NULL if it is not of the build's vendor. */
static const char *plain_name(const struct flags *flags, const char *name) {
    if (!architecture_is_for(name, flags->build->language)) return NULL;
    if (gfx_number_of(name)) return arena_format(flags->arena, "gfx%lx", nearest_clang_gfx(gfx_number_of(name)));
    struct sm sm = parse_sm(name);
    if (flags->build->dialect == DIALECT_CLANG) sm = nearest_clang_sm(flags->arena, sm);
    return arena_format(flags->arena, "sm_%d%s", sm.number, sm.suffix);
}

static const char *assembled_for(const struct flags *flags, const char *name) {
    const char *gpu = NULL;
    array_each (code, &flags->machine_codes) {
        if (code->architecture && !architecture_matches(code->architecture, name)) continue;
        if (gpu && !equals(gpu, code->gpu)) return name;
        gpu = code->gpu;
    }
    return gpu ? gpu : name;
}

/* From CUDA 12.9 on, nvcc has ptxas check the PTX for sm_90 and newer, though it makes no machine code of it. */
static bool verifies_ptx(const struct flags *flags, const char *written) {
    const struct build *build = flags->build;
    return build->dialect == DIALECT_NVCC && toolkit_cuda_version(&build->toolkit) >= 1209 &&
           starts_with(written, "compute_") && parse_sm(written).number >= 90 && !build->link_time_optimization &&
           !flags->stops_before_assembly;
}

/* `added` has the name as it is written, and says where that is from. */
static void add_architecture(const struct flags *flags, struct architecture added) {
    struct build *build = flags->build;
    const char *written = added.name;
    added.name = plain_name(flags, written);
    if (!added.name) return;
    added.assembled_for = assembled_for(flags, added.name);
    bool is_virtual = starts_with(written, "compute_") || starts_with(written, "lto_");
    added.is_assembled = !flags->stops_before_assembly && (!is_virtual || flags->has_machine_code);
    added.is_verified = added.is_assembled || verifies_ptx(flags, written);
    array_each (name, &flags->flagged_architectures) added.has_own_flags |= architecture_matches(*name, added.name);
    array_each (known, &build->architectures) {
        if (!equals(known->name, added.name)) continue;
        known->is_assembled |= added.is_assembled;
        known->is_verified |= added.is_verified;
        known->is_placeholder &= added.is_placeholder;
        known->is_implied &= added.is_implied;
        return;
    }
    array_push(flags->arena, &build->architectures, added);
}

typedef ARRAY(struct architecture) architecture_list;

/* What `-arch=all` or `all-major` stands for. */
static void add_all_sm(const struct flags *flags, const char *name, architecture_list *list) {
    int version = toolkit_cuda_version(&flags->build->toolkit), oldest = 0;
    for (size_t index = 0; index < COUNT_OF(nvcc_sm); index++) {
        int number = nvcc_sm[index].number;
        if (version < nvcc_sm[index].since || (nvcc_sm[index].until && version >= nvcc_sm[index].until)) continue;
        if (!oldest) oldest = number;
        if (equals(name, "all") || number == oldest || number % 10 == 0)
            array_push(flags->arena, list, (struct architecture){.name = arena_format(flags->arena, "sm_%d", number)});
    }
}

/* A compiler's default lacks much that code relies on, so it is believed only of a real command. hipcc has none: it
 * asks the machine's GPU. */
static struct architecture default_architecture(const struct flags *flags) {
    const struct build *build = flags->build;
    bool is_clang = build->dialect == DIALECT_CLANG && flags->invocation->driver == DRIVER_CLANG;
    if (build->language == LANGUAGE_HIP) {
        bool has_default = is_clang && !flags->architectures.count;
        return (struct architecture){.name = has_default ? "gfx906" : usual_gfx, .is_placeholder = !has_default};
    }
    bool is_old = is_clang || (toolkit_cuda_version(&build->toolkit) < 1300 && flags->invocation->program);
    return (struct architecture){.name = is_old ? "sm_52" : "sm_75"};
}

/* Lists the flags' architectures that are of the build's vendor, with `all` and `native` expanded. */
static architecture_list written_architectures(const struct flags *flags) {
    const struct build *build = flags->build;
    bool is_cuda = build->language == LANGUAGE_CUDA;
    architecture_list list = {0};
    array_each (name, &flags->architectures) {
        if (is_cuda && word_is_among(*name, "all all-major")) add_all_sm(flags, *name, &list);
        if (is_cuda && equals(*name, "native"))
            array_push(flags->arena, &list, (struct architecture){.name = usual_sm, .is_placeholder = true});
        if (architecture_is_for(*name, build->language))
            array_push(flags->arena, &list, (struct architecture){.name = *name});
    }
    if (flags->arch_option && is_specific_sm(flags->arch_option) && build->dialect == DIALECT_NVCC &&
        !flags->has_code_option && !build->omits_pass[PASS_HOST]) {
        const char *plain = arena_format(flags->arena, "compute_%d", parse_sm(flags->arch_option).number);
        array_push(flags->arena, &list, (struct architecture){.name = plain, .is_implied = true});
    }
    return list;
}

static const char *cuda_arch_list_of(struct arena *arena, const architecture_list *written) {
    bool has[SM_LIMIT] = {0};
    array_each (architecture, written) has[parse_sm(architecture->name).number] = true;
    struct buffer list = {0};
    for (int number = OLDEST_SM; number < SM_LIMIT; number++)
        if (has[number]) buffer_format(&list, "%s%d", list.length ? "," : "", number * 10);
    return buffer_finish(&list, arena);
}

const char *architecture_choose(const struct flags *flags, const char *setting) {
    struct build *build = flags->build;
    architecture_list written = written_architectures(flags);
    bool is_narrowed = setting && architecture_is_for(setting, build->language);
    if (is_narrowed || !written.count)
        array_push(flags->arena, &written,
                   is_narrowed ? (struct architecture){.name = setting} : default_architecture(flags));
    build->device_reads_host_memory = true;
    for (size_t index = is_narrowed ? written.count - 1 : 0; index < written.count; index++) {
        add_architecture(flags, written.items[index]);
        build->device_reads_host_memory &= contains(written.items[index].name, ":xnack+");
    }
    array_sort(&build->architectures, compare_architectures);
    size_t most = build->architecture_certainty == CHOICE_GIVEN ? MOST_ARCHITECTURES : 1;
    if (build->architectures.count > most && build->architecture_certainty == CHOICE_GIVEN)
        array_push(flags->arena, &build->problems,
                   arena_format(flags->arena,
                                "the command has %zu architectures, and only the newest %d are checked, not %s or "
                                "older: check those with another command",
                                build->architectures.count, MOST_ARCHITECTURES, build->architectures.items[most].name));
    if (build->architectures.count > most) build->architectures.count = most;
    build->architecture = build->architectures.items[0].name;
    array_each (architecture, &build->architectures)
        if (flags->target && equals(architecture->name, flags->target)) build->architecture = architecture->name;
    build->cuda_arch = cuda_arch_of(build->architecture);
    return cuda_arch_list_of(flags->arena, &written);
}

int cuda_arch_of(const char *name) { return parse_sm(name).number * 10; }

bool is_specific_sm(const char *name) { return *parse_sm(name).suffix; }

bool is_known_sm(const char *name) {
    for (size_t index = 0; index < COUNT_OF(nvcc_sm); index++)
        if (nvcc_sm[index].number == parse_sm(name).number) return true;
    return false;
}

int wavefront_size_of(const struct build *build, const char *name) {
    return gfx_number_of(name) >= 0x1000 && build->wavefront_size != 64 ? 32 : 64;
}

bool architecture_matches(const char *one, const char *other) {
    return !gfx_number_of(one) == !gfx_number_of(other) && rank_of(one) == rank_of(other);
}

const char *next_sm(struct arena *arena, const char *name) {
    for (size_t index = 0; index < COUNT_OF(nvcc_sm); index++)
        if (nvcc_sm[index].number > parse_sm(name).number) return arena_format(arena, "sm_%d", nvcc_sm[index].number);
    return NULL;
}

bool architecture_is_name(const char *name) { return parse_sm(name).number || gfx_number_of(name); }

bool architecture_is_for(const char *name, enum gpu_language language) {
    return language == LANGUAGE_HIP ? gfx_number_of(name) != 0 : parse_sm(name).number != 0;
}

const char *architecture_to_assume(const struct build *build) {
    if (build->language == LANGUAGE_HIP) return usual_gfx;
    return toolkit_cuda_version(&build->toolkit) >= 1108 ? "sm_90" : "sm_80";
}
