#include "server/cli/commands.h"

#include "analysis/compilers/toolchain/host_library.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/driver/analysis.h"
#include "analysis/driver/cache/store.h"
#include "server/cli/runner.h"
#include "server/cli/subject.h"
#include "support/buffer.h"

enum { LABEL_WIDTH = 16, PAGE_WIDTH = 110 };

struct doctor {
    struct arena *arena;
    const struct options *options;
    struct resolution resolution;
    struct build build;
    string_list advice; /* pairs: what is wrong, then what to do */
};

static void print_heading(const char *heading) {
    putchar('\n');
    paint(stdout, TONE_STRONG, "%s", heading);
    putchar('\n');
}

__attribute__((format(printf, 3, 4))) static void print_row(struct doctor *doctor, const char *label,
                                                            const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    paint(stdout, TONE_PLAIN, "  %-*s%s", LABEL_WIDTH, label, arena_vformat(doctor->arena, format, arguments));
    va_end(arguments);
    putchar('\n');
}

static const char *or_else(const char *text, const char *fallback) { return text ? text : fallback; }

/* Lines are wrapped only before a flag, so that its value stays with it. */
static void print_words(struct doctor *doctor, const char *label, const string_list *words) {
    struct buffer line = {0};
    for (size_t index = 0; index < words->count;) {
        const char *group = word_for_shell(doctor->arena, words->items[index++]);
        if (index < words->count && (words->items[index][0] != '-' || equals(group, "-Xclang")))
            group = arena_format(doctor->arena, "%s %s", group, word_for_shell(doctor->arena, words->items[index++]));
        if (line.length > 0 && LABEL_WIDTH + line.length + strlen(group) > PAGE_WIDTH) {
            print_row(doctor, label, "%s", buffer_finish(&line, doctor->arena));
            label = "";
        }
        buffer_format(&line, "%s%s", line.length > 0 ? " " : "", group);
    }
    if (line.length > 0) print_row(doctor, label, "%s", buffer_finish(&line, doctor->arena));
}

static void print_list(struct doctor *doctor, const char *label, const string_list *items) {
    array_each (item, items) print_row(doctor, item == items->items ? label : "", "%s", *item);
}

static void advise(struct doctor *doctor, const char *trouble, const char *remedy) {
    array_push(doctor->arena, &doctor->advice, trouble);
    array_push(doctor->arena, &doctor->advice, remedy);
}

static void print_entry(struct doctor *doctor) {
    const struct resolution *resolution = &doctor->resolution;
    const char *entry = resolution->entry_path;
    if (doctor->options->command.count > 0) {
        print_row(doctor, "entry", "the command after '--'");
    } else if (entry) {
        bool is_own = equals(entry, resolution->request.unit_path);
        print_row(doctor, "entry", "%s%s", entry, is_own ? "" : " (the nearest)");
    } else {
        print_row(doctor, "entry", resolution->is_gpu_code ? "none, so the flags are guessed" : "none");
    }
    if (resolution->database_advice)
        advise(doctor,
               resolution->database_path ? "the database has no entry that fits this file, so its flags are guessed"
                                         : "no compile_commands.json was found, so the flags are guessed",
               resolution->database_advice);
    if (resolution->lacks_torch) advise(doctor, no_torch, NULL);
}

static void print_sources_of_guess(struct doctor *doctor) {
    string_list sources = {0};
    array_each (stated, &doctor->resolution.request.command.stated)
        if (!string_list_has(&sources, stated->source)) array_push(doctor->arena, &sources, stated->source);
    print_list(doctor, "guessed from", &sources);
}

static void print_project(struct doctor *doctor) {
    const struct resolution *resolution = &doctor->resolution;
    const struct analysis_request *request = &resolution->request;
    print_heading("Project");
    print_row(doctor, "database", "%s", or_else(resolution->database_path, "none"));
    print_entry(doctor);
    if (resolution->is_gpu_code && !equals(request->path, request->unit_path))
        print_row(doctor, "included by", "%s", request->unit_path);
    if (request->command.arguments.count > 0) print_row(doctor, "directory", "%s", request->command.directory);
    print_words(doctor, "command", &request->command.arguments);
    array_each (other, &request->other_builds) {
        print_row(doctor, "other build", "%s", other->name);
        print_words(doctor, "", &other->command.arguments);
    }
    print_sources_of_guess(doctor);
    print_row(doctor, "settings", "%s", or_else(resolution->settings_path, "none"));
    print_words(doctor, "extra flags", &request->overrides.extra_flags);
    array_each (setting, &request->rule_settings)
        print_row(doctor, setting == request->rule_settings.items ? "rules" : "", "%s: %s", setting->rule->name,
                  severity_name(setting->severity));
    array_each (problem, &resolution->problems) {
        const char *line = problem->line ? arena_format(doctor->arena, ":%u", problem->line) : "";
        advise(doctor,
               arena_format(doctor->arena, "%s%s: %s", or_else(problem->path, "settings"), line, problem->message),
               NULL);
    }
}

static void print_numbers(struct doctor *doctor, const char *label, const diagnostic_numbers *numbers) {
    string_list words = {0};
    array_each (number, numbers) array_push(doctor->arena, &words, arena_format(doctor->arena, "%d", *number));
    print_words(doctor, label, &words);
}

static void print_build(struct doctor *doctor) {
    const struct build *build = &doctor->build;
    const char *clang = build->language == LANGUAGE_HIP ? "hip" : "clang-cuda";
    const char *rule_flags = strstr(build_summary(doctor->arena, build), " -");
    print_heading("Build");
    print_row(doctor, "dialect", "%s", build->dialect == DIALECT_NVCC ? "nvcc" : clang);
    print_row(doctor, "architecture", "%s", build->architecture);
    print_row(doctor, "standard", "%s", build->standard);
    print_row(doctor, "rule flags", "%s", rule_flags ? rule_flags + 1 : "none");
    if (doctor->resolution.request.command.origin != COMMAND_OWN)
        print_words(doctor, "include folders", &build->include_flags);
    print_numbers(doctor, "-diag-suppress", &build->suppressed);
    print_numbers(doctor, "-diag-error", &build->promoted);
    print_list(doctor, "response files", &build->response_files);
    array_each (problem, &build->problems) advise(doctor, *problem, NULL);
}

static void print_toolkit(struct doctor *doctor) {
    const struct toolkit *toolkit = &doctor->build.toolkit;
    bool is_hip = doctor->build.language == LANGUAGE_HIP, is_declined = doctor->options->project.no_toolkit;
    print_heading("Toolchain");
    if (toolkit->root) {
        print_row(doctor, "toolkit", "%s %d.%d in %s", is_hip ? "HIP" : "CUDA", toolkit->major, toolkit->minor,
                  toolkit->root);
        print_row(doctor, "found by", "%s", toolkit->found_by);
    } else {
        print_row(doctor, "toolkit", "none%s: built-in declarations stand in", is_declined ? ", by --no-toolkit" : "");
    }
    if (toolkit->root || is_declined) return;
    if (is_hip)
        advise(doctor, "HIP's headers were not found, so only the common API is known",
               "install ROCm or Debian's libamdhip64-dev, or set ROCM_PATH");
    else
        advise(doctor, "no CUDA toolkit was found, so only the common API is known, without Thrust, CUB or libcu++",
               "install the CUDA toolkit, then put nvcc on PATH or set CUDA_HOME");
}

static void print_host_tools(struct doctor *doctor) {
    const struct build *build = &doctor->build;
    print_row(doctor, "C++ library", "%s", or_else(build->host_library.gcc_install_directory, "no GCC has one"));
    if (!build->host_library.gcc_install_directory)
        advise(doctor, "no C++ standard library was found", host_library_remedy(doctor->arena));
    if (build->host_library.sysroot) print_row(doctor, "sysroot", "%s", build->host_library.sysroot);
    print_row(doctor, "libclang", "%s", analysis_libclang_version(doctor->arena));
    print_row(doctor, "its headers", "%s", or_else(build->resource_directory, "none"));
    if (!build->resource_directory)
        advise(doctor, "libclang's own headers are missing",
               "install libclang-common-22-dev, or conda-forge's clang, in the same version as libclang");
}

static void print_cache(struct doctor *doctor) {
    struct store_usage usage = store_usage(doctor->arena);
    print_row(doctor, "cache", "%s", or_else(usage.directory, "none"));
    print_row(doctor, "", "%zu precompiled header%s and %zu report%s, %.0f of %.0f MB", usage.entries,
              plural(usage.entries), usage.records, plural(usage.records), (double)usage.bytes / 1e6,
              (double)request_cache_capacity(&doctor->resolution.request) / 1e6);
    if (usage.problem)
        advise(doctor,
               arena_format(doctor->arena, "the cache cannot be used, which slows every analysis: %s", usage.problem),
               "mend that, or set XDG_CACHE_HOME to a folder of your own");
}

static void print_parser_arguments(struct doctor *doctor) {
    print_heading("Parser arguments");
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        string_list arguments = analysis_parser_arguments(doctor->arena, &doctor->build, pass);
        print_words(doctor, pass == PASS_HOST ? "host pass" : "device pass", &arguments);
    }
}

/* Only a parse shows whether the flags find every header. */
static void print_trial(struct doctor *doctor) {
    print_heading("Analysis");
    fflush(stdout);
    struct results results = {.atlas = {.arena = doctor->arena, .root = doctor->options->directory}};
    struct report *report = run_one_job(&(struct job){JOB_CHECK, .request = doctor->resolution.request});
    results_add_report(&results, report);
    const struct build *first = &doctor->build;
    if (report->targets.count && !equals(report->standard, first->standard))
        print_row(doctor, "standard", "%s, which the code fits better", report->standard);
    if (report->targets.count && !equals(report->targets.items[0].architecture, first->architecture))
        print_row(doctor, "architecture", "%s, which the code fits better", report->targets.items[0].architecture);
    const char *macros = report->build ? strstr(report->build, "-D") : NULL;
    if (macros) print_row(doctor, "macros", "%s, which the code fits better", macros);
    report_free(report);
    print_row(doctor, "result", "%s, with %zu finding%s", results_are_complete(&results) ? "complete" : "incomplete",
              results.findings.count, plural(results.findings.count));
    array_each (finding, &results.findings)
        if (finding->rule->marks_gap)
            advise(
                doctor,
                arena_format(doctor->arena, "%s:%u: %s", finding->place.path, finding->place.begin.line,
                             finding->message),
                "if your compiler accepts the file, build once for any generated headers, or add the missing -I and -D "
                "flags to \"extraFlags\" in .xspaced.json");
    atlas_release(&results.atlas);
}

static void print_advice(const struct doctor *doctor) {
    print_heading(doctor->advice.count > 0 ? "What to do" : "Nothing is missing");
    for (size_t index = 0; index < doctor->advice.count; index += 2) {
        const char *remedy = doctor->advice.items[index + 1];
        paint(stdout, TONE_WARNING, "  - %s", doctor->advice.items[index]);
        printf("\n%s%s%s", remedy ? "    " : "", or_else(remedy, ""), remedy ? "\n" : "");
    }
}

enum exit_status command_doctor(struct arena *arena, const struct options *options) {
    struct doctor doctor = {.arena = arena, .options = options};
    if (!resolve_only_subject(arena, options, &doctor.resolution)) return EXIT_TROUBLE;

    paint(stdout, TONE_STRONG, "xspaced %s on %s", XSPACED_VERSION, doctor.resolution.request.path);
    putchar('\n');
    print_project(&doctor);
    if (doctor.resolution.is_gpu_code) {
        doctor.build = analysis_first_build(arena, &doctor.resolution.request);
        print_build(&doctor);
        print_toolkit(&doctor);
        print_host_tools(&doctor);
        print_trial(&doctor);
        print_cache(&doctor);
    } else {
        advise(&doctor, not_gpu_code, NULL);
    }
    print_advice(&doctor);
    /* The arguments come last, since they are long and seldom the cause. */
    if (doctor.resolution.is_gpu_code) print_parser_arguments(&doctor);
    return EXIT_CLEAN;
}
