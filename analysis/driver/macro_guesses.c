#include "analysis/driver/macro_guesses.h"

#include "analysis/semantics/model/macro_causes.h"

enum { MOST_GUESSES = 3, MOST_SUSPECT_ARMS = 16 };

const char *subject_line(struct arena *arena, const struct model *model, struct place place) {
    place = place_seen_from(model->device->facts, place, model->subject);
    if (!place.file) return NULL;
    struct text text = text_at(model, place);
    struct text line = text_slice(text, skip_blanks(text, line_start(text, place.begin)), line_end(text, place.begin));
    return line.length ? arena_copy(arena, line.bytes, line.length) : NULL;
}

struct guesser {
    struct arena *arena;
    const struct model *model;
    struct macro_guesses *guesses;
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
    return (struct macro_permit){mention->place.path != NULL, mention->has_variable_value, mention->value};
}

/* Where the model of the build has decided that a macro is off, a finding that follows from that is a real one. */
static struct macro_permit if_scripts_may_define(void *guesser, const char *name) {
    const struct script_mention *mention = mention_of(guesser, name);
    return (struct macro_permit){mention->is_definition && !mention->is_interpreted, .value = mention->value};
}

static void add_guess(struct guesser *guesser, const string_list *flags, struct place place) {
    struct macro_guesses *guesses = guesser->guesses;
    if (!flags->count || guesses->list.count == MOST_GUESSES) return;
    array_each (known, &guesses->list)
        if (equals(known->flags.items[0], flags->items[0])) return;
    struct macro_guess guess = {.line = subject_line(guesser->arena, guesser->model, place)};
    string_list_add_copies(guesser->arena, &guess.flags, flags);
    array_push(guesser->arena, &guesses->list, guess);
}

static void suspect_arm(struct guesser *guesser, struct arm arm,
                        struct macro_permit (*ask)(void *context, const char *name)) {
    if (!arm.branch || guesser->suspect_arms++ >= MOST_SUSPECT_ARMS) return;
    string_list flags = flags_for_arm(guesser->model, arm, (struct macro_filter){ask, guesser});
    add_guess(guesser, &flags, deciding_directive(guesser->model, arm));
}

void guess_for_hidden_code(struct arena *arena, const struct model *model, struct macro_guesses *guesses) {
    struct arm arm = arm_that_hides_code(model);
    if (!arm.branch) return;
    guesses->hiding_line = subject_line(arena, model, deciding_directive(model, arm));
    guesses->revealing_architecture = architecture_that_takes(model, arm.branch);
    suspect_arm(&(struct guesser){arena, model, .guesses = guesses}, arm, if_known_to_scripts);
}

static void suspect_arm_around(struct guesser *guesser, fact_key key, uint32_t offset) {
    const struct source_file *file = file_of(guesser->model, (struct place){.file = key});
    if (file)
        suspect_arm(guesser, (struct arm){key, branch_at(directives_of(guesser->model->macros, file), offset)},
                    if_scripts_may_define);
}

static void guess_from_error(struct guesser *guesser) {
    const struct model *model = guesser->model;
    suspect_arm(guesser, arm_that_hides_name(model), if_known_to_scripts);
    suspect_arm(guesser, arm_that_leads_to_error(model), if_known_to_scripts);
    const struct parser_error *error = model->parse_error;
    if (error && error->kind != ERROR_MISSING_HEADER)
        suspect_arm_around(guesser, error->place.file, error->place.begin);
    const char *value = definition_of_lacking_name(model).value;
    if (!error || !value) return;
    const char *flag = arena_format(model->arena, "-D%s=%s", error->sought.name, value);
    add_guess(guesser, &(string_list){&flag, 1, 1}, error->place);
}

static void guess_from_findings(struct guesser *guesser, const struct report *report) {
    array_each (finding, &report->findings)
        if (finding->rule->kind != RULE_NOTICE && finding->severity <= SEVERITY_WARNING)
            suspect_arm_around(guesser, file_key(report->files.items[finding->span.file]), finding->span.begin);
}

void guess_for_faults(struct arena *arena, const struct model *model, const struct report *report,
                      struct macro_guesses *guesses) {
    struct guesser guesser = {arena, model, .guesses = guesses};
    guess_from_error(&guesser);
    arm_list arms = arms_that_equip_for_gpu(model);
    array_each (arm, &arms) suspect_arm(&guesser, *arm, if_known_to_scripts);
    guess_from_findings(&guesser, report);
}
