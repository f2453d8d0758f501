#include "analysis/rules/fixes.h"

#include "analysis/parse/preamble.h"
#include "support/file.h"

static bool wants_fixes(const struct check *check, const struct finding *finding) {
    return finding && check->request->detail == DETAIL_EDITOR;
}

static void add_edit(struct check *check, struct fix *fix, struct place place, uint32_t begin, uint32_t end,
                     const char *text) {
    place.begin = begin;
    place.end = end;
    struct edit edit = {span_of(check, place), arena_string(&check->report->arena, text)};
    array_each (earlier, &fix->edits)
        if (earlier->span.file == edit.span.file && earlier->span.begin == begin) return;
    array_push(&check->report->arena, &fix->edits, edit);
}

static void add_fix(struct check *check, struct finding *finding, struct fix fix, const char *title) {
    fix.title = arena_string(&check->report->arena, title);
    if (fix.edits.count) array_push(&check->report->arena, &finding->fixes, fix);
}

static uint32_t next_token(struct text text, uint32_t at) { return skip_blanks(text, skip_token(text, at)); }

uint32_t specifier_position(struct text text, struct place head) {
    uint32_t at = head.begin;
    for (;;) {
        uint32_t next = next_token(text, at);
        if (word_is_at(text, at, "template") && byte_at(text, next) == '<')
            at = skip_blanks(text, skip_brackets(text, next));
        else if (word_is_at(text, at, "extern") && byte_at(text, next) == '"')
            at = next_token(text, next);
        else if (byte_at(text, at) == '[')
            at = skip_blanks(text, skip_brackets(text, at));
        else
            return at;
    }
}

static const char *specifiers_text(unsigned specifiers) {
    return specifiers == SPACE_HOST_DEVICE ? "__host__ __device__ "
           : specifiers == SPACE_HOST      ? "__host__ "
                                           : "__device__ ";
}

static const char *own_name(const struct function *function) {
    const char *name = function->name;
    for (const char *colons; (colons = strstr(name, "::")) && !starts_with(name, "operator");) name = colons + 2;
    return name;
}

/* False if some declaration comes from a macro, or declares other things too. */
static bool annotate(struct check *check, struct fix *fix, const struct node *node, enum execution_space space) {
    const struct function *function = node->pattern ? node->pattern->function : node->function;
    if (!function->declarations.count || function->is_virtual || function->is_defaulted) return false;
    array_each (declaration, &function->declarations) {
        struct text text = text_at(check, declaration->name);
        uint32_t at = specifier_position(text, declaration->head);
        struct text name = text_slice(text, declaration->name.begin, declaration->name.end);
        bool is_written = name.length && (strncmp(name.bytes, own_name(function), name.length) == 0);
        if (!is_written || at > declaration->name.begin || word_is_at(text, at, "requires")) return false;
        unsigned missing = space & ~declaration->specifiers;
        if (missing) add_edit(check, fix, declaration->name, at, at, specifiers_text(missing));
    }
    return true;
}

struct chain {
    enum execution_space side;
    ARRAY(const struct node *) members;
    struct map seen;
};

static bool works_on(struct check *check, struct deed deed, enum execution_space side) {
    const struct use *use = deed.use;
    if (use->is_unevaluated) return true;
    if (use->kind == USE_VARIABLE) {
        const struct variable *variable = facts_variable(deed.program->facts, use->target);
        if (!variable) return true;
        if (side == SPACE_DEVICE) return variable->owner || !needs_host_memory(check, deed, variable);
        return !memory_specifier(variable) || variable->specifiers & SPECIFIER_MANAGED;
    }
    return side == SPACE_HOST || (use->kind != USE_EXCEPTION && use->kind != USE_RTTI && use->kind != USE_LAUNCH);
}

/* Collects the functions that must change with the first. False if one of them cannot run on that side. */
static bool collect_chain(struct check *check, const struct program *program, struct chain *chain) {
    enum { LONGEST_CHAIN = 200 };
    for (size_t index = 0; index < chain->members.count; index++) {
        const struct node *node = chain->members.items[index];
        if (index > LONGEST_CHAIN) return false;
        array_each (use, &node->function->uses) {
            if (!works_on(check, (struct deed){program, node, use}, chain->side)) return false;
            const struct node *callee = use->kind == USE_CALL && !use->is_unevaluated ? target_of(node, use) : NULL;
            bool follows = callee && (adapts_to_caller(callee) || callee->reason == REASON_ENCLOSING_FUNCTION);
            if (!callee || (callee->space & chain->side && !follows)) continue;
            if (!follows && !is_users(callee->function->place)) return false;
            if (map_first_sight(check->arena, &chain->seen, &callee->function->key, sizeof(fact_key)))
                array_push(check->arena, &chain->members, callee);
        }
    }
    return true;
}

static bool is_called_from_host(const struct check *check, const struct node *callee) {
    const struct function *declared = callee->pattern ? callee->pattern->function : callee->function;
    array_each (node, &check->host->nodes)
        array_each (use, &(*node)->function->uses) {
            const struct node *target = target_of(*node, use);
            bool is_it =
                target && (target->function->key == declared->key || target->function->pattern == declared->key);
            if (is_it && has_host_side((*node)->compiled_as)) return true;
        }
    return false;
}

void offer_specifiers(struct check *check, struct finding *finding, const struct node *callee,
                      enum execution_space side) {
    enum { MOST_FINDINGS_WITH_FIXES = 200 };
    if (!wants_fixes(check, finding) || !callee || check->report->findings.count > MOST_FINDINGS_WITH_FIXES) return;
    const struct program *program = side == SPACE_DEVICE ? check->device : check->host;
    const struct node *first = program_node(program, callee->function->key);
    struct chain chain = {.side = side};
    if (!first) return;
    map_first_sight(check->arena, &chain.seen, &first->function->key, sizeof(fact_key));
    array_push(check->arena, &chain.members, first->instance ? first->instance : first);
    if (!collect_chain(check, program, &chain)) return;
    struct fix both = {0}, device = {0};
    size_t changed = 0;
    array_each (member, &chain.members) {
        if (adapts_to_caller(*member) || (*member)->reason == REASON_ENCLOSING_FUNCTION) continue;
        if (!annotate(check, &both, *member, SPACE_HOST_DEVICE)) return;
        changed++;
    }
    const char *others = changed > 2 ? arena_format(check->arena, " and the %zu functions that it reaches", changed - 1)
                         : changed == 2 ? " and the function that it calls"
                                        : "";
    add_fix(check, finding, both,
            arena_format(check->arena, "Make %s%s __host__ __device__", quoted(check, callee), others));
    if (side == SPACE_DEVICE && changed == 1 && !callee->function->specifiers && !is_called_from_host(check, callee) &&
        annotate(check, &device, first, SPACE_DEVICE))
        add_fix(check, finding, device, arena_format(check->arena, "Make %s __device__", quoted(check, callee)));
}

static bool is_written_out(struct check *check, const struct node *lambda) {
    return lambda->lambda &&
           byte_at(text_at(check, lambda->lambda->introducer), lambda->lambda->introducer.begin) == '[';
}

static void capture_by_value(struct check *check, struct fix *fix, const struct node *node) {
    struct place introducer = node->lambda->introducer;
    struct text text = text_at(check, introducer);
    bool is_default = node->lambda->capture_default != 0, names_others = false;
    uint32_t first = skip_blanks(text, introducer.begin + 1);
    array_each (capture, &node->lambda->captures)
        names_others |= !capture->is_implicit && (capture->is_init_capture || capture->kind >= CAPTURE_THIS);
    /* `[=, x]` is ill-formed, so a default takes the whole list's place. */
    if (is_default && !names_others) add_edit(check, fix, introducer, first, introducer.end - 1, "=");
    if (is_default) return;
    array_each (capture, &node->lambda->captures) {
        uint32_t at = capture->place.begin;
        while (capture->kind == CAPTURE_REFERENCE && at > introducer.begin && byte_at(text, at) != '&') at--;
        if (capture->kind == CAPTURE_REFERENCE && at > introducer.begin)
            add_edit(check, fix, introducer, at, capture->place.begin, "");
    }
}

static bool writes_to_capture(const struct node *node) {
    array_each (capture, &node->lambda->captures)
        if (capture->kind == CAPTURE_REFERENCE && capture->is_modified) return true;
    return false;
}

void offer_capture_by_value(struct check *check, struct finding *finding, const struct node *lambda) {
    if (!wants_fixes(check, finding) || !is_written_out(check, lambda) || writes_to_capture(lambda)) return;
    struct fix fix = {0};
    capture_by_value(check, &fix, lambda);
    add_fix(check, finding, fix, lambda->lambda->capture_default ? "Capture by value, with [=]" : "Capture by value");
}

void offer_lambda_annotation(struct check *check, struct finding *finding, const struct node *lambda) {
    if (!wants_fixes(check, finding) || !is_written_out(check, lambda) || lambda->function->specifiers ||
        writes_to_capture(lambda) || (is_nvcc(check) && !check->build->extended_lambda))
        return;
    bool needs_host = is_called_from_host(check, lambda);
    if (needs_host && lambda->lambda->is_generic) return;
    struct place introducer = lambda->lambda->introducer;
    bool is_tight = byte_at(text_at(check, introducer), introducer.end) != ' ';
    const char *specifiers = space_specifiers(needs_host ? SPACE_HOST_DEVICE : SPACE_DEVICE);
    bool has_references = lambda->lambda->capture_default == '&';
    array_each (capture, &lambda->lambda->captures) has_references |= capture->kind == CAPTURE_REFERENCE;
    struct fix fix = {0};
    if (has_references) capture_by_value(check, &fix, lambda);
    if (has_references && !fix.edits.count) return;
    add_edit(check, &fix, introducer, introducer.end, introducer.end,
             arena_format(check->arena, " %s%s", specifiers, is_tight ? " " : ""));
    add_fix(check, finding, fix, arena_format(check->arena, "Make the lambda %s", specifiers));
}

void offer_copy_of_this(struct check *check, struct finding *finding, const struct node *lambda) {
    if (!wants_fixes(check, finding) || !is_written_out(check, lambda)) return;
    struct place introducer = lambda->lambda->introducer;
    struct fix fix = {0};
    array_each (capture, &lambda->lambda->captures) {
        if (capture->kind != CAPTURE_THIS) continue;
        if (capture->is_modified) return;
        if (capture->is_implicit)
            add_edit(check, &fix, introducer, introducer.end - 1, introducer.end - 1, ", *this");
        else
            add_edit(check, &fix, introducer, capture->place.begin, capture->place.begin, "*");
    }
    add_fix(check, finding, fix, "Capture a copy of the object, with *this");
}

const char *libcudacxx_header(const struct check *check, const struct function *function) {
    static const struct {
        const char *header, *names;
        int since; /* the toolkit's major version */
    } headers[] = {
        {"limits", " numeric_limits ", 11},
        {"array", " array ", 12},
        {"complex", " complex ", 12},
        {"tuple", " tuple get make_tuple tie ", 12},
        {"utility", " pair make_pair swap exchange ", 12},
        {"optional", " optional ", 13},
        {"span", " span ", 13},
        {"algorithm", " min max clamp ", 13},
        {"numeric", " gcd lcm accumulate iota ", 13},
        {"functional", " plus minus multiplies less greater ", 12},
    };
    if (!starts_with(function->name, "std::") || !is_nvcc(check)) return NULL;
    const char *name = function->name + strlen("std::");
    const char *word = arena_format(check->arena, " %.*s ", (int)strcspn(name, ":"), name);
    for (size_t index = 0; index < COUNT_OF(headers); index++)
        if (contains(headers[index].names, word) &&
            (!check->build->toolkit.root || check->build->toolkit.major >= headers[index].since))
            return headers[index].header;
    return NULL;
}

/* Older toolkits have no <cuda/std/algorithm>, but these functions come with another header. */
static const char *existing_header(struct check *check, const char *header) {
    array_each (folder, &check->build->toolkit.include_directories)
        if (file_is_regular(arena_format(check->arena, "%s/cuda/std/%s", *folder, header))) return header;
    return equals(header, "algorithm") ? "functional" : NULL;
}

static void add_include(struct check *check, struct fix *fix, struct place place, const char *header) {
    struct text text = text_at(check, place);
    const char *name = arena_format(check->arena, "<cuda/std/%s>", header);
    if (text_contains(text_slice(text, 0, place.begin), name)) return;
    struct preamble preamble = preamble_scan(check->arena, text);
    const char *newline = text_contains(text, "\r\n") ? "\r\n" : "\n";
    if (preamble.directives.count) {
        uint32_t end = line_end(text, array_last(&preamble.directives)->end);
        add_edit(check, fix, place, end, end, arena_format(check->arena, "%s#include %s", newline, name));
    } else {
        uint32_t start = starts_with(text.bytes, "\xEF\xBB\xBF") ? 3 : 0;
        add_edit(check, fix, place, start, start, arena_format(check->arena, "#include %s%s", name, newline));
    }
}

void offer_libcudacxx(struct check *check, struct finding *finding, struct deed call) {
    if (!wants_fixes(check, finding) || !is_users(call.use->place) || !check->build->toolkit.root) return;
    const char *header = libcudacxx_header(check, target_of(call.node, call.use)->function);
    /* A type's members need the type changed wherever it is used, which is more than a quick fix. */
    bool is_self_contained =
        header && (equals(header, "limits") || equals(header, "algorithm") || equals(header, "numeric") ||
                   equals(target_of(call.node, call.use)->function->name, "std::swap"));
    header = is_self_contained ? existing_header(check, header) : NULL;
    struct place expression = call.use->expression;
    struct text text = text_at(check, expression);
    if (!header || !word_is_at(text, expression.begin, "std")) return;
    struct fix fix = {0};
    add_include(check, &fix, expression, header);
    add_edit(check, &fix, expression, expression.begin, expression.begin, "cuda::");
    add_fix(check, finding, fix,
            arena_format(check->arena, "Use cuda::%s", target_of(call.node, call.use)->function->name));
}

static bool replace_long_double(struct check *check, struct fix *fix, struct place place) {
    struct text text = text_at(check, place);
    uint32_t found = place.end;
    for (uint32_t at = line_start(text, place.begin); (at = find_word(text, at, place.end, "long")) < place.end;
         at = skip_token(text, at))
        if (word_is_at(text, next_token(text, at), "double") && (found == place.end || at < place.begin)) found = at;
    if (found < place.end) add_edit(check, fix, place, found, next_token(text, found), "");
    return found < place.end;
}

void offer_double(struct check *check, struct finding *finding, struct place place) {
    if (!wants_fixes(check, finding) || !is_users(place)) return;
    struct fix fix = {0};
    replace_long_double(check, &fix, place);
    add_fix(check, finding, fix, "Change long double to double");
}

void offer_intrinsic(struct check *check, struct finding *finding, struct place cast, const char *intrinsic) {
    if (!wants_fixes(check, finding) || !intrinsic) return;
    struct text text = text_at(check, cast);
    uint32_t open = next_token(text, cast.begin);
    if (word_is_at(text, cast.begin, "static_cast")) open = skip_blanks(text, skip_brackets(text, open));
    struct fix fix = {0};
    if (byte_at(text, open) == '(' && is_identifier_byte(byte_at(text, cast.begin))) {
        add_edit(check, &fix, cast, cast.begin, open, intrinsic);
    } else if (byte_at(text, cast.begin) == '(') {
        uint32_t operand = skip_blanks(text, skip_brackets(text, cast.begin)), end = skip_token(text, operand);
        if (byte_at(text, operand) == '(') end = skip_brackets(text, operand);
        while (byte_at(text, end) == '[' || byte_at(text, end) == '(') end = skip_brackets(text, end);
        if (!strchr(" ;,)", byte_at(text, end)) || strchr("*&-+!~", byte_at(text, operand))) return;
        add_edit(check, &fix, cast, cast.begin, operand, arena_format(check->arena, "%s(", intrinsic));
        add_edit(check, &fix, cast, end, end, ")");
    }
    add_fix(check, finding, fix, arena_format(check->arena, "Use %s", intrinsic));
}
