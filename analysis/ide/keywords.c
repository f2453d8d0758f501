/* Hovers on keywords: specifiers and the macros for them, `__CUDA_ARCH__` conditionals, and launches. */
#include "analysis/ide/texts.h"

#include "analysis/diagnostics/wording/memory.h"
#include "analysis/ide/arch_macros.h"
#include "analysis/semantics/model/variables.h"
#include "support/buffer.h"
#include "support/lexer.h"

enum { MOST_PARAMETERS_SHOWN = 8 };

struct keywords {
    const struct model *model;
    struct text text;
    placed_texts hovers;
    struct map *described;
    struct map seen;      /* the offsets that have a hover */
    struct map sightings; /* by offset, once a launch needs them */
    struct map shapes;
};

static void add(struct keywords *keywords, uint32_t begin, uint32_t end, const char *text) {
    array_push(keywords->model->arena, &keywords->hovers,
               (struct placed_text){{keywords->model->subject, begin, end, false}, text});
}

static bool is_new(struct keywords *keywords, struct place place) {
    return place.file == keywords->model->subject &&
           map_first_sight(keywords->model->arena, &keywords->seen, &place.begin, sizeof place.begin);
}

static const struct {
    const char *word;
    unsigned specifier;
} specifier_words[] = {{"__host__", SPECIFIER_HOST},         {"__device__", SPECIFIER_DEVICE},
                       {"__global__", SPECIFIER_GLOBAL},     {"__shared__", SPECIFIER_SHARED},
                       {"__constant__", SPECIFIER_CONSTANT}, {"__managed__", SPECIFIER_MANAGED}};

static unsigned specifier_at(struct text text, uint32_t at) {
    for (size_t index = 0; index < COUNT_OF(specifier_words); index++)
        if (word_is_at(text, at, specifier_words[index].word)) return specifier_words[index].specifier;
    return 0;
}

/* Returns the hover of a macro that expands to some of these specifiers, or NULL for any other word. */
static const char *macro_text(const struct model *model, struct text word, unsigned specifiers, const char *text) {
    struct viewpoint viewpoint = viewpoint_on(model, PASS_DEVICE);
    struct buffer given = {0};
    for (size_t index = 0; index < COUNT_OF(specifier_words); index++)
        if (specifiers & specifier_words[index].specifier &&
            !is_false(expands_to_word(model->macros, viewpoint, word, specifier_words[index].word)))
            buffer_format(&given, "%s%s", given.length ? " " : "", specifier_words[index].word);
    if (!given.length) return NULL;
    const char *name = arena_copy(model->arena, word.bytes, word.length);
    struct found_definition live = live_definition(model->macros, viewpoint, name);
    struct place definition =
        live.file ? (struct place){.file = live.file->key, .begin = live.definition->at} : (struct place){0};
    return arena_format(model->arena, "%s\n\n%s gives it `%s` in this build.", text,
                        linked(model, code(model, name), definition), buffer_finish(&given, model->arena));
}

/* Gives each specifier in a declaration's head the hover of the entity that is declared. */
static void add_specifiers(struct keywords *keywords, struct place head, unsigned specifiers, const char *text) {
    unsigned written = 0;
    for (uint32_t at = skip_blanks(keywords->text, head.begin); at < head.end; at = next_token(keywords->text, at)) {
        written |= specifier_at(keywords->text, at);
        if (specifier_at(keywords->text, at)) add(keywords, at, skip_token(keywords->text, at), text);
    }
    for (uint32_t at = skip_blanks(keywords->text, head.begin); specifiers & ~written && at < head.end;
         at = next_token(keywords->text, at)) {
        uint32_t end = identifier_end(keywords->text, at);
        const char *longer =
            end > at ? macro_text(keywords->model, text_slice(keywords->text, at, end), specifiers & ~written, text)
                     : NULL;
        if (longer) add(keywords, at, end, longer);
    }
}

static void add_function(struct keywords *keywords, const struct node *node) {
    const struct function *function = node->function;
    if (!function->specifiers || is_instantiation(function)) return;
    size_t first = keywords->hovers.count;
    array_each (declaration, &function->declarations)
        if (declaration->specifiers && is_new(keywords, declaration->head))
            add_specifiers(keywords, declaration->head, declaration->specifiers, function_text(keywords->model, node));
    struct place signature = function->lambda ? place_in(function, function->lambda->signature) : (struct place){0};
    if (is_new(keywords, signature))
        add_specifiers(keywords, signature, function->specifiers, function_text(keywords->model, node));
    for (size_t next = first; next < keywords->hovers.count; next++)
        *map_slot(keywords->model->arena, keywords->described, &keywords->hovers.items[next].place.begin,
                  sizeof(uint32_t)) = (void *)function;
}

static const char *crossing_text(struct keywords *keywords, struct occurrence launch, size_t position,
                                 const struct type_facts *type) {
    const struct model *model = keywords->model;
    if (type->form == TYPE_LVALUE_REFERENCE) return "a reference, so the device must be able to read the object";
    if (type->form != TYPE_POINTER)
        return type->size > 0 ? arena_format(model->arena, "a copy of %lld bytes", (long long)type->size) : "a copy";
    if (map_is_empty(&keywords->sightings))
        array_each (sighting, &model->memory.sightings)
            *map_slot(model->arena, &keywords->sightings, &sighting->place.begin, sizeof(uint32_t)) = sighting;
    struct place argument = position < launch.use->call.arguments.count
                                ? place_in(launch.node->function, launch.use->call.arguments.items[position].place)
                                : (struct place){0};
    const struct sighting *sighting =
        argument.file ? map_get(&keywords->sightings, &argument.begin, sizeof(uint32_t)) : NULL;
    return sighting && sighting->memory.kind && sighting->place.end == argument.end
               ? arena_format(model->arena, "a pointer to **%s**", memory_kind_words(sighting->memory.kind))
               : "a pointer, without what it points to";
}

static void add_launch(struct keywords *keywords, struct occurrence launch) {
    const struct model *model = keywords->model;
    const struct node *kernel = callee_of(launch);
    struct place expression = expression_of(launch);
    if (!kernel || !kernel->function->signature || expression.file != model->subject) return;
    struct text call = text_slice(keywords->text, expression.begin, expression.end);
    const char *open = memmem(call.bytes, call.length, "<<<", 3);
    expression.begin = open ? (uint32_t)(open - keywords->text.bytes) : 0;
    if (!open || !is_new(keywords, expression)) return;
    struct buffer text = {0};
    buffer_format(&text,
                  "`__global__` · launches %s" NEXT_LINE "The %s goes on at once, while the kernel runs on the device.",
                  linked_name(model, kernel, kernel->function->place),
                  has_host_side(launch.node->compiled_as) ? "host" : "caller");
    buffer_add_string(&text, shape_text(model, &keywords->shapes, expression_of(launch)));
    const struct signature *signature = kernel->function->signature;
    buffer_add_string(&text, signature->parameters.count ? "\n\nWhat crosses:" : "\n\nNo argument crosses.");
    for (size_t index = 0; index < signature->parameters.count && index < MOST_PARAMETERS_SHOWN; index++) {
        const struct parameter *parameter = &signature->parameters.items[index];
        buffer_format(&text, "\n- %s: %s", code(model, *parameter->name ? parameter->name : parameter->type->spelling),
                      crossing_text(keywords, launch, index, parameter->type));
    }
    if (signature->parameters.count > MOST_PARAMETERS_SHOWN)
        buffer_format(&text, "\n- and %zu more", signature->parameters.count - MOST_PARAMETERS_SHOWN);
    const char *whole = buffer_finish(&text, model->arena);
    add(keywords, expression.begin, expression.begin + 3, whole);
    const char *close = memmem(open, (size_t)(call.bytes + call.length - open), ">>>", 3);
    if (close)
        add(keywords, (uint32_t)(close - keywords->text.bytes), (uint32_t)(close - keywords->text.bytes) + 3, whole);
}

static void add_program(struct keywords *keywords, const struct program *program) {
    array_each (node, &program->nodes) {
        if (!is_non_system((*node)->function->place)) continue;
        add_function(keywords, *node);
        array_each (use, &(*node)->function->uses)
            if (use->kind == USE_LAUNCH) add_launch(keywords, (struct occurrence){program, *node, .use = use});
    }
    array_each (variable, &program->variables)
        if (memory_specifier(*variable) && is_new(keywords, (*variable)->declaration))
            add_specifiers(keywords, (*variable)->declaration, (*variable)->specifiers,
                           variable_text(keywords->model, *variable));
}

placed_texts hovers_of_keywords(const struct model *model, struct map *described) {
    struct keywords keywords = {model, .text = text_at(model, (struct place){.file = model->subject}),
                                .described = described, .shapes = launch_shapes(model)};
    add_program(&keywords, model->device);
    if (model->host != model->device) add_program(&keywords, model->host);
    add_arch_macro_hovers(model, &keywords.hovers);
    return keywords.hovers;
}
