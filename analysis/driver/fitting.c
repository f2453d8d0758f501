#include "analysis/driver/fitting.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/toolkit.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/semantics/model/unfinished_code.h"
#include "support/hash.h"

enum { LARGE_UNIT_FILES = 200, LARGE_UNIT_TRIALS = 2 };

static void note_line(struct arena *arena, const struct model *model, struct misfit *misfit, struct place place) {
    if (!misfit->line) misfit->line = subject_line(arena, model, place);
}

static bool is_from_standard_library(const struct model *model, const struct node *callee) {
    return callee && callee->function->place.in_system_header && is_instantiation(callee->function) &&
           !is_toolkit_file(model->build, path_of(model, callee->function->place));
}

static void measure_errors(struct arena *arena, const struct model *model, const struct program *program,
                           struct misfit *misfit) {
    array_each (error, &program->facts->errors) {
        misfit->lacks_header |= error->kind == ERROR_MISSING_HEADER;
        if (is_ordinary(model, program, error)) {
            misfit->parse_errors++;
            misfit->clues |= error->clues;
        } else if (error->kind == ERROR_WRONG_SIDE_CALL &&
                   is_from_standard_library(model, program_node(program, error->target))) {
            misfit->calls_standard_library = true;
        } else {
            continue;
        }
        misfit->signature = hash_string(misfit->signature, error->message);
        note_line(arena, model, misfit, error->place);
    }
}

static void measure_calls(struct arena *arena, const struct model *model, struct misfit *misfit) {
    array_each (node, &model->device->nodes) {
        if (!(*node)->is_users || !has_device_side((*node)->compiled_as)) continue;
        array_each (use, &(*node)->function->uses) {
            const struct node *callee = use->kind == USE_CALL && is_evaluated(use) ? target_of(*node, use) : NULL;
            if (!is_from_standard_library(model, callee) || is_callable_on_device(callee)) continue;
            misfit->calls_standard_library = true;
            misfit->signature = hash_number(misfit->signature, callee->function->key);
            note_line(arena, model, misfit, place_in((*node)->function, use->place));
        }
    }
}

/* The errors of a file that lacks a header follow from that, and no macro cures them. */
static void guess_macros(struct arena *arena, const struct model *model, const struct report *report,
                         enum text_state state, struct misfit *misfit) {
    struct macro_guesses *guesses = &misfit->macros;
    guess_for_hidden_code(arena, model, guesses);
    bool has_faults = misfit->errors || misfit->warnings || (misfit->parse_errors && !misfit->lacks_header);
    if (has_faults && state != TEXT_BEING_TYPED) guess_for_faults(arena, model, report, guesses);
    if (guesses->hiding_line) {
        misfit->line = guesses->hiding_line;
        misfit->signature = hash_string(misfit->signature, guesses->hiding_line);
    }
    array_each (guess, &guesses->list) misfit->signature = hash_string(misfit->signature, guess->flags.items[0]);
}

struct misfit misfit_of(struct arena *arena, const struct model *model, const struct report *report,
                        enum text_state state) {
    struct misfit misfit = {0};
    array_each (finding, &report->findings) {
        if (finding->rule->kind == RULE_NOTICE) continue;
        misfit.errors += finding->severity == SEVERITY_ERROR;
        misfit.warnings += finding->severity == SEVERITY_WARNING;
    }
    measure_errors(arena, model, model->device, &misfit);
    measure_errors(arena, model, model->host, &misfit);
    if (misfit.errors + misfit.warnings > 0) measure_calls(arena, model, &misfit);
    if (model->request->command.origin != COMMAND_OWN) guess_macros(arena, model, report, state, &misfit);
    return misfit;
}

bool fits_better(const struct trial *trial, const struct misfit *misfit, const struct misfit *best) {
    if (misfit->has_failed) return false;
    if (!misfit->macros.hiding_line != !best->macros.hiding_line) return best->macros.hiding_line;
    if (misfit->lacks_header && !best->lacks_header) return false;
    if (misfit->parse_errors != best->parse_errors) return misfit->parse_errors < best->parse_errors;
    /* An error that only becomes a hazard is a fault under either standard, and the error says more. */
    return (!best->parse_errors || trial->macros.count) && misfit->errors <= best->errors &&
           misfit->warnings <= best->warnings && misfit->errors + misfit->warnings < best->errors + best->warnings;
}

struct planner {
    struct arena *arena;
    const struct build *build;
    struct fit fit;
    const char *line;
    trial_list trials;
};

static void plan(struct planner *planner, struct fit fit, const char *flag) {
    array_each (trial, &planner->trials)
        if (equals(trial->need.flag, flag)) return;
    array_push(planner->arena, &planner->trials, (struct trial){fit, .need = {flag, planner->line}});
}

static int year_of(const char *standard) {
    const char *digits = standard + strlen(standard) - 2;
    return ((digits[0] - '0') * 10) + digits[1] - '0';
}

static void plan_standard(struct planner *planner, const char *standard) {
    const struct build *build = planner->build;
    if (build->standard_certainty == CHOICE_GIVEN || year_of(standard) == year_of(build->standard)) return;
    plan(planner, (struct fit){standard, planner->fit.architecture},
         arena_format(planner->arena, "-std=c++%d", year_of(standard)));
}

static void plan_newer_standards(struct planner *planner) {
    if (year_of(planner->build->standard) < 17) plan_standard(planner, "gnu++17");
    if (year_of(planner->build->standard) < 20) plan_standard(planner, "gnu++20");
}

static void plan_architecture(struct planner *planner, const char *name) {
    const struct build *build = planner->build;
    if (build->architecture_certainty == CHOICE_GIVEN || equals(name, build->architecture)) return;
    plan(planner, (struct fit){planner->fit.standard, name},
         arena_format(planner->arena, dialect_of(build)->is_imitated ? "-arch=%s" : "--offload-arch=%s", name));
}

/* These architectures are worth a trial: each has an instruction that the default one lacks. */
static void plan_architectures(struct planner *planner) {
    const struct build *build = planner->build;
    plan_architecture(planner, architecture_to_assume(build));
    if (build->language == LANGUAGE_HIP) {
        plan_architecture(planner, "gfx942");
        plan_architecture(planner, "gfx1100");
        plan_architecture(planner, "gfx1201");
        return;
    }
    int version = toolkit_cuda_version(&build->toolkit);
    if (version >= 1200) plan_architecture(planner, "sm_90a");
    if (version >= 1208) plan_architecture(planner, "sm_100a");
    plan_architecture(planner, version >= 1300 ? "sm_75" : "sm_60");
    plan_architecture(planner, "sm_52");
}

trial_list trials_for(struct arena *arena, const struct build *build, struct fit fit, const struct survey *survey,
                      const struct misfit *misfit, enum text_state state) {
    struct planner planner = {arena, build, fit, .line = misfit->line};
    bool is_large = survey->file_count > LARGE_UNIT_FILES;
    if (misfit->macros.revealing_architecture) plan_architecture(&planner, misfit->macros.revealing_architecture);
    array_each (guess, &misfit->macros.list)
        array_push(arena, &planner.trials,
                   (struct trial){fit, {words_join(arena, &guess->flags), guess->line}, guess->flags});
    if (misfit->lacks_header || !build->is_guessed) return planner.trials;
    if (!misfit->parse_errors) {
        if (misfit->calls_standard_library && build->standard_certainty == CHOICE_ASSUMED && !is_large)
            plan_newer_standards(&planner);
        return planner.trials;
    }
    if (survey->has_cpp20_keyword && year_of(build->standard) < 20 && !is_large) plan_standard(&planner, "gnu++20");
    if (state == TEXT_BEING_TYPED) return planner.trials;
    if (misfit->clues & CLUE_OTHER_STANDARD || survey->has_cpp20_keyword) plan_newer_standards(&planner);
    if (misfit->clues & CLUE_OTHER_ARCHITECTURE) plan_architectures(&planner);
    if (!is_large) {
        plan_standard(&planner, "gnu++17");
        plan_standard(&planner, "gnu++20");
        if (year_of(build->standard) == 17) plan_standard(&planner, "gnu++14");
    }
    if (is_large && planner.trials.count > LARGE_UNIT_TRIALS) planner.trials.count = LARGE_UNIT_TRIALS;
    return planner.trials;
}
