/* The advice at the end of a message, which tells the user how to mend the fault. */
#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/findings/check.h"
#include "analysis/diagnostics/fixes/chain.h"
#include "analysis/semantics/model/specifier_macros.h"
#include "analysis/semantics/spaces/groups.h"
#include "support/hash.h"

/* This limits the searches of each kind in one file. Past it, findings get the plain advice. */
enum { MOST_SEARCHES = 200 };

static void add_advice(struct check *check, struct candidate *finding, const char *way) {
    if (finding->advice_at || !*way) return;
    finding->advice_at = (uint32_t)strlen(finding->message);
    finding->message = arena_format(check->arena, "%s: %s", finding->message, way);
}

struct candidate *advise(struct check *check, struct candidate *finding, struct place to_change, const char *format,
                         ...) {
    if (finding && is_users(check->model, to_change)) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct candidate *advise_caller(struct check *check, struct candidate *finding, const char *format, ...) {
    if (finding) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct candidate *advise_at_fault(struct check *check, struct candidate *finding, const char *format, ...) {
    if (finding && !finding->origin.file) add_advice(check, finding, formatted(check, format));
    return finding;
}

static uint64_t by_place_of_stop(struct occurrence occurrence) {
    const struct node *callee = occurrence.use->kind == USE_CALL ? callee_of(occurrence) : NULL;
    bool stops = occurrence.use->kind == USE_EXCEPTION || (callee && callee->function->is_noreturn);
    return stops ? hash_number(key_of_start(place_of(occurrence)), occurrence.node->index) : 0;
}

/* A macro's expansion is code of the function that uses it, so a fault in the macro is at the macro's name. */
static bool is_assertion_macro(const struct model *model, struct place place, const char *callee) {
    const struct node *node = node_around(model->device, place);
    struct text text = text_at(model, place);
    if (!node || byte_at(text, next_token(text, place.begin)) != '(') return false;
    const char *name = copy_identifier(model->arena, text, place.begin);
    /* Looking for a macro that does not exist reads every system header. */
    if (equals(name, without_scopes(callee))) return false;
    const struct macro_definition *macro =
        live_definition(model->macros, viewpoint_on(model, PASS_DEVICE), name).definition;
    if (!macro) return false;
    if (uses_with_key(model->device, by_place_of_stop, hash_number(key_of_start(place), node->index))->count)
        return true;
    /* Under clang such a call does not resolve. */
    static const char *const words[] = {"exit", "abort", "terminate", "throw"};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        if (is_true(expands_to_word(model->macros, viewpoint_on(model, PASS_DEVICE), macro->body, words[index])))
            return true;
    return false;
}

void advise_on_assertion(struct check *check, struct candidate *finding, const char *callee) {
    if (finding && !finding->origin.file && is_assertion_macro(check->model, finding->place, callee))
        add_advice(check, finding, "this macro stops the host, so use assert in device code");
}

/* Extends the place back to the start of its statement. */
static struct place from_statement_to(struct check *check, struct place place) {
    const struct node *node = node_around(check->model->device, place);
    if (!node || !place_contains(node->function->body, place)) return place;
    struct place body = node->function->body;
    void **heads =
        map_slot(check->arena, &check->arbiter->statement_heads, &(uint64_t){key_of_start(body)}, sizeof(uint64_t));
    if (!*heads) *heads = arena_new(check->arena, struct statement_heads);
    place.begin = statement_start(check->arena, *heads, text_at(check->model, place), body, place.begin);
    return place;
}

/* Says what the device has in place of a part of the host's library. The remedy is none of those that print or stop. */
static const char *substitute_for(enum remedy remedy, const struct build *build) {
    bool is_hip = build->language == LANGUAGE_HIP;
    switch (remedy) {
    case REMEDY_FILE: return "do the input and output on the host, and pass the data in device memory";
    case REMEDY_CONTAINER: return "pass a pointer to device memory and a size, or use an array of a fixed size";
    case REMEDY_STRING: return "do this on the host, or write it as a loop over characters";
    case REMEDY_OWNER: return "keep the owner on the host, and pass a plain pointer to device memory";
    case REMEDY_CALLABLE: return "take the callable as a template parameter";
    case REMEDY_RANDOM:
        return is_hip ? "give each thread a generator of its own, such as hipRAND's"
                      : "give each thread a generator of its own, such as cuRAND's";
    case REMEDY_CLOCK: return "time the kernel from the host, or use clock64()";
    case REMEDY_LOCK: return "use the device's atomics, such as atomicAdd";
    default: return "write it as a loop, or use Thrust's algorithm with thrust::seq";
    }
}

static enum remedy advise_remedy(struct check *check, struct candidate *finding, const char *name) {
    if (!finding || finding->origin.file) return REMEDY_NONE;
    advise_on_assertion(check, finding, name);
    enum remedy remedy = library_remedy(name);
    if (remedy == REMEDY_STOP)
        add_advice(check, finding,
                   check->build->language == LANGUAGE_HIP ? "use __builtin_trap(), or assert"
                                                          : "use __trap(), or assert");
    if (remedy == REMEDY_STREAM || remedy == REMEDY_PRINT) add_advice(check, finding, "use printf");
    if (remedy > REMEDY_STOP) add_advice(check, finding, substitute_for(remedy, check->build));
    return remedy > REMEDY_PRINT ? REMEDY_NONE : remedy;
}

void advise_on_library_call(struct check *check, struct candidate *finding, const char *name) {
    enum remedy remedy = advise_remedy(check, finding, name);
    if (!remedy) return;
    struct place statement = from_statement_to(check, finding->place);
    /* In a host-device function nvcc only warns of the call, and the error is for the stream. */
    if (finding->severity == SEVERITY_ERROR) claim(check, fault_at(FAULT_OUTPUT, statement));
    if (finding->severity != SEVERITY_ERROR) yield_to(check, finding, fault_at(FAULT_STREAM, statement));
    if (remedy != REMEDY_STREAM) return;
    if (same_start(finding->lead, finding->place)) finding->lead = statement;
    finding->place = statement;
}

void advise_on_library_variable(struct check *check, struct candidate *finding, const char *name) {
    if (!advise_remedy(check, finding, name)) return;
    struct place statement = from_statement_to(check, finding->place);
    yield_to(check, finding, fault_at(FAULT_OUTPUT, statement));
    claim(check, fault_at(FAULT_STREAM, statement));
}

/* Returns NULL if the finding has no use for the callee's chain, or after too many searches. */
static const struct chain *known_chain(struct check *check, const struct candidate *finding, const struct node *callee,
                                       enum execution_space side) {
    struct arbiter *arbiter = check->arbiter;
    if (!finding || finding->advice_at || !callee->is_users || check->device->facts->is_supposed) return NULL;
    const uint64_t key[] = {callee->function->key, side};
    if (!map_get(&arbiter->searched_chains, key, sizeof key) && arbiter->chain_searches++ >= MOST_SEARCHES) return NULL;
    map_first_sight(check->arena, &arbiter->searched_chains, key, sizeof key);
    return chain_of(check->model, callee, side);
}

/* Says why the callee cannot run on the host. Returns NULL if nothing is known. */
static const char *obstacle_to_host(struct check *check, const struct candidate *finding, const struct node *callee) {
    return known_chain(check, finding, callee, SPACE_HOST) ? obstacle_to(check->model, callee, SPACE_HOST) : NULL;
}

void advise_on_obstacles(struct check *check, struct candidate *finding, const struct node *callee) {
    const struct chain *chain = known_chain(check, finding, callee, SPACE_DEVICE);
    if (!chain) return;
    finding->chain = chain;
    const char *first = obstacle_to(check->model, callee, SPACE_DEVICE);
    size_t count = 0;
    array_each (obstacle, &chain->obstacles) count += !obstacle->is_caution;
    const char *others = count > 1 ? arena_format(check->arena, " (1 of %zu obstacles)", count) : "";
    if (first) advise_caller(check, finding, "%s%s, so do this on the host, or port it", first, others);
}

/* Returns the specifiers to advise, or the project's macro for them if it has one. */
static const char *specifiers_for(struct check *check, const struct candidate *finding, const struct node *callee,
                                  enum execution_space space) {
    if (!finding || finding->advice_at || !callee->is_users) return space_specifiers(space);
    const struct function *function = callee->function;
    struct macro_query query = {space, CAPTURES_NO_LIST, is_discardable(function), can_be_inline(function)};
    const struct specifier_macro *macro = check->arbiter->macro_searches++ < MOST_SEARCHES
                                              ? specifier_macro_for(check->model, query, function->place)
                                              : NULL;
    return macro ? macro->name : space_specifiers(space);
}

void advise_on_builtin(struct check *check, struct candidate *finding, const struct node *callee) {
    if (!callee->function->is_builtin) return;
    advise_caller(check, finding, "%s",
                  is_atomic_builtin(callee->function->name)
                      ? "use the device's atomics, such as atomicAdd or cuda::atomic_ref"
                      : "use the device's own function, such as __popcll, __clzll, __ffs or __trap");
}

void advise_device_callee(struct check *check, struct candidate *finding, const struct node *callee) {
    const struct function *function = callee->function;
    if (is_non_system(function->place))
        advise_on_assertion(check, finding, function->name);
    else
        advise_on_library_call(check, finding, function->name);
    advise_on_builtin(check, finding, callee);
    advise_on_obstacles(check, finding, callee);
    if (is_implicit(function))
        advise(check, finding, function->place, "give its members' and bases' own a __device__ specifier");
    if (function->kind == FUNCTION_LAMBDA)
        advise(check, finding, function->place, "mark the lambda __host__ __device__");
    enum execution_space space = obstacle_to_host(check, finding, callee) ? SPACE_DEVICE : SPACE_HOST_DEVICE;
    advise(check, finding, function->place, "mark %s %s", quoted(check->model, callee),
           specifiers_for(check, finding, callee, space));
    if (libcudacxx_header(check->model, function))
        advise_at_fault(check, finding, "use '%s'", libcudacxx_name(check->model, function));
    advise_caller(check, finding, "do this on the host, and pass the result in");
}

void advise_on_member(struct check *check, struct candidate *finding, const char *member, const struct node *callee) {
    if (member && !callee->is_users && !libcudacxx_header(check->model, callee->function))
        advise_caller(check, finding,
                      "give the device something else in place of '%s', such as a pointer to device memory", member);
}

/* A guard alone would take the call's work from the host without a word, so the advice never stops at that. */
static const char *way_around_device_call(struct check *check, const struct candidate *finding,
                                          const struct node *caller) {
    if (!caller || !caller->is_users || finding->origin.file || !has_device_side(caller->compiled_as))
        return "call it from a kernel";
    const char *branches = arena_format(check->arena, "give the host code of its own, in the #else of an #ifdef %s",
                                        device_pass_macro(check->build));
    if (caller->reason != REASON_WRITTEN || is_reached(caller, REACH_HOST) || is_reached(caller, REACH_HOST_CALL))
        return branches;
    return arena_format(check->arena, "make %s only __device__, or %s", quoted(check->model, caller), branches);
}

void advise_host_callee(struct check *check, struct candidate *finding, const struct node *caller,
                        const struct node *callee) {
    if (!finding) return;
    const char *way = way_around_device_call(check, finding, caller);
    const char *obstacle = callee ? obstacle_to_host(check, finding, callee) : NULL;
    if (obstacle) advise_caller(check, finding, "%s, so %s", obstacle, way);
    if (callee)
        advise(check, finding, callee->function->place, "mark %s %s, or %s", quoted(check->model, callee),
               specifiers_for(check, finding, callee, SPACE_HOST_DEVICE), way);
    advise_caller(check, finding, "%s", way);
}
