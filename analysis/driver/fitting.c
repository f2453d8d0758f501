#include "analysis/driver/fitting.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/toolkit.h"
#include "analysis/compilers/toolchain/words.h"
#include "analysis/semantics/model/macro_causes.h"
#include "analysis/semantics/model/unfinished_code.h"
#include "support/hash.h"

enum { LARGE_UNIT_FILES = 200, LARGE_UNIT_TRIALS = 2, MOST_MACRO_GUESSES = 3, MOST_SUSPECT_ARMS = 16 };

static const char *subject_line(struct arena *arena, const struct model *model, struct place place) {
    place = place_seen_from(model->device->facts, place, model->subject);
    if (!place.file) return NULL;
    struct text text = text_at(model, place);
    struct text line = text_slice(text, skip_blanks(text, line_start(text, place.begin)), line_end(text, place.begin));
    return line.length ? arena_copy(arena, line.bytes, line.length) : NULL;
}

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

struct guesser {
    struct arena *arena;
    const struct model *model;
    struct misfit *misfit;
    struct map mentions; /* by name, in the model's arena */
    unsigned suspect_arms;
};

static const struct script_mention *mention_of(struct guesser *guesser, const char *name) {
    struct arena *arena = guesser->model->arena;
    void **slot = map_slot(arena, &guesser->mentions, name, strlen(name));
    if (*slot) return *slot;
    struct script_mention mention = macro_in_scripts(guesser->model, name);
    return *slot = arena_copy(arena, &mention, sizeof mention);
}

static struct macro_permit if_known_to_scripts(void *guesser, const char *name) {
    const struct script_mention *mention = mention_of(guesser, name);
    return (struct macro_permit){mention->place.path != NULL, mention->value};
}

/* Where the model of the build has decided that a macro is off, a finding that follows from that is a real one. */
static struct macro_permit if_scripts_may_define(void *guesser, const char *name) {
    const struct script_mention *mention = mention_of(guesser, name);
    return (struct macro_permit){mention->is_definition && !mention->is_interpreted, mention->value};
}

static void add_guess(struct guesser *guesser, const string_list *flags, struct place place) {
    struct misfit *misfit = guesser->misfit;
    if (!flags->count || misfit->macro_guesses.count == MOST_MACRO_GUESSES) return;
    array_each (known, &misfit->macro_guesses)
        if (equals(known->flags.items[0], flags->items[0])) return;
    struct macro_guess guess = {.line = subject_line(guesser->arena, guesser->model, place)};
    string_list_add_copies(guesser->arena, &guess.flags, flags);
    array_push(guesser->arena, &misfit->macro_guesses, guess);
    misfit->signature = hash_string(misfit->signature, flags->items[0]);
}

static void suspect_arm(struct guesser *guesser, struct arm arm,
                        struct macro_permit (*ask)(void *context, const char *name)) {
    if (!arm.branch || guesser->suspect_arms++ >= MOST_SUSPECT_ARMS) return;
    string_list flags = flags_for_arm(guesser->model, arm, (struct macro_filter){ask, guesser});
    add_guess(guesser, &flags, deciding_directive(guesser->model, arm));
}

/* Returns NULL if no architecture makes the difference. */
static const char *architecture_that_takes(const struct model *model, const struct branch *branch) {
    static const char *const names[] = {"sm_90", "sm_90a", "sm_80",  "sm_100a", "sm_120a", "sm_89",   "sm_75",
                                        "sm_60", "gfx90a", "gfx942", "gfx950",  "gfx1100", "gfx1201", "gfx1030"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        struct viewpoint viewpoint =
            viewpoint_of((struct target){model->build, PASS_DEVICE, &(struct architecture){.name = names[index]}});
        if (architecture_is_for(names[index], model->build->language) &&
            is_true(takes_branch(model->macros, viewpoint, branch)))
            return names[index];
    }
    return NULL;
}

static void measure_hidden_code(struct guesser *guesser) {
    const struct model *model = guesser->model;
    struct arm arm = arm_that_hides_code(model);
    if (!arm.branch) return;
    struct misfit *misfit = guesser->misfit;
    struct place place = deciding_directive(model, arm);
    struct text text = text_at(model, place);
    misfit->hides_code = true;
    misfit->signature = hash_bytes(misfit->signature, text.bytes + place.begin, place.end - place.begin);
    note_line(guesser->arena, model, misfit, place);
    misfit->revealing_architecture = architecture_that_takes(model, arm.branch);
    suspect_arm(guesser, arm, if_known_to_scripts);
}

static void guess_from_error(struct guesser *guesser) {
    const struct model *model = guesser->model;
    suspect_arm(guesser, arm_that_hides_name(model), if_known_to_scripts);
    suspect_arm(guesser, arm_that_leads_to_error(model), if_known_to_scripts);
    const char *value = definition_of_lacking_name(model).value;
    if (!value) return;
    const char *flag = arena_format(model->arena, "-D%s=%s", model->parse_error->sought.name, value);
    add_guess(guesser, &(string_list){&flag, 1, 1}, model->parse_error->place);
}

static void guess_from_findings(struct guesser *guesser, const struct report *report) {
    const struct model *model = guesser->model;
    array_each (finding, &report->findings) {
        struct place place = {.file = file_key(report->files.items[finding->span.file])};
        const struct source_file *file = file_of(model, place);
        if (!file || finding->rule->kind == RULE_NOTICE || finding->severity > SEVERITY_WARNING) continue;
        suspect_arm(guesser,
                    (struct arm){file->key, branch_at(directives_of(model->macros, file), finding->span.begin)},
                    if_scripts_may_define);
    }
}

static void guess_macros(struct guesser *guesser, const struct report *report) {
    const struct misfit *misfit = guesser->misfit;
    if (misfit->lacks_header || misfit->parse_errors + misfit->errors + misfit->warnings == 0) return;
    guess_from_error(guesser);
    arm_list arms = arms_that_equip_for_gpu(guesser->model);
    array_each (arm, &arms) suspect_arm(guesser, *arm, if_known_to_scripts);
    guess_from_findings(guesser, report);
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
    if (model->request->command.origin == COMMAND_OWN) return misfit;
    struct guesser guesser = {arena, model, .misfit = &misfit};
    measure_hidden_code(&guesser);
    if (state != TEXT_BEING_TYPED) guess_macros(&guesser, report);
    return misfit;
}

bool fits_better(const struct misfit *trial, const struct misfit *best) {
    if (trial->hides_code != best->hides_code) return best->hides_code;
    if (trial->lacks_header) return false;
    if (trial->parse_errors != best->parse_errors) return trial->parse_errors < best->parse_errors;
    /* An error that only becomes a hazard is a fault under either standard, and the error says more. */
    return !best->parse_errors && trial->errors <= best->errors && trial->warnings <= best->warnings &&
           trial->errors + trial->warnings < best->errors + best->warnings;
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
    if (misfit->revealing_architecture) plan_architecture(&planner, misfit->revealing_architecture);
    array_each (guess, &misfit->macro_guesses)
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
