/* Puts a hover on each name of the subject file. Both passes add hovers, so both arms of an `#if` have them. */
#include "analysis/ide/hover.h"

#include "analysis/ide/texts.h"
#include "support/lexer.h"

#include <stdlib.h>

/* Where two hovers compete for one place, the lower rank wins. */
enum rank { RANK_CAST, RANK_NAMED, RANK_TEMPLATE, RANK_TYPE, RANK_UNWRITTEN };

struct entry {
    struct place place;
    enum rank rank;
    const char *text;
    fact_key function;
    enum execution_space space, other_space; /* the function's, and that of another with the same name */
    bool is_systems;                         /* it is in a system header, which has one for each side, as of `printf` */
};

struct hovers {
    const struct model *model;
    struct map by_offset, texts_by_key;
    ARRAY(struct entry *) entries;
};

static void add_entry(struct hovers *hovers, struct entry entry) {
    if (!entry.text) return;
    void **slot = map_slot(hovers->model->arena, &hovers->by_offset, &entry.place.begin, sizeof entry.place.begin);
    struct entry *known = *slot;
    if (!known) {
        *slot = arena_copy(hovers->model->arena, &entry, sizeof entry);
        array_push(hovers->model->arena, &hovers->entries, *slot);
    } else if (entry.rank < known->rank) {
        *known = entry;
    } else if (entry.rank == known->rank && entry.space != known->space && known->space &&
               !(entry.is_systems && known->is_systems)) {
        known->other_space = entry.space;
    }
}

static bool is_shown(const struct hovers *hovers, struct place place) {
    return place.file == hovers->model->subject && place.end > place.begin;
}

/* Adds the function's name to the text if a macro hides it. Everything that a macro expands to has the macro's
 * place. */
static const char *with_name_in_macro(const struct model *model, const char *text, struct place place,
                                      const struct node *node) {
    struct text source = text_at(model, place);
    const struct function *function = node->function;
    const char *word = copy_identifier(model->arena, source, place.begin);
    bool is_named_there =
        function->kind != FUNCTION_LAMBDA &&
        (function->kind > FUNCTION_METHOD || is_operator_symbol(function) || equals(word, unqualified_name(function)));
    if (!*word || is_named_there || (function->kind == FUNCTION_LAMBDA && !same_start(place, introducer_of(node))))
        return text;
    const char *rest = strstr(text, NEXT_LINE);
    return arena_format(model->arena, "%.*s · %s in this macro%s", (int)(rest - text), text,
                        function->kind == FUNCTION_LAMBDA ? "the lambda" : code(model, function->name), rest);
}

static void add_function(struct hovers *hovers, struct place place, enum rank rank, const struct node *node,
                         const char *addition) {
    const struct model *model = hovers->model;
    if (!is_shown(hovers, place)) return;
    const struct node *described = node->function->kind == FUNCTION_LAMBDA && node->pattern ? node->pattern : node;
    void **text = map_slot(model->arena, &hovers->texts_by_key, (const void *)&described, sizeof(void *));
    if (!*text) *text = (void *)function_text(model, described);
    if (rank == RANK_NAMED && is_pattern(node->function) && !node->instance) rank = RANK_TEMPLATE;
    const char *shown = rank == RANK_UNWRITTEN || (node->function->kind == FUNCTION_LAMBDA && !node->lambda)
                            ? *text
                            : with_name_in_macro(model, *text, place, node);
    add_entry(
        hovers,
        (struct entry){place, rank, addition ? arena_format(model->arena, "%s" NEXT_LINE "%s", shown, addition) : shown,
                       node->function->key, shown_space(node), .is_systems = !is_non_system(node->function->place)});
}

static void add_variable(struct hovers *hovers, struct place place, const struct variable *variable) {
    if (!variable || !is_shown(hovers, place) || variable->scope == SCOPE_FIELD || variable->scope == SCOPE_PARAMETER)
        return;
    /* HIP's `threadIdx.x` is a static member that only stands for a call. */
    if (variable->scope == SCOPE_CLASS && !is_non_system(variable->place) && variable->element == ELEMENT_EMPTY_RECORD)
        return;
    void **text = map_slot(hovers->model->arena, &hovers->texts_by_key, (const void *)&variable, sizeof(void *));
    if (!*text) *text = (void *)variable_text(hovers->model, variable);
    add_entry(hovers, (struct entry){.place = place, .rank = RANK_TEMPLATE, .text = *text});
}

static void add_types(struct hovers *hovers) {
    const struct model *model = hovers->model;
    struct map on_device = {0};
    array_each (node, &model->device->nodes)
        array_each (use, &(*node)->function->uses) {
            if (use->kind != USE_TYPE) continue;
            uint32_t offset = place_in((*node)->function, use->place).begin;
            *map_slot(model->arena, &on_device, &offset, sizeof offset) = (void *)use->type;
        }
    array_each (node, &model->host->nodes)
        array_each (use, &(*node)->function->uses) {
            if (use->kind != USE_TYPE || is_instantiation((*node)->function)) continue;
            struct place place = place_in((*node)->function, use->place);
            const struct type_facts *other = map_get(&on_device, &place.begin, sizeof place.begin);
            if (other && is_shown(hovers, place))
                add_entry(hovers, (struct entry){
                                      .place = place, .rank = RANK_TYPE, .text = type_text(model, use->type, other)});
        }
}

static void add_use(struct hovers *hovers, struct occurrence occurrence) {
    const struct use *use = occurrence.use;
    const struct node *target = target_of(occurrence.node, use);
    struct place place = place_of(occurrence);
    if (!is_shown(hovers, place)) return;
    if (use->kind == USE_VARIABLE) add_variable(hovers, place, facts_variable(occurrence.program->facts, use->target));
    if (!target) return;
    if (use->kind == USE_HALF_CAST)
        add_entry(hovers,
                  (struct entry){.place = place, .rank = RANK_CAST, .text = half_cast_text(hovers->model, occurrence)});
    bool is_written = use->form == CALL_WRITTEN || is_borrowed(use);
    if (is_among(use, NAMING_USES) || use->kind == USE_CLOSURE)
        if (is_written || (use->form == CALL_CONSTRUCTOR && !is_defaulted(occurrence.node->function) &&
                           !same_start(place, occurrence.node->function->place)))
            add_function(hovers, place, is_written ? RANK_NAMED : RANK_UNWRITTEN, target,
                         call_text(hovers->model, occurrence));
}

static void add_program(struct hovers *hovers, const struct program *program) {
    array_each (item, &program->nodes) {
        const struct node *node = *item;
        if (!is_non_system(node->function->place) && node->function->kind != FUNCTION_INITIALIZER) continue;
        array_each (declaration, &node->function->declarations)
            add_function(hovers, declaration->name, RANK_CAST, node, NULL);
        if (node->function->lambda) add_function(hovers, introducer_of(node), RANK_NAMED, node, NULL);
        array_each (use, &node->function->uses) add_use(hovers, (struct occurrence){program, node, .use = use});
    }
    array_each (variable, &program->variables) add_variable(hovers, (*variable)->place, *variable);
    /* clang leaves a call to the wrong side out of the tree. */
    array_each (error, &program->facts->errors) {
        const struct node *callee = error->kind == ERROR_WRONG_SIDE_CALL ? program_node(program, error->target) : NULL;
        if (callee && !error->origin.file) add_function(hovers, error->place, RANK_NAMED, callee, NULL);
    }
}

/* A global pointer already has a hover that says where the variable lives, so the pointee's side is appended to it. */
static void add_pointers(struct hovers *hovers) {
    placed_texts pointers = hovers_of_pointers(hovers->model);
    array_each (pointer, &pointers) {
        struct entry *known = map_get(&hovers->by_offset, &pointer->place.begin, sizeof pointer->place.begin);
        if (!known)
            add_entry(hovers, (struct entry){.place = pointer->place, .rank = RANK_UNWRITTEN, .text = pointer->text});
        else if (known->rank == RANK_TEMPLATE && !known->space)
            known->text = arena_format(hovers->model->arena, "%s\n\n%s", known->text, pointer->text);
    }
}

static void add_barriers(struct hovers *hovers) {
    placed_texts barriers = hovers_of_barriers(hovers->model);
    array_each (barrier, &barriers) {
        struct entry *known = map_get(&hovers->by_offset, &barrier->place.begin, sizeof barrier->place.begin);
        if (known) known->text = arena_format(hovers->model->arena, "%s\n\n%s", known->text, barrier->text);
    }
}

static void add_keywords(struct hovers *hovers) {
    struct map described = {0};
    placed_texts keywords = hovers_of_keywords(hovers->model, &described);
    array_each (keyword, &keywords) {
        const struct function *function = map_get(&described, &keyword->place.begin, sizeof keyword->place.begin);
        add_entry(hovers, (struct entry){keyword->place, RANK_UNWRITTEN, keyword->text,
                                         .function = function ? function->key : 0});
    }
}

/* Adds hovers for the line that needs a flag. The names on that line keep their own text as well. */
static void add_need(struct hovers *hovers) {
    const struct model *model = hovers->model;
    struct place line = {.file = model->subject};
    struct text text = text_at(model, line);
    const char *start = memmem(text.bytes, text.length, model->need.line, strlen(model->need.line));
    if (!start) return;
    line.begin = (uint32_t)(start - text.bytes);
    line.end = line.begin + (uint32_t)strlen(model->need.line);
    array_each (entry, &hovers->entries)
        if (place_contains(line, (*entry)->place))
            (*entry)->text = arena_format(model->arena, "%s\n\n%s", (*entry)->text, need_text(model));
    struct entry *whole = arena_new(model->arena, struct entry);
    *whole = (struct entry){.place = line, .text = need_text(model)};
    array_push(model->arena, &hovers->entries, whole);
}

static int compare_entries(const void *one, const void *other) {
    return compare_numbers((*(struct entry *const *)one)->place.begin, (*(struct entry *const *)other)->place.begin);
}

static uint32_t text_index(const struct model *model, struct report *report, struct map *indexes, const char *text) {
    uint32_t *index = map_get_string(indexes, text);
    if (!index) {
        index = arena_new(model->arena, uint32_t);
        *index = (uint32_t)report->hover_texts.count;
        map_put_string(model->arena, indexes, text, index);
        array_push(&report->arena, &report->hover_texts, arena_string(&report->arena, text));
    }
    return *index;
}

void add_hovers(const struct model *model, struct report *report) {
    struct hovers hovers = {.model = model};
    add_program(&hovers, model->device);
    if (model->host != model->device) add_program(&hovers, model->host);
    add_types(&hovers);
    add_pointers(&hovers);
    add_barriers(&hovers);
    add_keywords(&hovers);
    if (model->need.flag && model->need.line) add_need(&hovers);
    array_sort(&hovers.entries, compare_entries);
    struct map indexes = {0};
    array_each (item, &hovers.entries) {
        const struct entry *entry = *item;
        const char *text = entry->text;
        if (entry->other_space)
            text = arena_format(model->arena,
                                "%s\n\nIn the other pass or another instantiation, this names a %s function.", text,
                                space_name(entry->other_space));
        array_push(&report->arena, &report->hovers,
                   (struct hover){entry->place.begin, entry->place.end, text_index(model, report, &indexes, text),
                                  entry->function});
    }
}
