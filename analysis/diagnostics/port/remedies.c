#include "analysis/diagnostics/port/remedies.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/port/idioms.h"
#include "analysis/semantics/model/variables.h"

/* A framework's code is built for several vendors' GPUs, so its test must hold under each. */
static const char *device_test(const struct model *model, struct place place) {
    return idiom_at(model, place) ? "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)"
                                  : arena_format(model->arena, "#ifdef %s", device_pass_macro(model->build));
}

static const char *indentation_at(const struct model *model, struct text text, uint32_t offset) {
    uint32_t start = line_start(text, offset), end = start;
    while (byte_at(text, end) == ' ' || byte_at(text, end) == '\t') end++;
    return arena_copy(model->arena, text.bytes + start, end - start);
}

/* Puts whole lines before the code at the place, which then starts a line. */
static void insert_lines(const struct model *model, struct patch *patch, struct place place, const char *lines) {
    struct text text = text_at(model, place);
    const char *indentation = indentation_at(model, text, place.begin), *newline = line_break_of(text);
    uint32_t end = place.begin, begin = end;
    while (begin && strchr(" \t", byte_at(text, begin - 1))) begin--;
    bool starts_line = begin <= bom_size(text) || begin == line_start(text, end);
    replace_text(model, patch, place, begin, end,
                 arena_format(model->arena, "%s%s%s%s%s", starts_line ? "" : newline, lines, newline, indentation,
                              starts_line ? "" : "    "));
}

static bool is_only_read(const struct model *model, const struct variable *variable) {
    const struct program *programs[] = {model->host, model->device};
    for (size_t index = 0; index < COUNT_OF(programs); index++)
        array_each (node, &programs[index]->nodes)
            array_each (use, &(*node)->function->uses)
                if (use->kind == USE_VARIABLE && use->target == variable->key && is_evaluated(use) &&
                    use->reference.access != ACCESS_READ && use->reference.access != ACCESS_NONE)
                    return false;
    return true;
}

/* Only a variable that never changes, and that no other file can name, may have a copy on each side. */
static bool can_be_copied(const struct model *model, const struct variable *variable) {
    if (variable->scope != SCOPE_NAMESPACE || variable->is_thread_local || holds_address(variable) ||
        variable->is_exported || variable->link_name || !is_users(model, variable->place) ||
        !variable->has_written_initializer || !has_constant_initializer(model->device, variable))
        return false;
    return variable->is_const || (path_is_source(path_of(model, variable->place)) && is_only_read(model, variable));
}

/* The host must not see `__device__`, since nvcc would then warn of each read there. */
static void copy_to_device(const struct model *model, struct patch *patch, const struct variable *variable) {
    if (!variable || !can_be_copied(model, variable)) return;
    struct place head = variable->declaration;
    struct text text = text_at(model, head);
    /* A macro that declares the variable may declare more. */
    bool is_written = head.begin < variable->place.begin;
    if (!is_written || !declares_one_variable(text, head) ||
        find_word(text, head.begin, head.end, "template") < head.end)
        return;
    const char *newline = line_break_of(text);
    insert_lines(model, patch, head,
                 arena_format(model->arena, "%s%s__device__%s#endif", device_test(model, head), newline, newline));
    patch->title = arena_format(model->arena, "gives the device a copy of '%s'", variable->name);
}

static bool follows_whole_statement(struct text text, uint32_t at) {
    while (at && strchr(" \t\r\n", byte_at(text, at - 1))) at--;
    return at && strchr(";{}", byte_at(text, at - 1));
}

/* Keeps a statement for the host, and gives the device another in its place. */
static void split_statement(const struct model *model, struct patch *patch, struct place statement,
                            const char *device_code) {
    struct text text = text_at(model, statement);
    const struct idiom *idiom = idiom_at(model, statement);
    const char *newline = line_break_of(text), *indentation = indentation_at(model, text, statement.begin);
    bool starts_line = line_start(text, statement.begin) + strlen(indentation) == statement.begin;
    if (idiom && idiom->on_host) {
        bool needs_braces = !follows_whole_statement(text, statement.begin);
        const char *gap = starts_line && !needs_braces ? arena_format(model->arena, "%s%s", newline, indentation) : " ";
        replace_text(model, patch, statement, statement.begin, statement.begin,
                     arena_format(model->arena, "%s%s((", needs_braces ? "{ " : "", idiom->on_host));
        replace_text(
            model, patch, statement, statement.end, statement.end,
            arena_format(model->arena, "))%s%s((%s))%s", gap, idiom->on_device, device_code, needs_braces ? " }" : ""));
        return;
    }
    insert_lines(model, patch, statement,
                 arena_format(model->arena, "%s%s%s%s%s%s#else", device_test(model, statement), newline, indentation,
                              starts_line ? "" : "    ", device_code, newline));
    uint32_t line_end = logical_line_end(text, statement.end - 1), next = skip_blanks(text, statement.end);
    if (next >= line_end)
        replace_text(model, patch, statement, line_end, line_end, arena_format(model->arena, "%s#endif", newline));
    else
        replace_text(model, patch, statement, statement.end, next,
                     arena_format(model->arena, "%s#endif%s%s", newline, newline, indentation));
}

/* Returns the statement, with its semicolon, that is only the `throw`, call or macro at the obstacle; or nowhere. */
static struct place whole_statement(const struct model *model, const struct obstacle *obstacle, const char *name) {
    struct place body = as_written(obstacle->occurrence.node)->function->body, statement = obstacle->place;
    if (!place_contains(body, statement)) return (struct place){0};
    struct text text = text_at(model, body);
    uint32_t at = statement.begin =
        statement_start(model->arena, &(struct statement_heads){0}, text, body, statement.begin);
    while (byte_at(text, at) == ':' || word_is_at(text, at, "std")) at = next_token(text, at);
    if (!word_is_at(text, at, name)) return (struct place){0};
    uint32_t end =
        equals(name, "throw") ? expression_end(text, at) : skip_blanks(text, skip_brackets(text, next_token(text, at)));
    statement.end = end + 1;
    return byte_at(text, end) == ';' ? statement : (struct place){0};
}

static bool catches_exceptions(const struct chain *chain) {
    array_each (node, &chain->reached)
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_EXCEPTION && use->keyword == KEYWORD_TRY) return true;
    return false;
}

static void stop_on_device(const struct model *model, struct patch *patch, const struct obstacle *obstacle,
                           const char *name) {
    struct place statement = whole_statement(model, obstacle, name);
    if (!statement.file) return;
    const struct idiom *idiom = idiom_at(model, statement);
    const char *stop = model->build->language == LANGUAGE_HIP ? "__builtin_trap();" : "__trap();";
    if (idiom && idiom->takes_message) {
        const char *where = unqualified_name(obstacle->occurrence.node->function);
        stop =
            arena_format(model->arena, "%s(\"%s failed\");", idiom->stop, strpbrk(where, "\"\\") ? "a literal" : where);
    } else if (idiom) {
        stop = arena_format(model->arena, "%s();", idiom->stop);
    }
    split_statement(model, patch, statement, stop);
    patch->title = arena_format(model->arena, "stops the kernel there, with %.*s()", (int)strcspn(stop, "("), stop);
}

/* The device's statement repeats some of the arguments, so those must work there as they are. */
static bool has_other_obstacle(const struct chain *chain, const struct obstacle *obstacle, struct place arguments) {
    array_each (other, &chain->obstacles)
        if (other != obstacle && place_contains(arguments, other->place)) return true;
    return false;
}

/* Gives the device a call of `callee` with the statement's arguments from this offset on. */
static void call_on_device(const struct model *model, struct patch *patch, const struct chain *chain,
                           const struct obstacle *obstacle, struct place statement, uint32_t first,
                           const char *callee) {
    struct text arguments = text_slice(text_at(model, statement), first, statement.end);
    if (has_other_obstacle(chain, obstacle, (struct place){statement.file, first, statement.end, false})) return;
    split_statement(model, patch, statement,
                    arena_format(model->arena, "%s(%.*s", callee, (int)arguments.length, arguments.bytes));
    patch->title = arena_format(model->arena, "uses %s on the device", callee);
}

static void print_on_device(const struct model *model, struct patch *patch, const struct chain *chain,
                            const struct obstacle *obstacle) {
    struct place statement = whole_statement(model, obstacle, "fprintf");
    if (!statement.file) return;
    struct text text = text_at(model, statement);
    uint32_t stream = next_token(text, next_token(text, find_word(text, statement.begin, statement.end, "fprintf")));
    uint32_t comma = next_token(text, stream);
    if (!(word_is_at(text, stream, "stderr") || word_is_at(text, stream, "stdout")) || byte_at(text, comma) != ',')
        return;
    const struct idiom *idiom = idiom_at(model, statement);
    call_on_device(model, patch, chain, obstacle, statement, next_token(text, comma), idiom ? idiom->print : "printf");
}

/* Returns false if the obstacle is at none of the framework's macros that stop the host. */
static bool replace_framework_macro(const struct model *model, struct patch *patch, const struct chain *chain,
                                    const struct obstacle *obstacle) {
    const struct idiom *idiom = idiom_at(model, obstacle->place);
    if (!idiom || !idiom->host_abort) return false;
    struct text text = text_at(model, obstacle->place);
    uint32_t name = obstacle->place.begin;
    struct place assertion = whole_statement(model, obstacle, idiom->host_assertion);
    if (word_is_at(text, name, idiom->host_abort)) stop_on_device(model, patch, obstacle, idiom->host_abort);
    if (word_is_at(text, name, idiom->host_assertion) && assertion.file)
        call_on_device(model, patch, chain, obstacle, assertion, next_token(text, next_token(text, name)), "assert");
    return patch->title != NULL;
}

/* libcu++ would tie a framework's code to one vendor. */
static void replace_library_call(const struct model *model, struct patch *patch, struct occurrence call) {
    struct place expression = expression_of(call);
    if (!idiom_at(model, expression)) {
        patch_list patches = {0};
        offer_libcudacxx(model, &patches, call);
        if (!patches.count) return;
        *patch = patches.items[0];
        patch->title = arena_format(model->arena, "uses %s", libcudacxx_name(model, callee_of(call)->function));
        return;
    }
    const struct function *function = callee_of(call)->function;
    const char *space = framework_namespace_for(model, function, expression);
    if (!space || !word_is_at(text_at(model, expression), expression.begin, "std")) return;
    replace_text(model, patch, expression, expression.begin, expression.begin + (uint32_t)strlen("std"), space);
    patch->title = arena_format(model->arena, "uses %s::%s", space, unqualified_name(function));
}

struct patch remedy_for(const struct model *model, const struct chain *chain, const struct obstacle *obstacle) {
    struct patch patch = {0};
    struct occurrence occurrence = obstacle->occurrence;
    if (!occurrence.node || obstacle->is_caution || replace_framework_macro(model, &patch, chain, obstacle))
        return patch;
    const struct use *use = occurrence.use;
    const struct node *callee = use->kind == USE_CALL ? callee_of(occurrence) : NULL;
    enum remedy remedy =
        callee && !is_non_system(callee->function->place) ? library_remedy(callee->function->name) : REMEDY_NONE;
    if (use->kind == USE_VARIABLE)
        copy_to_device(model, &patch, facts_variable(model->device->facts, use->target));
    else if (use->kind == USE_EXCEPTION && !catches_exceptions(chain))
        stop_on_device(model, &patch, obstacle, "throw");
    else if (remedy == REMEDY_STOP || (callee && callee->function->is_noreturn))
        stop_on_device(model, &patch, obstacle, unqualified_name(callee->function));
    else if (remedy == REMEDY_PRINT)
        print_on_device(model, &patch, chain, obstacle);
    else if (callee && !callee->is_users)
        replace_library_call(model, &patch, occurrence);
    return patch;
}
