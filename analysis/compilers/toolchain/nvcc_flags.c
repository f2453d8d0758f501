/* nvcc's options. Like nvcc, this turns those for the preprocessor into a command for the host compiler. */
#include "analysis/compilers/toolchain/flags.h"

#include "analysis/compilers/toolchain/words.h"

enum meaning {
    /* These have no value. */
    RELAXED_CONSTEXPR,
    EXTENDED_LAMBDA,
    DEVICE_C,
    DEVICE_W,
    DEVICE_ONLY,
    INTERMEDIATE_ONLY,
    LINK_TIME_OPTIMIZATION,
    HOST_ONLY_MOVE,
    HOST_ONLY_INITIALIZER_LIST,
    DEVICE_DEBUG,
    WHOLE_PROGRAM,
    NO_EXCEPTIONS,
    NO_WARNINGS,
    WARN_CAPTURES_THIS,
    /* These have one. */
    MACRO,
    PATH,
    OPTIMIZE,
    TEMPLATE_DEPTH,
    STANDARD,
    ARCHITECTURE,
    GENERATE_CODE,
    GPU_CODE,
    STATIC_KERNEL_STUBS,
    RELOCATABLE,
    DEFAULT_STREAM,
    HOST_COMPILER,
    HOST_OPTIONS,
    FRONT_END_OPTIONS,
    BAZEL_OPTION,
    WARNINGS_AS_ERRORS,
    DIAG_SUPPRESS,
    DIAG_ERROR,
    DIAG_WARN,
    IGNORED,
};

struct option {
    const char *long_name, *short_name;
    enum meaning meaning;
};

static const struct option options[] = {
    {"--include-path", "-I", PATH},
    {"--system-include", "-isystem", PATH},
    {"--pre-include", "-include", PATH},
    {"--define-macro", "-D", MACRO},
    {"--undefine-macro", "-U", MACRO},
    {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr", RELAXED_CONSTEXPR},
    {"--relaxed-constexpr", "-relaxed-constexpr", RELAXED_CONSTEXPR},
    {"--extended-lambda", "-extended-lambda", EXTENDED_LAMBDA},
    {"--expt-extended-lambda", "-expt-extended-lambda", EXTENDED_LAMBDA},
    {"--device-c", "-dc", DEVICE_C},
    {"--device-w", "-dw", DEVICE_W},
    {"--ptx", "-ptx", INTERMEDIATE_ONLY},
    {"--cubin", "-cubin", DEVICE_ONLY},
    {"--fatbin", "-fatbin", DEVICE_ONLY},
    {"--optix-ir", "-optix-ir", INTERMEDIATE_ONLY},
    {"--ltoir", "-ltoir", INTERMEDIATE_ONLY},
    {"--dlink-time-opt", "-dlto", LINK_TIME_OPTIMIZATION},
    {"--lto", "-lto", LINK_TIME_OPTIMIZATION},
    {"--no-host-device-move-forward", "-nohdmoveforward", HOST_ONLY_MOVE},
    {"--no-host-device-initializer-list", "-nohdinitlist", HOST_ONLY_INITIALIZER_LIST},
    {"--device-debug", "-G", DEVICE_DEBUG},
    {"--extensible-whole-program", "-ewp", WHOLE_PROGRAM},
    {"--no-exceptions", "-noeh", NO_EXCEPTIONS},
    {"--disable-warnings", "-w", NO_WARNINGS},
    {"--Wext-lambda-captures-this", "-Wext-lambda-captures-this", WARN_CAPTURES_THIS},
    {"--optimize", "-O", OPTIMIZE},
    {"--ftemplate-depth", "-ftemplate-depth", TEMPLATE_DEPTH},
    {"--std", "-std", STANDARD},
    {"--gpu-architecture", "-arch", ARCHITECTURE},
    {"--generate-code", "-gencode", GENERATE_CODE},
    {"--gpu-code", "-code", GPU_CODE},
    {"--static-global-template-stub", "-static-global-template-stub", STATIC_KERNEL_STUBS},
    {"--relocatable-device-code", "-rdc", RELOCATABLE},
    {"--default-stream", "-default-stream", DEFAULT_STREAM},
    {"--compiler-bindir", "-ccbin", HOST_COMPILER},
    {"--compiler-options", "-Xcompiler", HOST_OPTIONS},
    {"--cudafe-options", "-Xcudafe", FRONT_END_OPTIONS},
    {"--nvcc_options", "-nvcc_options", BAZEL_OPTION},
    {"--Werror", "-Werror", WARNINGS_AS_ERRORS},
    {"--diag-suppress", "-diag-suppress", DIAG_SUPPRESS},
    {"--diag-error", "-diag-error", DIAG_ERROR},
    {"--diag-warn", "-diag-warn", DIAG_WARN},
    /* An ignored option needs to be listed only if its value can look like a flag. */
    {"--ptxas-options", "-Xptxas", IGNORED},
    {"--linker-options", "-Xlinker", IGNORED},
    {"--nvlink-options", "-Xnvlink", IGNORED},
    {"--archive-options", "-Xarchive", IGNORED},
    {"--fatbin-options", "-Xfatbin", IGNORED},
    {"--cicc-options", "-Xcicc", IGNORED},
    {"--run-args", "-run-args", IGNORED},
    {"--output-file", "-o", IGNORED},
    {"--dependency-output", "-MF", IGNORED},
    {"--dependency-target-name", "-MT", IGNORED},
};

struct nvcc_reader {
    struct flags *flags;
    string_list forwarded;  /* -Xcompiler's and unknown flags, which come first in the host compiler's command */
    string_list translated; /* nvcc's own, in the host compiler's spelling */
};

static void read_words(struct nvcc_reader *reader, const string_list *words);

static bool takes_value(const struct option *option) { return option->meaning >= MACRO; }

/* Returns what follows the name in `word`, or NULL if the word is another option. One-letter options need no `=`. */
static const char *after_name(const char *word, const char *name, bool has_value) {
    if (!starts_with(word, name)) return NULL;
    const char *rest = word + strlen(name);
    return !*rest || (has_value && (*rest == '=' || strlen(name) == 2)) ? rest : NULL;
}

static const struct option *find_option(const char *word, const char **rest) {
    for (const struct option *option = options; word[0] == '-' && option < options + COUNT_OF(options); option++) {
        const char *name = word[1] == '-' ? option->long_name : option->short_name;
        *rest = after_name(word, name, takes_value(option));
        if (*rest) return option;
    }
    return NULL;
}

static const char *without_quotes(struct arena *arena, const char *word) {
    size_t length = strlen(word);
    return length >= 2 && word[0] == '"' && word[length - 1] == '"' ? arena_copy(arena, word + 1, length - 2) : word;
}

static void translate_list(struct nvcc_reader *reader, const struct option *option, const char *list) {
    struct arena *arena = reader->flags->arena;
    enum driver driver = reader->flags->invocation->driver;
    string_list items = {0};
    /* A wrapper takes GCC's syntax, and escapes the commas itself. */
    if (driver == DRIVER_NVCC || !reader->flags->invocation->program)
        items = words_split_list(arena, list);
    else
        array_push(arena, &items, list);
    array_each (item, &items) {
        array_push(arena, &reader->translated, option->short_name);
        array_push(arena, &reader->translated, without_quotes(arena, *item));
    }
}

/* nvcc pastes each item into a shell command, so quotes and spaces are read once more. */
static void split_forwarded_options(struct arena *arena, const char *list, string_list *words) {
    string_list items = words_split_list(arena, list);
    array_each (item, &items) words_split_string(arena, *item, words);
}

static void set_diagnostics(struct flags *flags, enum meaning meaning, const char *list) {
    enum { DIAGNOSTICS_LIMIT = 4096 }; /* more than nvcc has, and it keeps the removals cheap */
    struct build *build = flags->build;
    string_list items = words_split_list(flags->arena, list);
    array_each (item, &items) {
        int number = nvcc_diagnostic_number(*item);
        if (!number || build->suppressed.count + build->promoted.count >= DIAGNOSTICS_LIMIT) continue;
        array_retain(known, &build->suppressed, *known != number);
        array_retain(known, &build->promoted, *known != number);
        if (meaning == DIAG_SUPPRESS) array_push(flags->arena, &build->suppressed, number);
        if (meaning == DIAG_ERROR) array_push(flags->arena, &build->promoted, number);
    }
}

static void read_front_end_options(struct flags *flags, const char *list) {
    static const struct option severities[] = {
        {"--diag_suppress", NULL, DIAG_SUPPRESS},
        {"--diag_remark", NULL, DIAG_SUPPRESS},
        {"--diag_error", NULL, DIAG_ERROR},
        {"--diag_warning", NULL, DIAG_WARN},
    };
    string_list words = {0};
    split_forwarded_options(flags->arena, list, &words);
    struct word_cursor cursor = {&words, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        if (equals(word, "--promote_warnings")) flags->build->warnings_are_errors = true;
        if (word_is_among(word, "-w --no_warnings")) flags->build->warnings_are_off = true;
        for (size_t index = 0; index < COUNT_OF(severities); index++) {
            const char *rest = after_name(word, severities[index].long_name, true);
            const char *value = rest && !*rest ? words_take(&cursor) : rest;
            if (value) set_diagnostics(flags, severities[index].meaning, value + (*value == '='));
        }
    }
}

static void read_warnings_as_errors(struct flags *flags, const char *list) {
    struct build *build = flags->build;
    string_list kinds = words_split_list(flags->arena, list);
    build->warnings_are_errors |= string_list_has(&kinds, "all-warnings");
    build->cross_space_call_is_error |= string_list_has(&kinds, "cross-execution-space-call");
    build->captures_this_is_error |= string_list_has(&kinds, "ext-lambda-captures-this");
    build->captures_this_warns |= build->captures_this_is_error;
}

static void read_machine_codes(struct flags *flags, const char *architecture, const char *list) {
    for (const char *gpu = list; gpu && (gpu = strstr(gpu, "sm_")); gpu++)
        array_push(flags->arena, &flags->machine_codes,
                   (struct machine_code){architecture, arena_copy(flags->arena, gpu, strcspn(gpu, ",]\\\"'"))});
}

/* Only `arch=` decides `__CUDA_ARCH__`; `code=` is what the PTX is then assembled for. */
static void read_generate_code(struct flags *flags, const char *specification) {
    const char *name = strstr(specification, "arch=");
    if (!name) return;
    name += strlen("arch=");
    name += strspn(name, "\\\"'");
    name = arena_copy(flags->arena, name, strcspn(name, ",\\\"'"));
    read_machine_codes(flags, name, strstr(specification, "code="));
    const char *form = contains(specification, "sm_") ? "sm" : contains(specification, "lto_") ? "lto" : NULL;
    if (form && starts_with(name, "compute_")) name = arena_format(flags->arena, "%s%s", form, strchr(name, '_'));
    flags_add_architecture(flags, name);
}

/* nvcc itself keeps only the last. A wrapper may keep another, and a script's may be alternatives. */
static void read_arch_option(struct flags *flags, const char *name) {
    if (flags->arch_option && flags->invocation->driver == DRIVER_NVCC)
        flags_remove_architecture(flags, flags->arch_option);
    flags_add_architecture(flags, flags->arch_option = name);
}

/* Bazel's wrapper passes `-nvcc_options=NAME` on as `--NAME`. */
static void read_bazel_option(struct nvcc_reader *reader, const char *value) {
    struct arena *arena = reader->flags->arena;
    if (starts_with(value, "nvcc_options")) return;
    string_list words = {0};
    array_push(arena, &words, arena_format(arena, "--%s", value));
    read_words(reader, &words);
}

static void apply(struct nvcc_reader *reader, const struct option *option, const char *value) {
    struct flags *flags = reader->flags;
    struct arena *arena = flags->arena;
    struct build *build = flags->build;
    switch (option->meaning) {
    case RELAXED_CONSTEXPR: build->relaxed_constexpr = true; break;
    case EXTENDED_LAMBDA: build->extended_lambda = true; break;
    case DEVICE_C: build->relocatable_device_code = true; break;
    case DEVICE_W: build->relocatable_device_code = false; break;
    case DEVICE_ONLY: build->omits_pass[PASS_HOST] = true; break;
    case INTERMEDIATE_ONLY: build->omits_pass[PASS_HOST] = flags->stops_before_assembly = true; break;
    case LINK_TIME_OPTIMIZATION: build->link_time_optimization = true; break;
    case HOST_ONLY_MOVE: build->no_host_device_move = true; break;
    case HOST_ONLY_INITIALIZER_LIST: build->no_host_device_initializer_list = true; break;
    case DEVICE_DEBUG: build->device_debug = true; break;
    case WHOLE_PROGRAM: build->extensible_whole_program = true; break;
    case NO_EXCEPTIONS: array_push(arena, &reader->translated, "-fno-exceptions"); break;
    case NO_WARNINGS: build->warnings_are_off = true; break;
    case WARN_CAPTURES_THIS: build->captures_this_warns = true; break;
    case MACRO:
    case PATH: translate_list(reader, option, value); break;
    case OPTIMIZE: array_push(arena, &reader->translated, arena_format(arena, "-O%s", value)); break;
    case TEMPLATE_DEPTH:
    case STANDARD:
        array_push(arena, &reader->translated, arena_format(arena, "%s=%s", option->short_name, value));
        break;
    case ARCHITECTURE: read_arch_option(flags, value); break;
    case GENERATE_CODE: read_generate_code(flags, value); break;
    case GPU_CODE:
        flags->has_code_option = true;
        flags->has_machine_code |= contains(value, "sm_");
        read_machine_codes(flags, NULL, value);
        break;
    case STATIC_KERNEL_STUBS: flags->static_kernel_stubs = value; break;
    case RELOCATABLE: build->relocatable_device_code = equals(value, "true"); break;
    case DEFAULT_STREAM: build->per_thread_stream = equals(value, "per-thread"); break;
    case HOST_COMPILER: flags->host_compiler = without_quotes(arena, value); break;
    case HOST_OPTIONS: split_forwarded_options(arena, value, &reader->forwarded); break;
    case FRONT_END_OPTIONS: read_front_end_options(flags, value); break;
    case BAZEL_OPTION: read_bazel_option(reader, value); break;
    case WARNINGS_AS_ERRORS: read_warnings_as_errors(flags, value); break;
    case DIAG_SUPPRESS:
    case DIAG_ERROR:
    case DIAG_WARN: set_diagnostics(flags, option->meaning, value); break;
    case IGNORED: break;
    }
}

/* Takes the value from the next word. Through a wrapper, `-Werror` and `-O` may be GCC's, which have no value. */
static const char *take_value(const struct option *option, struct word_cursor *cursor) {
    const char *next = words_peek(cursor);
    bool may_lack_value = option->meaning == WARNINGS_AS_ERRORS || option->meaning == OPTIMIZE;
    return !next || (may_lack_value && next[0] == '-') ? NULL : words_take(cursor);
}

static void read_words(struct nvcc_reader *reader, const string_list *words) {
    struct word_cursor cursor = {words, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        const char *value = NULL;
        const struct option *option = find_option(word, &value);
        if (!option) {
            array_push(reader->flags->arena, &reader->forwarded, word);
            continue;
        }
        if (takes_value(option)) value = *value ? value + (*value == '=') : take_value(option, &cursor);
        if (value) apply(reader, option, value);
    }
}

void flags_read_nvcc(struct flags *flags, const string_list *words) {
    struct nvcc_reader reader = {.flags = flags};
    read_words(&reader, words);
    /* -dlto implies relocatable device code, even beside -rdc=false. */
    flags->build->relocatable_device_code |= flags->build->link_time_optimization;
    string_list forwarded = response_files_expand(&flags->invocation->response_files, &reader.forwarded);
    flags_read_host_compiler(flags, &forwarded);
    flags_read_host_compiler(flags, &reader.translated);
}
