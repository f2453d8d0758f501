#include "analysis/toolchain/architecture.h"

#include "analysis/toolchain/toolkit.h"
#include "analysis/toolchain/words.h"
#include "support/buffer.h"

#include <ctype.h>
#include <stdlib.h>

enum { OLDEST_SM = 30, SM_LIMIT = 1000 };

/* What `native` is taken for, since asking the GPU would mean running a program. */
enum { USUAL_SM = 80 };
static const char usual_gfx[] = "gfx90a";

/* Those that clang 22 knows. */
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

struct sm_set {
    bool has[SM_LIMIT];
    struct sm newest;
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

static void add_sm(struct sm_set *set, struct sm sm) {
    if (!sm.number) return;
    set->has[sm.number] = true;
    if (sm_rank(sm) > sm_rank(set->newest)) set->newest = sm;
}

static void add_named_sm(struct sm_set *set, const char *name, int version) {
    add_sm(set, equals(name, "native") ? (struct sm){USUAL_SM, ""} : parse_sm(name));
    if (!word_is_among(name, "all all-major")) return;
    int oldest = 0;
    for (size_t index = 0; index < COUNT_OF(nvcc_sm); index++) {
        int number = nvcc_sm[index].number;
        if (version < nvcc_sm[index].since || (nvcc_sm[index].until && version >= nvcc_sm[index].until)) continue;
        if (!oldest) oldest = number;
        if (equals(name, "all") || number == oldest || number % 10 == 0) add_sm(set, (struct sm){number, ""});
    }
}

/* The same if clang knows it, else the next older one that it does. */
static struct sm nearest_clang_sm(struct arena *arena, struct sm sm) {
    while (!word_is_among(arena_format(arena, "%d%s", sm.number, sm.suffix), clang_sm))
        sm = (struct sm){*sm.suffix ? sm.number : sm.number - 1, ""};
    return sm;
}

static const char *choose_sm(const struct flags *flags, const char *setting) {
    struct build *build = flags->build;
    int version = toolkit_cuda_version(&build->toolkit);
    struct sm_set set = {.newest = {0, ""}};
    array_each (name, &flags->architectures) add_named_sm(&set, *name, version);
    struct sm chosen = parse_sm(setting ? setting : "");
    /* An old toolkit's default lacks much that code relies on, so it is believed only of a real command. */
    if (!chosen.number && !set.newest.number)
        chosen = (struct sm){version < 1300 && flags->invocation->program ? 52 : 75, ""};
    add_sm(&set, chosen);
    if (!chosen.number) chosen = set.newest;
    if (build->dialect == DIALECT_CLANG) chosen = nearest_clang_sm(flags->arena, chosen);
    build->architecture = arena_format(flags->arena, "sm_%d%s", chosen.number, chosen.suffix);
    build->cuda_arch = chosen.number * 10;

    struct buffer list = {0};
    for (int number = 0; number < SM_LIMIT; number++)
        if (set.has[number]) buffer_format(&list, "%s%d", list.length ? "," : "", number * 10);
    return buffer_finish(&list, flags->arena);
}

/* AMD's names are hexadecimal, so gfx90a:xnack+ is 0x90a. gfx10-3-generic counts as 0x1030. 0 for anything else. */
static long parse_gfx(const char *name) {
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

static void choose_gfx(const struct flags *flags, const char *setting) {
    long newest = 0;
    bool all_retry_faults = flags->architectures.count > 0;
    array_each (name, &flags->architectures) {
        long number = parse_gfx(*name);
        all_retry_faults &= contains(*name, ":xnack+");
        if (number > newest) newest = number;
    }
    long chosen = setting && parse_gfx(setting) ? parse_gfx(setting) : newest;
    flags->build->device_reads_host_memory =
        setting && parse_gfx(setting) ? contains(setting, ":xnack+") : all_retry_faults;
    flags->build->architecture = chosen ? arena_format(flags->arena, "gfx%lx", nearest_clang_gfx(chosen)) : usual_gfx;
}

const char *architecture_choose(const struct flags *flags, const char *setting) {
    if (flags->build->language == LANGUAGE_CUDA) return choose_sm(flags, setting);
    choose_gfx(flags, setting);
    return NULL;
}

bool architecture_is_name(const char *name) { return parse_sm(name).number || parse_gfx(name); }

bool architecture_is_for(const char *name, enum gpu_language language) {
    return language == LANGUAGE_HIP ? parse_gfx(name) != 0 : parse_sm(name).number != 0;
}

const char *architecture_to_assume(const struct build *build) {
    if (build->language == LANGUAGE_HIP) return usual_gfx;
    return toolkit_cuda_version(&build->toolkit) >= 1108 ? "sm_90" : "sm_80";
}
