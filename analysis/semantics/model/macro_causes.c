#include "analysis/semantics/model/macro_causes.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/invocation.h"
#include "support/directive.h"

static bool has_own_command(const struct model *model) { return model->request->command.origin == COMMAND_OWN; }

static bool is_in_arm(struct place place, struct arm arm) {
    return place.file == arm.file && arm.branch->body <= place.begin && place.begin < arm.branch->end;
}

/* The functions of the system headers come last, and need no look. */
static bool declares_any_in(const struct program *program, struct arm arm) {
    array_each (node, &program->nodes) {
        if (!is_non_system((*node)->function->place)) break;
        array_each (declaration, &(*node)->function->declarations)
            if (is_in_arm(declaration->name, arm)) return true;
    }
    array_each (variable, &program->variables)
        if (is_in_arm((*variable)->place, arm)) return true;
    return false;
}

/* What the parser found in the arm has the last word. Where the condition cannot be evaluated, as with `__has_include`,
 * finding nothing shows that the arm is skipped only if it would have declared something. */
static bool is_skipped(const struct model *model, struct arm arm) {
    bool is_known = true;
    array_each (target, &model->targets) {
        struct macro_value is_taken = takes_branch(model->macros, viewpoint_of(*target), arm.branch);
        if (is_true(is_taken)) return false;
        is_known &= is_taken.is_known;
    }
    struct place start = {arm.file, arm.branch->begin, arm.branch->body, false};
    if (!is_known && (arm.branch->content <= CONTENT_INCLUDE || node_around(model->device, start))) return false;
    return !declares_any_in(model->device, arm) && !declares_any_in(model->host, arm);
}

const char *architecture_that_takes(const struct model *model, const struct branch *branch) {
    static const char *const names[] = {"sm_90", "sm_90a", "sm_80",  "sm_100a", "sm_120a", "sm_89",   "sm_75",  "sm_60",
                                        "sm_52", "gfx90a", "gfx942", "gfx950",  "gfx1100", "gfx1201", "gfx1030"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        struct viewpoint viewpoint =
            viewpoint_of((struct target){model->build, PASS_DEVICE, &(struct architecture){.name = names[index]}});
        if (architecture_is_for(names[index], model->build->language) &&
            is_true(takes_branch(model->macros, viewpoint, branch)))
            return names[index];
    }
    return NULL;
}

/* Code for another GPU is often left in for the host's pass, which does not check it. */
static bool is_for_other_gpu(const struct model *model, const struct branch *branch) {
    array_each (target, &model->targets)
        if (target->pass == PASS_DEVICE && !is_false(takes_branch(model->macros, viewpoint_of(*target), branch)))
            return false;
    return architecture_that_takes(model, branch);
}

/* No flag brings back what stands under `#if 0`, or after `#if 1` and `#else`. */
static bool is_commented_out(const struct branch *branch) {
    for (; branch; branch = branch->outer)
        if (text_is(branch->condition, "0") || text_is(branch->condition, "false") ||
            (branch->earlier && text_is(branch->earlier->condition, "1")))
            return true;
    return false;
}

/* The text does not show specifiers that are macros, or kernels that are a library's. */
static bool has_parsed_gpu_code(const struct model *model, enum branch_content hidden) {
    array_each (node, &model->device->nodes) {
        const struct function *function = (*node)->function;
        if ((*node)->space == SPACE_KERNEL && is_instantiation(function)) return true;
        bool counts = function->place.file == model->subject || (hidden == CONTENT_INCLUDE && (*node)->is_users);
        if (counts && function->specifiers && function->body.file && has_device_side((*node)->space)) return true;
    }
    return false;
}

static uint32_t size_of(const struct branch *branch) { return branch->end - branch->body; }

struct arm arm_that_hides_code(const struct model *model) {
    const struct source_file *file = file_of(model, (struct place){.file = model->subject});
    if (has_own_command(model) || !file) return (struct arm){0};
    const struct directives *directives = directives_of(model->macros, file);
    /* Where the name says that the file is GPU code, any function is, and in a source what it includes is too. */
    enum branch_content least = path_is_gpu_source(file->path)  ? CONTENT_INCLUDE
                                : ends_with(file->path, ".cuh") ? CONTENT_FUNCTION
                                                                : CONTENT_GPU_CODE;
    enum branch_content visible = directives->content;
    const struct branch *hidden = NULL;
    for (size_t index = 0; index < directives->branches.count && visible < CONTENT_GPU_CODE; index++) {
        const struct branch *branch = directives->branches.items[index];
        if (branch->content < least || is_commented_out(branch)) continue;
        if (!is_for_other_gpu(model, branch) && !is_skipped(model, (struct arm){file->key, branch}))
            visible = branch->content > visible ? branch->content : visible;
        else if (!hidden || branch->content > hidden->content ||
                 (branch->content == hidden->content && size_of(branch) > size_of(hidden)))
            hidden = branch;
    }
    if (!hidden || (visible > CONTENT_INCLUDE && visible >= hidden->content) ||
        has_parsed_gpu_code(model, hidden->content))
        return (struct arm){0};
    return (struct arm){file->key, hidden};
}

/* Returns the offset of the next declaration of the name, or the end. Parameters and functions' bodies are passed
 * over, and any other place counts where the name follows a type or stands in a list. */
static uint32_t next_declaration(struct text text, uint32_t at, const char *name) {
    for (uint32_t previous = at; at < text.length; at = skip_blanks(text, at)) {
        char before = text.bytes[previous], byte = text.bytes[at];
        if (previous < at && word_is_at(text, at, name) && (is_identifier_byte(before) || strchr("*&>,{}", before)))
            return at;
        bool opens_body = byte == '{' && (before == '(' || word_is_at(text, previous, "const"));
        previous = at;
        at = byte == '(' || opens_body ? skip_brackets(text, at) : skip_token_or_directive(text, at);
    }
    return at;
}

static struct arm skipped_declaration_in(const struct model *model, const struct scanned_file *file, const char *name) {
    const struct directives *directives = file->directives;
    struct arm arm = {file->file->key, NULL};
    for (const struct macro_definition *macro = map_get_string(&directives->last_definitions, name); macro;
         macro = macro->earlier) {
        arm.branch = macro->branch;
        if (arm.branch && !is_commented_out(arm.branch) && is_skipped(model, arm)) return arm;
    }
    struct text text = directives->branches.count ? sources_text(model->sources, file->file->path) : as_text("");
    if (!text_contains(text, name)) return (struct arm){0};
    for (uint32_t at = skip_blanks(text, 0); (at = next_declaration(text, at, name)) < text.length;) {
        arm.branch = branch_at(directives, at);
        if (arm.branch && !is_commented_out(arm.branch) && is_skipped(model, arm)) return arm;
    }
    return (struct arm){0};
}

struct arm arm_that_hides_name(const struct model *model) {
    const struct parser_error *error = model->parse_error;
    if (has_own_command(model) || !error || !error->sought.name || error->sought.types) return (struct arm){0};
    array_each (file, users_files(model)) {
        struct arm arm = skipped_declaration_in(model, file, error->sought.name);
        if (arm.branch) return arm;
    }
    return (struct arm){0};
}

struct arm arm_that_leads_to_error(const struct model *model) {
    const struct parser_error *error = model->parse_error;
    if (has_own_command(model) || !error || !is_non_system(error->place)) return (struct arm){0};
    struct text text = text_at(model, error->place);
    struct directive directive = directive_at(text, skip_blanks(text, line_start(text, error->place.begin)));
    const struct source_file *file = file_of(model, error->place);
    if (!file || (error->kind != ERROR_REDEFINITION && directive.kind != DIRECTIVE_ERROR)) return (struct arm){0};
    return (struct arm){file->key, branch_at(directives_of(model->macros, file), error->place.begin)};
}

static void add_if_skipped(const struct model *model, arm_list *arms, struct arm arm) {
    if (arm.branch && (!arms->count || array_last(arms)->branch != arm.branch) && is_skipped(model, arm))
        array_push(model->arena, arms, arm);
}

arm_list arms_that_equip_for_gpu(const struct model *model) {
    arm_list arms = {0};
    array_each (file, users_files(model)) {
        fact_key key = file->file->key;
        array_each (macro, &file->directives->definitions)
            if ((*macro)->branch && text_contains((*macro)->body, "__device__") &&
                is_false(expands_to_word(model->macros, viewpoint_on(model, PASS_DEVICE), as_text((*macro)->name),
                                         "__device__")))
                add_if_skipped(model, &arms, (struct arm){key, (*macro)->branch});
        if (key != model->subject || !model->parse_error || model->parse_error->kind == ERROR_MISSING_HEADER) continue;
        array_each (branch, &file->directives->branches)
            if ((*branch)->content == CONTENT_INCLUDE) add_if_skipped(model, &arms, (struct arm){key, *branch});
    }
    return arms;
}

struct place deciding_directive(const struct model *model, struct arm arm) {
    const struct branch *branch = arm.branch;
    for (const struct branch *outer = branch->outer; outer; outer = outer->outer)
        if (is_false(takes_branch(model->macros, viewpoint_on(model, PASS_DEVICE), outer))) branch = outer;
    while (branch->earlier && text_is(branch->condition, "1")) branch = branch->earlier;
    return (struct place){arm.file, branch->begin, branch->body, false};
}

string_list flags_for_arm(const struct model *model, struct arm arm, struct macro_filter filter) {
    if (!arm.branch) return (string_list){0};
    string_list flags = flags_that_flip(model->macros, viewpoint_on(model, PASS_DEVICE), arm.branch, filter);
    return flags.count ? flags : flags_that_flip(model->macros, viewpoint_on(model, PASS_HOST), arm.branch, filter);
}

struct script_mention macro_in_scripts(const struct model *model, const char *name) {
    if (has_own_command(model)) return (struct script_mention){0};
    array_each (macro, &model->request->script_gaps.uncertain_macros)
        if (equals(macro->name, name)) return (struct script_mention){macro->place, .is_definition = true};
    if (!string_list_has(model->sought_macros, name)) array_push(model->arena, model->sought_macros, name);
    struct script_mention mention = find_in_scripts(model->arena, model->request, name);
    /* Once the model has the file's whole command, another script is at most a way to choose its options. */
    array_each (stated, &model->request->command.stated) mention.is_interpreted |= stated->is_own;
    return mention;
}

struct script_mention definition_of_lacking_name(const struct model *model) {
    const char *name = model->parse_error ? model->parse_error->sought.name : NULL;
    struct script_mention mention = name ? macro_in_scripts(model, name) : (struct script_mention){0};
    return mention.is_definition ? mention : (struct script_mention){0};
}
