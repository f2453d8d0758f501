#include "analysis/driver/parse/units.h"

#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"
#include "analysis/sources/includes/shadowing.h"
#include "analysis/sources/sources.h"
#include "support/hash.h"
#include "support/path.h"

struct unit unit_of(struct pass_run *run, enum unit_mode mode) {
    const struct precompiled *precompiled = &run->history->precompiled;
    const struct header_layer *top = precompiled_top(precompiled);
    unsigned parts = ARGUMENTS_INCLUDE_PATH | (top ? 0 : ARGUMENTS_PRELUDE) |
                     (precompiled->includes[0].facts ? 0 : ARGUMENTS_FORCED_INCLUDES);

    return (struct unit){
        .request = run->setup.request,
        .target = run->setup.target,
        .mode = mode,
        .is_for_sketch = run->setup.is_for_sketch,
        .path = run->setup.request->unit_path,
        .text = {preamble_remainder(&run->arena, &run->preamble), run->text.length},
        .overlay = {run->preamble.inner_path,
                    {preamble_inner_remainder(&run->arena, &run->preamble), run->preamble.inner_file.length}},
        .arguments = parser_arguments(&run->arena, run->setup.target, parts),
        .precompiled_path = top ? top->path : NULL,
        .below = top ? top->facts : NULL,
        .excerpts = precompiled_excerpts(&run->arena, precompiled, &run->preamble),
        .to_respell = run->setup.survey->to_respell,
        .earlier_questions = run->earlier_questions,
    };
}

struct unit skimming_unit_of(struct pass_run *run) {
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    unit.skimmed =
        (struct skimmed_includes){preamble_text(&run->arena, &run->preamble), &run->setup.survey->non_system_files};
    unit.excerpts.path = SKIMMED_PATH;
    if (!preamble_depends_on_folder(&run->preamble)) return unit;
    array_push(&run->arena, &unit.arguments, "-iquote");
    array_push(&run->arena, &unit.arguments, path_parent(&run->arena, unit.path));
    return unit;
}

/* Makes the precompiled headers count as included by this file's own directives. */
static void place_includes(const struct pass_run *run, const struct facts *includes, struct facts *facts) {
    if (!includes || !run->preamble.directives.count) return;
    array_each (file, &includes->files) {
        if ((*file)->included_at.file != PREAMBLE_FILE ||
            map_get(&facts->files_by_key, &(*file)->key, sizeof(fact_key)))
            continue;
        struct preamble_item directive =
            run->preamble.directives.items[preamble_directive_at(&run->preamble, (*file)->included_at.begin)];
        struct text text = directive.header.path ? directive.header.text : run->text;
        const char *path = directive.header.path ? directive.header.path : run->setup.request->unit_path;
        uint32_t name = next_token(text, skip_blanks(text, directive.begin + 1));
        struct source_file *copy = facts_add_file(facts, *file);
        copy->path = arena_string(&facts->arena, copy->path);
        copy->included_as = copy->instantiations = copy->queries = NULL;
        copy->included_at = (struct place){file_key(path), name, line_end(text, name), false};
    }
}

struct unit unit_on(const struct warm *warm, struct unit unit) {
    unit.precompiled_path = warm->layer.path;
    unit.below = warm->layer.facts;
    return unit;
}

struct facts *parse_unit(struct pass_run *run, const struct unit *unit) {
    struct facts *facts = unit_parse(unit);
    const struct precompiled *precompiled = &run->history->precompiled;
    for (size_t index = 0; facts && index < COUNT_OF(precompiled->includes); index++)
        place_includes(run, precompiled->includes[index].facts, facts);
    return facts;
}

uint64_t inputs_hash(struct pass_run *run, const struct unit *unit, const struct facts *facts) {
    const struct analysis_request *request = run->setup.request;
    const struct header_layer *top = precompiled_top(&run->history->precompiled);
    uint64_t hash = hash_number(hash_string(request->detail, request->path), layer_version(top));
    hash = hash_string(hash, request->unit_path);
    array_each (argument, &unit->arguments) hash = hash_string(hash, *argument);
    struct sources sources = {.arena = &run->arena, .request = request};
    struct search_path path = {0};
    struct sought_headers sought = {0};
    array_each (file, &facts->files) {
        if (facts_file(facts->below, (*file)->key)) continue;
        struct text text = sources_text(&sources, (*file)->path);
        if (!equals((*file)->path, request->path)) hash += hash_bytes((*file)->key, text.bytes, text.length);
        const char *queries = header_queries(&run->arena, text);
        add_queries(&run->arena, &sought, queries);
        if (queries) array_push(&run->arena, &path.project, path_parent(&run->arena, (*file)->path));
    }
    add_search_path(&run->arena, &path, run->setup.target.build);
    return hash_number(hash, shadowing_hash(&path, &sought));
}

struct text subject_text(struct pass_run *run) {
    const struct analysis_request *request = run->setup.request;
    struct sources sources = {.arena = &run->arena, .request = request};
    return equals(request->path, request->unit_path) ? run->text : sources_text(&sources, request->path);
}

bool failed_to_start(const struct facts *facts) {
    if (!facts) return true;
    array_each (error, &facts->errors)
        if (error->kind == ERROR_PRECOMPILED_HEADER) return true;
    return false;
}

bool stands_on_same_headers(const struct pass_history *history) {
    return history->full && history->full_top &&
           history->full_top == layer_version(precompiled_top(&history->precompiled)) &&
           (!history->full_warm || history->full_warm == layer_version(&history->warm.layer));
}

struct text_change change_since_full(struct pass_run *run) {
    return text_change_between(file_key(run->setup.request->path), run->history->full_text, subject_text(run));
}

void keep_as_full(struct pass_run *run, const struct unit *unit, struct facts *facts) {
    struct pass_history *history = run->history;
    struct text text = subject_text(run);
    history->full_text =
        facts ? (struct text){arena_copy(&facts->arena, text.bytes, text.length), text.length} : (struct text){0};
    history->full_top = layer_version(precompiled_top(&history->precompiled));
    history->full_warm = facts && facts->below && facts->below->is_warm ? layer_version(&history->warm.layer) : 0;
    history->full_inputs = facts && history->full_top ? inputs_hash(run, unit, facts) : 0;
    history->cannot_be_shortened = false;
    facts_free(history->full);
    history->full = facts;
}
