/* What host and device must agree on, and the two passes see differently. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/semantics/model/blame.h"
#include "analysis/semantics/model/specifier_macros.h"
#include "analysis/semantics/model/variables.h"
#include "analysis/semantics/spaces/groups.h"

const struct rule rule_type_differs_by_pass = {
    .name = "type-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A type that both sides share has another layout in the device pass.",
    .explanation =
        "Each side compiles with its own idea of the type, so the device reads other bytes than the host "
        "wrote. This is checked for what kernels are passed or pointed to, and for device variables that the "
        "host uses. Keep `__CUDA_ARCH__` out of members, typedefs and array bounds.",
    .command = "nvcc",
    .flagged = "struct Probe {\n"
               "#ifdef __CUDA_ARCH__\n"
               "    int cache;\n"
               "#endif\n"
               "    int id;\n"
               "};\n"
               "__global__ void read(const Probe *probe, int *out) { *out = probe->id; }\n",
    .accepted = "struct Probe { int cache, id; };\n"
                "__global__ void read(const Probe *probe, int *out) { *out = probe->id; }\n",
};

const struct rule rule_kernel_differs_by_pass = {
    .name = "kernel-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "The host launches a kernel that the device pass does not compile under that name.",
    .explanation =
        "The runtime finds a kernel by its mangled name, which holds its parameter types and template "
        "arguments. If those depend on the pass, as `sizeof(long double)` does under clang, or if the device "
        "pass never sees the launch, the launch fails. Where a template argument differs, nvcc gives an error "
        "in its generated code.",
    .command = "nvcc",
    .flagged = "template <class T> __global__ void clear(T *v) { *v = 0; }\n"
               "void run(float *v) {\n"
               "#ifndef __CUDA_ARCH__\n"
               "    clear<<<1, 1>>>(v);\n"
               "#endif\n"
               "}\n",
    .accepted = "template <class T> __global__ void clear(T *v) { *v = 0; }\n"
                "void run(float *v) { clear<<<1, 1>>>(v); }\n",
};

const struct rule rule_lambda_differs_by_pass = {
    .name = "lambda-differs-by-pass",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A lambda that goes to a kernel has other captures, or another number, in the device pass.",
    .explanation = "Captures are laid out in the order of their first use, so code under `__CUDA_ARCH__` can swap or "
                   "shift them; nvcc gives an internal error if their count differs. List them explicitly. Lambdas are "
                   "also numbered within their function, and that number is part of the kernel's name: do not put an "
                   "earlier lambda under `__CUDA_ARCH__`.",
    .command = "nvcc --extended-lambda",
    .flagged = "template <class F> __global__ void store(F f, int *out) { *out = f(); }\n"
               "void run(int *out, int a, int b) {\n"
               "    store<<<1, 1>>>([=] __host__ __device__ {\n"
               "#ifdef __CUDA_ARCH__\n"
               "        return a - b;\n"
               "#else\n"
               "        return -b + a;\n"
               "#endif\n"
               "    }, out);\n"
               "}\n",
    .accepted = "template <class F> __global__ void store(F f, int *out) { *out = f(); }\n"
                "void run(int *out, int a, int b) {\n"
                "    store<<<1, 1>>>([a, b] __host__ __device__ {\n"
                "#ifdef __CUDA_ARCH__\n"
                "        return a - b;\n"
                "#else\n"
                "        return -b + a;\n"
                "#endif\n"
                "    }, out);\n"
                "}\n",
};

static const struct layout_entry *entry_like(const struct type_facts *type, const struct layout_entry *wanted) {
    array_each (entry, &type->layout)
        if (entry->instance == wanted->instance && equals(entry->member, wanted->member)) return entry;
    return NULL;
}

/* A template behind a pointer is instantiated only by a pass that looks into it, and an error can cost a pass a class.
 */
static bool has_record_of(const struct type_facts *type, const struct layout_entry *entry) {
    return entry_like(type, &(struct layout_entry){.instance = entry->instance, .member = ""}) != NULL;
}

struct difference {
    const char *words; /* NULL if there is none */
    struct place place;
};

static struct difference member_difference(struct check *check, const struct layout_entry *host,
                                           const struct layout_entry *device) {
    const char *name = arena_format(check->arena, "'%s%s%s'", host->record, *host->member ? "::" : "", host->member);
    const char *words = NULL;
    if (*host->member && !equals(host->type, device->type))
        words =
            arena_format(check->arena, "%s is '%s' on the host and '%s' on the device", name, host->type, device->type);
    else if (host->offset != device->offset)
        words = arena_format(check->arena, "%s is at byte %lld on the host and %lld on the device", name,
                             (long long)host->offset / 8, (long long)device->offset / 8);
    else if (host->size != device->size)
        words = arena_format(check->arena, "%s has %lld bytes on the host and %lld on the device", name,
                             (long long)host->size, (long long)device->size);
    return (struct difference){words, host->place};
}

static struct difference one_sided_member(struct check *check, const struct type_facts *type,
                                          const struct type_facts *other, const char *side) {
    array_each (entry, &type->layout)
        if (*entry->member && has_record_of(other, entry) && !entry_like(other, entry))
            return (struct difference){
                arena_format(check->arena, "'%s::%s' exists only on the %s", entry->record, entry->member, side),
                entry->place};
    return (struct difference){0};
}

/* Members that only have other names, or other types of one size behind a pointer, move nothing. */
static bool has_same_bytes(const struct type_facts *host, const struct type_facts *device) {
    if (host->layout.count != device->layout.count) return false;
    for (size_t index = 0; index < host->layout.count; index++) {
        const struct layout_entry *one = &host->layout.items[index], *other = &device->layout.items[index];
        bool are_pointers = ends_with(one->type, "*") && ends_with(other->type, "*");
        bool is_moved = !equals(one->member, other->member) && entry_like(device, one);
        if (one->offset != other->offset || one->size != other->size || is_moved ||
            (*one->member && !are_pointers && !equals(one->type, other->type)))
            return false;
    }
    return true;
}

static struct difference layout_difference(struct check *check, const struct type_facts *host,
                                           const struct type_facts *device) {
    /* A `long double` has a rule of its own. */
    if ((host->long_double && !check->build->host_long_double_64) || has_same_bytes(host, device))
        return (struct difference){0};
    struct difference difference = one_sided_member(check, device, host, "device");
    if (!difference.words) difference = one_sided_member(check, host, device, "host");
    array_each (entry, &host->layout)
        if (!difference.words && entry_like(device, entry))
            difference = member_difference(check, entry, entry_like(device, entry));
    return difference;
}

static void flag_layout(struct check *check, struct difference difference, const char *sharer, struct place shared_at) {
    if (!difference.words || is_damaged(check->model, difference.place)) return;
    bool is_own_type = is_users(check->model, difference.place);
    struct candidate *finding =
        flag(check, &rule_type_differs_by_pass, SEVERITY_WARNING, is_own_type ? difference.place : shared_at,
             "%s, and %s shares it between them, so the device reads other bytes than the host wrote", difference.words,
             sharer);
    advise(check, finding, difference.place, "give it one layout in both passes");
    add_note(check, finding, is_own_type ? shared_at : difference.place,
             is_own_type ? "it crosses here" : "it is declared here");
    if (finding && !is_own_type) finding->origin = difference.place;
}

static void compare_parameters(struct check *check, const struct node *host, const struct node *device) {
    const struct signature *ours = host->function->signature, *theirs = device->function->signature;
    if (!ours || !theirs || (host->is_launched_on_device && !host->is_launched_on_host)) return;
    for (size_t index = 0; index < ours->parameters.count && index < theirs->parameters.count; index++)
        flag_layout(check,
                    layout_difference(check, ours->parameters.items[index].type, theirs->parameters.items[index].type),
                    describe(check->model, host), ours->parameters.items[index].place);
}

static void compare_variable(struct check *check, const struct variable *host) {
    const struct variable *device = host->type ? facts_variable(check->device->facts, host->key) : NULL;
    if (!device || !device->type || is_damaged(check->model, host->declaration)) return;
    bool is_other_type = !equals(host->type->spelling, device->type->spelling);
    struct difference difference =
        is_other_type ? (struct difference){0} : layout_difference(check, host->type, device->type);
    struct place use = is_other_type || difference.words ? host_use_of(check->model, host) : (struct place){0};
    if (!use.file) return;
    const char *name = arena_format(check->arena, "the %s variable '%s'", memory_specifier(host), host->name);
    flag_layout(check, difference, name, host->place);
    if (is_other_type)
        add_note(
            check,
            advise_at_fault(check,
                            flag(check, &rule_type_differs_by_pass, SEVERITY_WARNING, host->place,
                                 "%s is '%s' on the host and '%s' on the device, so each misreads what the other wrote",
                                 name, host->type->spelling, device->type->spelling),
                            "give it one type in both passes"),
            use, "the host uses it here");
}

static bool is_alike(struct occurrence occurrence, const struct node *node, const struct use *use) {
    return use->kind == occurrence.use->kind && same_start(place_in(node->function, use->place), place_of(occurrence));
}

/* Finds the device pass's use of the same kind at the same place, in the same function. Its `use` is NULL if there is
 * none. */
static struct occurrence counterpart(const struct check *check, struct occurrence occurrence) {
    const struct node *node = program_node(check->device, occurrence.node->function->key);
    /* One macro can put several uses at one place. */
    size_t earlier = 0;
    for (const struct use *use = occurrence.node->function->uses.items; use != occurrence.use; use++)
        earlier += is_alike(occurrence, occurrence.node, use);
    if (node)
        array_each (use, &node->function->uses)
            if (is_alike(occurrence, node, use) && earlier-- == 0 && target_of(node, use))
                return (struct occurrence){check->device, node, .use = use};
    return (struct occurrence){check->device, node, .use = NULL};
}

static bool has_closure_argument(const struct node *kernel) {
    array_each (argument, &kernel->function->signature->unnameable_arguments)
        if (argument->problem == NAMING_CLOSURE) return true;
    return false;
}

static uint64_t by_place_of_kernel(const struct node *node) {
    return node->space == SPACE_KERNEL ? key_of_start(node->function->place) : 0;
}

static const struct node *device_kernel_at(const struct check *check, struct place place) {
    const node_list *kernels = nodes_with_key(check->device, by_place_of_kernel, key_of_start(place));
    return kernels->count ? kernels->items[0] : NULL;
}

static const char *parameter_list(struct check *check, const struct node *kernel) {
    const char *list = "";
    array_each (parameter, &kernel->function->signature->parameters)
        list = arena_format(check->arena, "%s%s%s", list, *list ? ", " : "", parameter->type->spelling);
    return list;
}

/* An error that only one pass has, outside any body, can silently cost that pass a declaration and all that uses it. */
static bool has_one_sided_gap(const struct program *program, const struct program *other) {
    array_each (error, &program->facts->errors) {
        const struct node *node = node_around(program, error->place);
        if (!(node && place_contains(node->function->body, error->place)) && !has_error_at(other, error->place))
            return true;
    }
    return false;
}

static void judge_missing_kernel(struct check *check, const struct node *kernel) {
    if (is_damaged(check->model, kernel->function->extent)) return;
    const struct node *other = device_kernel_at(check, kernel->function->place);
    if (is_instantiation(kernel->function) || is_pattern(kernel->function) || !kernel->function->body.file) return;
    if (other && other->function->signature)
        advise_at_fault(
            check,
            flag(
                check, &rule_kernel_differs_by_pass, SEVERITY_WARNING, kernel->function->place,
                "%s takes (%s) on the host and (%s) on the device, so its names differ and the launch does not find it",
                describe(check->model, kernel), parameter_list(check, kernel), parameter_list(check, other)),
            "give it one signature");
    else if (kernel->is_launched_on_host)
        advise_at_fault(check,
                        flag(check, &rule_kernel_differs_by_pass, SEVERITY_WARNING, kernel->function->place,
                             "%s is defined only in the host pass, so the launch does not find it",
                             describe(check->model, kernel)),
                        "define it in both");
}

/* Finds the first step towards the launch that the device pass takes differently, or not at all. */
static struct occurrence point_of_divergence(const struct check *check, struct occurrence launch) {
    struct occurrence occurrence = launch;
    while (!counterpart(check, occurrence).node && use_leading_to(check->host, occurrence.node).node)
        occurrence = use_leading_to(check->host, occurrence.node);
    return occurrence;
}

static void judge_launch(struct check *check, struct occurrence launch) {
    const struct node *kernel = callee_of(launch);
    if (kernel->space != SPACE_KERNEL || !is_instantiation(kernel->function) || !kernel->function->has_body ||
        !kernel->function->signature || program_node(check->device, kernel->function->key) ||
        !is_reached(launch.node, REACH_HOST) || !is_live(launch.use))
        return;
    struct occurrence divergence = point_of_divergence(check, launch);
    for (struct occurrence step = launch; step.node; step = use_leading_to(check->host, step.node))
        if (is_damaged(check->model, step.node->function->extent)) return;
    if (is_damaged(check->model, kernel->function->extent)) return;
    bool is_renamed = counterpart(check, divergence).use != NULL;
    if (!is_non_system(place_of(divergence)) || (is_renamed && has_closure_argument(kernel))) return;
    bool is_rejected = check->dialect->rejects_renamed_kernel;
    if (!is_renamed)
        advise_at_fault(
            check,
            flag_use(check, &rule_kernel_differs_by_pass, SEVERITY_WARNING, divergence, REACH_HOST,
                     "only the host pass instantiates %s, so there is no device code for it and the launch fails",
                     describe(check->model, kernel)),
            "let the device pass see this too, or instantiate the kernel explicitly");
    else
        advise_at_fault(check,
                        flag_use(check, &rule_kernel_differs_by_pass, is_rejected ? SEVERITY_ERROR : SEVERITY_WARNING,
                                 divergence, REACH_HOST,
                                 "%s gets other template arguments in the device pass than in the host pass, so %s",
                                 describe(check->model, kernel),
                                 is_rejected ? "nvcc's generated stub does not compile"
                                             : "its names differ and the launch does not find it"),
                        "use arguments that are the same on both sides");
}

static const char *capture_list(struct check *check, const struct lambda *lambda) {
    const char *list = "";
    array_each (capture, &lambda->captures)
        list = arena_format(check->arena, "%s%s%s", list, *list ? ", " : "", capture->name);
    return list;
}

/* nvcc numbers a function's extended lambdas. */
static size_t extended_lambdas_before(struct occurrence occurrence) {
    size_t count = 0;
    for (const struct use *use = occurrence.node->function->uses.items; use != occurrence.use; use++)
        count += use->kind == USE_LAMBDA && target_of(occurrence.node, use) &&
                 target_of(occurrence.node, use)->is_extended_lambda;
    return count;
}

static void compare_lambda(struct check *check, struct occurrence occurrence) {
    const struct node *host = callee_of(occurrence);
    if (!host->function->lambda || is_pattern(occurrence.node->function) ||
        !has_host_side(occurrence.node->compiled_as))
        return;
    if (check->dialect->has_extended_lambdas ? !host->is_extended_lambda : !host->is_kernel_argument) return;
    if (is_damaged(check->model, occurrence.node->function->extent)) return;
    struct occurrence other = counterpart(check, occurrence);
    const struct node *device = other.use ? callee_of(other) : NULL;
    if (!device || !device->function->lambda) return;
    const char *ours = capture_list(check, host->lambda), *theirs = capture_list(check, device->lambda);
    bool is_rejected = host->is_extended_lambda && host->lambda->captures.count != device->lambda->captures.count;
    if (!is_rejected && !host->is_kernel_argument) return;
    if (!equals(ours, theirs))
        advise_at_fault(check,
                        flag(check, &rule_lambda_differs_by_pass, is_rejected ? SEVERITY_ERROR : SEVERITY_WARNING,
                             introducer_of(host),
                             "%s captures [%s] in the host pass and [%s] in the device pass, so %s",
                             quoted(check->model, host), ours, theirs,
                             is_rejected ? "nvcc fails with an internal error" : "the kernel reads the wrong values"),
                        has_written_captures(check->model, host)
                            ? "list the captures explicitly"
                            : "name each captured variable at the start of the body, outside any #if");
    else if (host->is_extended_lambda ? extended_lambdas_before(occurrence) != extended_lambdas_before(other)
                                      : host->function->key != device->function->key && !host->lambda->is_generic)
        advise_at_fault(check,
                        flag(check, &rule_lambda_differs_by_pass, SEVERITY_WARNING, introducer_of(host),
                             "%s has another number in the device pass, because an earlier lambda is in one pass only, "
                             "so the launch finds no kernel or the wrong one",
                             quoted(check->model, host)),
                        "write the same lambdas in both passes");
    for (size_t index = 0; equals(ours, theirs) && index < host->lambda->captures.count; index++)
        flag_layout(check,
                    layout_difference(check, host->lambda->captures.items[index].type,
                                      device->lambda->captures.items[index].type),
                    quoted(check->model, host), place_in_lambda(host, host->lambda->captures.items[index].place));
}

void check_passes(struct check *check) {
    if (check->host == check->device || !targets_on_side(&check->model->targets, PASS_DEVICE)) return;
    bool trusts_absence = !check->device->facts->may_lack_instantiations &&
                          !has_one_sided_gap(check->host, check->device) &&
                          !has_one_sided_gap(check->device, check->host);
    array_each (node, &check->host->nodes) {
        if ((*node)->space != SPACE_KERNEL) continue;
        const struct node *device = program_node(check->device, (*node)->function->key);
        if (device)
            compare_parameters(check, *node, device);
        else if (trusts_absence && is_non_system((*node)->function->place) && (*node)->function->signature)
            judge_missing_kernel(check, *node);
    }
    array_each (variable, &check->host->variables) compare_variable(check, *variable);
    if (!trusts_absence) return;
    for_each_use(check, PASS_HOST, USE_LAUNCH, judge_launch);
    for_each_use(check, PASS_HOST, USE_FUNCTION_ADDRESS, judge_launch);
    for_each_use(check, PASS_HOST, USE_LAMBDA, compare_lambda);
}
