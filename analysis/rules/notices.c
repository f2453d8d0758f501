/* Rules about the analysis itself. */
#include "analysis/rules/check.h"

const struct rule rule_incomplete_analysis = {
    .name = "incomplete-analysis",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Part of the file could not be analysed, so findings may be missing.",
    .explanation = "A file that was not fully checked never looks clean. The finding stands at the cause: a warning "
                   "for a missing header or a failed worker, information for a C++ error. Everything else is still "
                   "checked. For a missing header, run `xspaced doctor FILE` to see the compile command in use.",
    .command = "nvcc",
    .flagged = "#include \"generated/config.h\"\n"
               "__global__ void fill(int *out) { *out = 1; }\n",
    .accepted = "__global__ void fill(int *out) { *out = 1; }\n",
};

const struct rule rule_compiler_error = {
    .name = "compiler-error",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_OFF,
    .summary = "An ordinary C++ error, in clang's words.",
    .explanation = "These are left to clangd or the C/C++ extension, unless the `showCompilerErrors` setting is on.",
    .command = "nvcc",
    .flagged = "__global__ void fill(int *out) { *out = count; }\n",
    .accepted = "__global__ void fill(int *out, int count) { *out = count; }\n",
};

const struct rule rule_unused_ignore = {
    .name = "unused-ignore",
    .kind = RULE_NOTICE,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_HINT,
    .summary = "An `xspaced: ignore` comment silences nothing.",
    .explanation = "The fault was mended or moved, or the rule's name is misspelt. Remove the comment, so that it "
                   "cannot hide a new fault.",
    .command = "nvcc",
    .flagged = "__device__ int seed();\n"
               "__global__ void fill(int *out) { *out = seed(); } // xspaced: ignore host-call-in-device-code\n",
    .accepted = "int seed();\n"
                "__global__ void fill(int *out) { *out = seed(); } // xspaced: ignore host-call-in-device-code\n",
};

/* Once libcu++ has refused a lambda, whatever needed its result fails too. */
static bool follows_refusal(const struct program *program, const struct parser_error *error) {
    array_each (other, &program->facts->errors)
        if (other->kind == ERROR_CLOSURE_ASSERTION && other->closure == error->closure) return true;
    return false;
}

/* An error that no other rule explains. */
static bool is_ordinary(const struct check *check, const struct parser_error *error) {
    if (follows_refusal(check->device, error) || follows_refusal(check->host, error)) return false;
    return error->kind == ERROR_OTHER || error->kind == ERROR_MISSING_HEADER ||
           error->kind == ERROR_PRECOMPILED_HEADER ||
           ((error->kind == ERROR_REDEFINITION || error->kind == ERROR_HIDDEN_OVERRIDE) &&
            !is_settled(check, error->place.file, error->place.begin));
}

static const struct parser_error *more_telling(const struct check *check, const struct program *program,
                                               const struct parser_error *cause) {
    array_each (error, &program->facts->errors) {
        if (!is_ordinary(check, error)) continue;
        if (!cause || (error->kind == ERROR_MISSING_HEADER && cause->kind != ERROR_MISSING_HEADER)) cause = error;
    }
    return cause;
}

static void flag_missing_header(struct check *check, const struct parser_error *error) {
    const char *advice = "add its folder to the compile command, or run `xspaced doctor` on this file";
    if (!check->build->toolkit.root)
        advice = check->build->language == LANGUAGE_HIP
                     ? "no ROCm was found, and the built-in declarations cover only the runtime"
                     : "no CUDA toolkit was found, and the built-in declarations cover only the runtime";
    advise_caller(check,
                  flag_error(check, &rule_incomplete_analysis, SEVERITY_WARNING, error,
                             "%s, so what depends on it is not checked", error->message),
                  "%s", advice);
}

static void show_error(struct check *check, const struct program *program) {
    array_each (error, &program->facts->errors) {
        if (!is_ordinary(check, error)) continue;
        struct finding *finding = flag_error(check, &rule_compiler_error, SEVERITY_ERROR, error, "%s", error->message);
        array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
    }
}

void check_parse(struct check *check) {
    struct place start = {.file = check->subject};
    array_each (problem, &check->build->problems)
        flag(check, &rule_incomplete_analysis, SEVERITY_WARNING, start, "%s", *problem);

    if (check->request->show_compiler_errors) {
        show_error(check, check->device);
        show_error(check, check->host);
    }
    const struct parser_error *cause = more_telling(check, check->host, more_telling(check, check->device, NULL));
    if (!cause) return;
    check->has_parse_errors = true;
    if (cause->kind != ERROR_MISSING_HEADER) check->misread = misread_text(check, cause->place);
    if (cause->kind == ERROR_MISSING_HEADER) {
        flag_missing_header(check, cause);
        return;
    }
    flag_error(check, &rule_incomplete_analysis, SEVERITY_INFORMATION, cause, "not checked around this C++ error: %s",
               cause->message);
}
