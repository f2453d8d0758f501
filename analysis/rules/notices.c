/* What keeps the analysis from being complete. */
#include "analysis/rules/families.h"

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
        if (!is_ordinary(check->model, program, error)) continue;
        struct candidate *finding =
            flag_error(check, &rule_compiler_error, SEVERITY_ERROR, error, "%s", error->message);
        array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
    }
}

void check_notices(struct check *check) {
    struct place start = {.file = check->model->subject};
    array_each (problem, &check->build->problems)
        flag(check, &rule_incomplete_analysis, SEVERITY_WARNING, start, "%s", *problem);

    if (check->model->request->show_compiler_errors) {
        show_error(check, check->device);
        show_error(check, check->host);
    }
    const struct parser_error *cause = check->model->parse_error;
    if (!cause) return;
    if (cause->kind == ERROR_MISSING_HEADER) {
        flag_missing_header(check, cause);
        return;
    }
    flag_error(check, &rule_incomplete_analysis, SEVERITY_INFORMATION, cause, "not checked around this C++ error: %s",
               cause->message);
}
