/* What keeps the analysis from being complete. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/compilers/toolchain/host_library.h"
#include "analysis/semantics/model/availability.h"
#include "support/buffer.h"
#include "support/path.h"

/* Makes the folder relative to a root of the project that holds it. */
static const char *shown_folder(const struct check *check, const char *folder) {
    const char *shown = folder;
    array_each (root, &check->model->request->header_roots) {
        if (equals(folder, *root)) return folder;
        if (path_is_inside(folder, *root)) shown = folder + strlen(*root) + 1;
    }
    return shown;
}

static const char *where_header_is(const struct check *check, const string_list *folders) {
    if (folders->count == 1)
        return arena_format(check->arena, "it is in '%s', which the flags do not name",
                            shown_folder(check, folders->items[0]));
    struct buffer list = {0};
    array_each (folder, folders)
        buffer_format(&list, "%s'%s'",
                      folder == folders->items        ? ""
                      : folder == array_last(folders) ? " and "
                                                      : ", ",
                      shown_folder(check, *folder));
    return arena_format(check->arena, "those in %s are equally likely: name one with -I in .xspaced.json's extraFlags",
                        buffer_finish(&list, check->arena));
}

static const char *advice_for_missing_header(const struct check *check, const struct parser_error *error) {
    /* The runtime's headers include the C++ library's before any line of the user's is read. */
    if (!check->build->host_library.gcc_install_directory && error->place.end == 0)
        return arena_format(check->arena, "the C++ standard library's headers are not installed: %s",
                            host_library_remedy(check->arena));
    if (check->model->header_folders.count) return where_header_is(check, &check->model->header_folders);
    if (!check->build->toolkit.root)
        return check->build->language == LANGUAGE_HIP
                   ? "no ROCm was found, and the built-in declarations cover only the runtime"
                   : "no CUDA toolkit was found, and the built-in declarations cover only the runtime";
    return check->build->is_guessed
               ? "the project has no such header: it may come with a build, a submodule or a package"
               : "add its folder to the compile command, or run `xspaced doctor` on this file";
}

static void flag_missing_header(struct check *check, const struct parser_error *error) {
    struct candidate *finding = flag_error(check, &rule_incomplete_analysis, SEVERITY_WARNING, error,
                                           "%s, so what depends on it is not checked", error->message);
    advise_caller(check, finding, "%s", advice_for_missing_header(check, error));
    if (finding) finding->include_folders = check->model->header_folders;
}

static void show_error(struct check *check, const struct program *program) {
    array_each (error, &program->facts->errors) {
        if (!is_ordinary(check->model, program, error)) continue;
        struct candidate *finding =
            flag_error(check, &rule_compiler_error, SEVERITY_ERROR, error, "%s", error->message);
        array_each (note, &error->notes) add_note(check, finding, note->place, "%s", note->message);
    }
}

/* In an editor, clangd squiggles an error of C++ already. */
static enum severity severity_of_gaps(const struct check *check) {
    return check->model->request->detail == DETAIL_EDITOR ? SEVERITY_HINT : SEVERITY_INFORMATION;
}

/* The host's pass needs no code that only the device runs. */
static bool is_needed(const struct check *check, const struct program *program, const struct node *node) {
    if (is_pattern(node->function)) return node->instance != NULL;
    if (program == check->device) return is_reached(node, REACH_NAMED) || is_reached(node, REACH_COMPILED);
    return is_reached(node, REACH_HOST) || is_reached(node, REACH_HOST_CALL) ||
           (node->is_users && !is_instantiation(node->function) && has_host_side(node->compiled_as));
}

static void judge_gap(struct check *check, struct occurrence occurrence) {
    static const char *const parts[] = {[GAP_EXPRESSION] = "an expression in",
                                        [GAP_DECLARATION] = "a declaration in",
                                        [GAP_STATEMENT] = "a statement in",
                                        [GAP_INSTANTIATION] = "an instantiation of"};
    struct gap gap = occurrence.use->gap;
    /* The first gap of a function stands for the rest, which most often follow from it. */
    for (const struct use *use = occurrence.node->function->uses.items; use != occurrence.use; use++)
        if (use->kind == USE_GAP) return;
    if (!is_needed(check, occurrence.program, occurrence.node)) return;
    flag_use(check, &rule_incomplete_analysis, severity_of_gaps(check), occurrence, REACH_NAMED,
             "%s %s is not checked, since libclang could not read it as %s does%s%s", parts[gap.kind],
             quoted(check->model, occurrence.node), compiler_name(check->build), gap.cause ? ": " : "",
             gap.cause ? gap.cause : "");
}

/* A file that the compiler rejects needs no notice of gaps: it does not look clean, and the lost code returns once it
 * is mended. */
static bool is_rejected(const struct check *check, const struct program *program) {
    array_each (error, &program->facts->errors)
        if (is_verdict(check->model->behaviour, error->kind) || lack_behind(check->model, error)) return true;
    return false;
}

static void flag_gaps(struct check *check) {
    if (is_rejected(check, check->device) || is_rejected(check, check->host)) return;
    for_each_use(check, PASS_DEVICE, USE_GAP, judge_gap);
    if (check->host != check->device) for_each_use(check, PASS_HOST, USE_GAP, judge_gap);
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
    if (!cause)
        flag_gaps(check);
    else if (cause->kind == ERROR_MISSING_HEADER)
        flag_missing_header(check, cause);
    else
        flag_error(check, &rule_incomplete_analysis, severity_of_gaps(check), cause,
                   "not checked around this C++ error: %s", cause->message);
}
