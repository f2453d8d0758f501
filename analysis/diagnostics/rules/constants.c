/* Constants and macros that the preprocessor gives each side another value of. */
#include "analysis/semantics/model/constants.h"

#include "analysis/diagnostics/rules/families.h"
#include "analysis/diagnostics/rules/rules.h"
#include "support/lexer.h"

#include <inttypes.h>

const struct rule rule_constant_differs_by_pass = {
    .name = "constant-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "`__CUDA_ARCH__` chooses a constant or a macro that both host code and device code use.",
    .explanation = "The host always gets the value for an undefined `__CUDA_ARCH__`, so it may launch with one block "
                   "size while the kernel computes with another. Choose at run time, and pass the value as a template "
                   "argument. A constant that is 0 or 1 on each side, or 0 on the host, is taken to be meant that way.",
    .command = "nvcc",
    .flagged = "#if __CUDA_ARCH__ >= 700\n"
               "const int block = 256;\n"
               "#else\n"
               "const int block = 128;\n"
               "#endif\n"
               "__global__ void mark(int *cells) { cells[blockIdx.x * block + threadIdx.x] = 1; }\n"
               "void run(int *cells) { mark<<<2, block>>>(cells); }\n",
    .accepted =
        "template <int block> __global__ void mark(int *cells) { cells[blockIdx.x * block + threadIdx.x] = 1; }\n"
        "void run(int *cells) { mark<256><<<2, 256>>>(cells); }\n",
};

struct two_values {
    const char *name;
    int64_t values[PASS_COUNT];
    struct place definition, uses[PASS_COUNT];
};

typedef ARRAY(struct two_values) two_values_list;

static bool tells_side(const int64_t values[PASS_COUNT]) {
    return values[PASS_HOST] == 0 || (values[PASS_HOST] == 1 && values[PASS_DEVICE] == 0);
}

static void flag_two_values(struct check *check, struct two_values constant) {
    if (!constant.uses[PASS_HOST].file || !constant.uses[PASS_DEVICE].file) return;
    struct candidate *finding =
        flag(check, &rule_constant_differs_by_pass, SEVERITY_WARNING, constant.uses[PASS_HOST],
             "'%s' is %" PRId64 " here on the host, but %" PRId64 " in device code for %s", constant.name,
             constant.values[PASS_HOST], constant.values[PASS_DEVICE], check->build->architecture);
    advise_caller(check, finding, "choose it at run time, and pass it as a template argument");
    add_note(check, finding, constant.definition, "the device's value is chosen here");
    add_note(check, finding, constant.uses[PASS_DEVICE], "the device uses it here");
}

static void judge_variable(struct check *check, const struct variable *on_device) {
    if (!has_two_values(check->model, on_device) || differing_call_in(check->model, on_device) ||
        !is_users(check->model, on_device->place))
        return;
    const struct variable *on_host = facts_variable(check->host->facts, on_device->key);
    struct two_values constant = {on_device->name,
                                  {[PASS_HOST] = on_host->value, [PASS_DEVICE] = on_device->value},
                                  .definition = on_device->place};
    if (tells_side(constant.values)) return;
    constant.uses[PASS_HOST] = first_one_sided_use(check->host, on_host);
    constant.uses[PASS_DEVICE] = first_one_sided_use(check->device, on_device);
    flag_two_values(check, constant);
}

/* Gives each macro its first mention in one-sided code that this pass compiles, outside any directive. */
static void find_mentions(struct check *check, enum pass pass, const struct map *macros_by_name) {
    const struct program *program = program_of(check->model, pass);
    struct macros *macros = check->model->macros;
    array_each (node, &program->nodes) {
        struct place body = (*node)->function->body;
        if (!is_one_sided(program, *node) || !body.file) continue;
        struct text text = text_at(check->model, body);
        const struct directives *directives = directives_of(macros, file_of(check->model, body));
        for (uint32_t at = skip_blanks(text, body.begin); at < body.end && at < text.length;
             at = next_token(text, at)) {
            struct place place = {body.file, at, identifier_end(text, at), false};
            struct two_values *macro = map_get(macros_by_name, text.bytes + at, place.end - at);
            if (macro && !macro->uses[pass].file && byte_at(text, skip_blanks(text, line_start(text, at))) != '#' &&
                is_one_sided(program, node_around(program, place)) &&
                is_true(takes_branch(macros, viewpoint_of(program->target), branch_at(directives, at))))
                macro->uses[pass] = place;
        }
    }
}

static bool is_chosen_by_pass(const struct branch *branch) {
    for (; branch; branch = branch->outer)
        for (const struct branch *arm = branch; arm; arm = arm->earlier)
            if (text_contains(arm->condition, "__CUDA_ARCH__")) return true;
    return false;
}

static void add_if_two_valued(struct check *check, fact_key file, const struct macro_definition *definition,
                              two_values_list *macros) {
    const char *name = definition->name;
    if (definition->has_parameters || !definition->body.length ||
        !(is_chosen_by_pass(definition->branch) || text_contains(definition->body, "__CUDA_ARCH__")) ||
        live_definition(check->model->macros, viewpoint_on(check->model, PASS_DEVICE), name).definition != definition)
        return;
    struct two_values constant = {name,
                                  .definition = {file, definition->at, definition->at + (uint32_t)strlen(name), false}};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        struct macro_value value = evaluate(check->model->macros, viewpoint_on(check->model, pass), as_text(name));
        if (!value.is_known) return;
        constant.values[pass] = value.number;
    }
    if (constant.values[PASS_HOST] != constant.values[PASS_DEVICE] && !tells_side(constant.values))
        array_push(check->arena, macros, constant);
}

static void judge_macros(struct check *check) {
    two_values_list macros = {0};
    array_each (scanned, users_files(check->model))
        array_each (definition, &scanned->directives->definitions)
            add_if_two_valued(check, scanned->file->key, *definition, &macros);
    struct map by_name = {0};
    array_each (macro, &macros) map_put_string(check->arena, &by_name, macro->name, macro);
    for (enum pass pass = 0; macros.count && pass < PASS_COUNT; pass++) find_mentions(check, pass, &by_name);
    array_each (macro, &macros) flag_two_values(check, *macro);
}

void check_constants(struct check *check) {
    if (check->host == check->device || has_parse_errors(check->model)) return;
    array_each (variable, &check->device->variables) judge_variable(check, *variable);
    judge_macros(check);
}
