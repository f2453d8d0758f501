#include "analysis/diagnostics/port/supposition.h"

#include "analysis/diagnostics/rules/families.h"

/* No hash of a declaration is this small. */
enum { SUPPOSED_KERNEL_KEY = 1 };

/* These families judge what a function's body does on the device. The others judge kernels, lambdas' closures, what
 * crosses between the sides, or the link. */
static void (*const families[])(struct check *check) = {
    check_calls,         check_constexpr,
    check_silent_calls,  check_device_features,
    check_variable_uses, check_restricted_constructs,
    check_availability,  check_variable_declarations,
};

/* The port makes a function host-device, but it is supposed device-only here. The same code is at fault either way, and
 * for device-only code no flag or pragma can silence the verdict. */
static void suppose_on_device(struct facts *layer, const struct node *node) {
    if (map_get(&layer->functions_by_key, &node->function->key, sizeof(fact_key))) return;
    struct function function = *node->function;
    if (!has_device_side(node->space) && !adapts_to_caller(node)) {
        function.specifiers = SPECIFIER_DEVICE;
        function.implied = 0;
        array_unshare(&layer->arena, &function.declarations);
        array_each (declaration, &function.declarations) declaration->specifiers = SPECIFIER_DEVICE;
    }
    /* What a template does whatever its arguments are can be judged without an instantiation. */
    if (is_pattern(&function) && !node->instance) function.template_role = NO_TEMPLATE;
    facts_add_function(layer, &function);
}

static bool is_in_chain(const struct chain *chain, struct place place) {
    array_each (node, &chain->reached)
        if (place_contains((*node)->function->extent, place)) return true;
    return false;
}

/* clang's errors in code that has the device already are obstacles too, unless the chain's specifiers remove them. */
static bool outlasts_port(const struct facts *layer, const struct chain *chain, const struct parser_error *error) {
    if (error->kind == ERROR_WRONG_SIDE_CALL &&
        (!error->wrong_side.callee_is_host || map_get(&layer->functions_by_key, &error->target, sizeof(fact_key))))
        return false;
    return is_in_chain(chain, error->place);
}

/* The caller frees the layer. */
static struct facts *supposed_facts(const struct facts *facts, const struct chain *chain) {
    static const struct signature no_parameters;
    struct facts *layer = facts_new(facts);
    layer->is_supposed = true;
    layer->pragmas.items = facts->pragmas.items;
    layer->pragmas.count = facts->pragmas.count;
    struct function kernel = {SUPPOSED_KERNEL_KEY, "", .specifiers = SPECIFIER_GLOBAL, .signature = &no_parameters,
                              .has_body = true};
    array_each (node, &chain->reached) {
        suppose_on_device(layer, *node);
        bool is_called_by_its_user = is_defaulted((*node)->function) || (*node)->lambda || !(*node)->is_users;
        if (node == chain->reached.items || !is_called_by_its_user)
            array_push(&layer->arena, &kernel.uses, (struct use){USE_CALL, .target = (*node)->function->key});
    }
    array_each (node, &chain->overloaded) suppose_on_device(layer, *node);
    facts_add_function(layer, &kernel);
    array_each (error, &facts->errors)
        if (outlasts_port(layer, chain, error)) array_push(&layer->arena, &layer->errors, *error);
    return layer;
}

/* The supposed functions share their uses with the real ones. */
static struct occurrence real_occurrence(const struct model *model, struct occurrence supposed) {
    const struct node *node = supposed.node ? program_node(model->device, supposed.node->function->key) : NULL;
    return node ? (struct occurrence){model->device, node, .use = supposed.use} : (struct occurrence){0};
}

static struct obstacle obstacle_of(const struct model *model, const struct candidate *finding) {
    struct obstacle obstacle = {
        .place = finding->place, real_occurrence(model, finding->occurrence), finding->rule->name};
    size_t length = finding->advice_at ? finding->advice_at : strlen(finding->message);
    obstacle.problem = arena_copy(model->arena, finding->message, length);
    obstacle.remedy = finding->advice_at ? arena_string(model->arena, finding->message + length + strlen(": "))
                                         : "keep this on the host";
    obstacle.deed = obstacle.occurrence.node ? deed_of(model, obstacle.occurrence) : NULL;
    if (!obstacle.deed) obstacle.deed = obstacle.problem;
    return obstacle;
}

void add_supposed_findings(const struct model *model, struct chain *chain) {
    struct facts *layer = supposed_facts(model->device->facts, chain);
    struct arena scratch = {0};
    /* A header answers only for what it leads to, but a port answers for all of its chain. */
    struct analysis_request request = *model->request;
    request.unit_path = request.path;
    struct model supposed = *model;
    supposed.arena = &scratch;
    supposed.request = &request;
    supposed.device =
        program_build(&scratch, layer, model->device->target, &model->behaviour->spaces, model->ownership);
    supposed.host =
        &(struct program){&scratch, layer, model->host->target, .errors_by_start = supposed.device->errors_by_start,
                          .groupings = &(struct map){0}};

    struct arbiter arbiter = {.model = &supposed};
    for (unsigned index = 0; index < COUNT_OF(families); index++) {
        struct check check = check_for_family(&arbiter, index, false);
        families[index](&check);
    }
    candidate_list findings = arbiter_survivors(&arbiter);
    array_each (item, &findings) {
        const struct candidate *finding = *item;
        const struct node *node = finding->occurrence.node;
        bool is_reached = node ? map_get(&layer->functions_by_key, &node->function->key, sizeof(fact_key)) != NULL
                               : is_in_chain(chain, finding->place);
        if (is_reached) array_push(model->arena, &chain->obstacles, obstacle_of(model, finding));
    }
    arena_release(&scratch);
    facts_free(layer);
}
