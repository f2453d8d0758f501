#include "analysis/driver/parse/pass.h"

#include "analysis/compilers/dialect.h"
#include "analysis/driver/layers/deferred.h"
#include "analysis/driver/parse/units.h"
#include "analysis/driver/parse/warming.h"
#include "analysis/frontend/parser.h"
#include "analysis/sources/sources.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void descend_into_live_headers(struct pass_run *run) {
    const struct analysis_request *request = run->setup.request;
    struct sources sources = {.arena = &run->arena, .request = request};
    if (!equals(request->path, request->unit_path))
        preamble_descend(&run->arena, &run->preamble, request->path, sources_text(&sources, request->path));
    array_each (file, &request->unsaved) {
        struct text saved;
        if (equals(file->path, request->path) || equals(file->path, request->unit_path) ||
            !text_contains(run->text, path_name(file->path)))
            continue;
        if (file_read(&run->arena, file->path, LARGEST_SOURCE_FILE, &saved) || !text_equals(saved, file->text))
            preamble_descend(&run->arena, &run->preamble, file->path, file->text);
    }
}

/* Returns the first of the unit's own directives that is sure to lead to the subject, or NULL. */
static const struct preamble_item *way_to_subject(struct pass_run *run, const struct preamble *preamble) {
    const char *way = run->setup.survey->way_to_subject;
    array_each (directive, &preamble->directives) {
        const char *name = way && !directive->is_inner ? directive_included_name(&run->arena, directive) : NULL;
        if (name && equals(name, way)) return directive;
    }
    return NULL;
}

/* The layer of a directive that leads to the subject would be built, only to be found of no use. */
static void leave_out_way_to_subject(struct pass_run *run) {
    const struct preamble_item *way = way_to_subject(run, &run->preamble);
    if (way) preamble_cut_before(&run->preamble, (size_t)(way - run->preamble.directives.items));
}

/* While a directive is being typed, each key would compile the headers again. So what differs is parsed with the file,
 * until an analysis finds it unchanged. */
static void leave_out_unsettled_directives(struct pass_run *run) {
    struct pass_history *history = run->history;
    struct text text = preamble_text(&run->arena, &run->preamble);
    uint64_t hash = hash_bytes(0, text.bytes, text.length) | 1;
    uint64_t inner_path = hash_string(0, run->preamble.inner_path ? run->preamble.inner_path : "") | 1;
    bool is_settled = hash == history->last_preamble || inner_path != history->last_inner_path;
    history->last_preamble = hash;
    history->last_inner_path = inner_path;
    if (is_settled) {
        buffer_release(&history->settled_preamble);
        buffer_add(&history->settled_preamble, text.bytes, text.length);
        return;
    }
    const char *settled = buffer_string(&history->settled_preamble);
    uint32_t common = 0;
    while (common < text.length && common < history->settled_preamble.length && text.bytes[common] == settled[common])
        common++;
    if (common < text.length) preamble_cut_before(&run->preamble, preamble_directive_at(&run->preamble, common));
}

static void update_layers(struct pass_run *run) {
    struct pass_history *history = run->history;
    facts_free(history->quick);
    history->quick = NULL;
    run->preamble = preamble_scan(&run->arena, run->text);
    if (run->setup.options.plain_parse) {
        pass_history_release(history);
        preamble_cut_before(&run->preamble, 0);
        return;
    }
    if (history->full)
        array_each (question, &history->full->closure_questions)
            array_push(&run->arena, &run->earlier_questions, *question);
    descend_into_live_headers(run);
    leave_out_way_to_subject(run);
    leave_out_unsettled_directives(run);
    precompiled_update(&history->precompiled, &run->setup, &run->preamble);
    take_up_warm_layer(run);
    /* The layer may have been loaded anew. */
    if (stands_on_same_headers(history))
        history->full->below =
            (history->full_warm ? &history->warm.layer : precompiled_top(&history->precompiled))->facts;
}

void pass_prepare(struct pass_run *run) {
    if (run->is_prepared) return;
    run->is_prepared = true;
    update_layers(run);
    if (run->on_prepared) run->on_prepared(run->setup.context);
}

static bool keep_as_quick(struct pass_run *run, struct facts *facts) {
    facts_free(run->history->quick);
    run->history->quick = facts;
    bool has_started = facts && !failed_to_start(facts);
    run->facts = has_started ? facts : NULL;
    return has_started;
}

static void end_unit_at(struct pass_run *run, struct unit *unit, uint32_t offset) {
    unit->text = with_conditions_closed(&run->arena, text_slice(unit->text, 0, offset));
}

void pass_parse_for_sketch(struct pass_run *run) {
    pass_prepare(run);
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    struct preamble whole = preamble_scan(&run->arena, run->text);
    const struct preamble_item *way = way_to_subject(run, &whole);
    if (way && way != array_last(&whole.directives)) end_unit_at(run, &unit, way->end);
    unit.is_for_sketch = true;
    keep_as_quick(run, parse_unit(run, &unit));
}

void pass_skim(struct pass_run *run) {
    run->preamble = preamble_scan(&run->arena, run->text);
    descend_into_live_headers(run);
    leave_out_way_to_subject(run);
    preamble_resolve(&run->preamble, run->setup.request);
    struct unit unit = skimming_unit_of(run);
    keep_as_quick(run, unit_parse(&unit));
}

static bool may_take(const struct pass_run *run, enum parse_step step) {
    return run->steps[step] && stands_on_same_headers(run->history);
}

static bool take_last_facts(struct pass_run *run) {
    const struct pass_history *history = run->history;
    struct unit unit = unit_of(run, UNIT_FULL);
    if (inputs_hash(run, &unit, history->full) != history->full_inputs) return false;
    run->facts = history->full;
    return true;
}

/* Nothing that follows a header in its source can depend on the inside of a self-contained body. */
static bool parse_shortened(struct pass_run *run) {
    struct pass_history *history = run->history;
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    struct text_change change = change_since_full(run);
    if (inputs_hash(run, &unit, history->full) != history->full_inputs) return false;
    struct place inclusion = place_seen_from(history->full, (struct place){.file = change.file}, file_key(unit.path));
    if (!inclusion.file) return false;
    end_unit_at(run, &unit, line_end(unit.text, inclusion.begin));
    if (history->full_warm) unit = unit_on(&history->warm, unit);
    struct facts *facts = parse_unit(run, &unit);
    if (!failed_to_start(facts) && reuse_rest_of_unit(facts, history->full, change)) return keep_as_quick(run, facts);
    facts_free(facts);
    history->cannot_be_shortened = true;
    return false;
}

/* Even if the result is false, the facts are good for a first answer. */
static bool parse_uninstantiated(struct pass_run *run) {
    struct pass_history *history = run->history;
    struct unit unit = unit_of(run, UNIT_WITHOUT_INSTANTIATION);
    struct facts *facts = parse_on_warm_layer(run, &unit);
    if (!keep_as_quick(run, facts)) return false;
    bool is_exact = stands_on_same_headers(history) && inputs_hash(run, &unit, facts) == history->full_inputs &&
                    reuse_instantiations(facts, history->full, change_since_full(run));
    facts->may_lack_instantiations = !is_exact;
    return is_exact;
}

void pass_parse_quickly(struct pass_run *run) {
    if (run->is_complete || run->has_tried_quickly) return;
    run->has_tried_quickly = true;
    pass_prepare(run);
    keep_as_quick(run, NULL);
    if (may_take(run, STEP_UNCHANGED) && take_last_facts(run))
        run->last_step = STEP_UNCHANGED;
    else if (may_take(run, STEP_SHORTENED) && parse_shortened(run))
        run->last_step = STEP_SHORTENED;
    else if (run->steps[STEP_UNINSTANTIATED] && parse_uninstantiated(run))
        run->last_step = STEP_UNINSTANTIATED;
    else
        return;
    run->is_complete = !deferred_error_in(run->facts, run->facts, &run->setup).file;
}

/* A parse may show that a header cannot be precompiled: it has text to reword, it holds back an error, or it may have
 * pushed a macro. For the last it is not known which header, so all are left out. */
static bool leave_out_unfit_header(struct pass_run *run, const struct facts *facts) {
    struct precompiled *precompiled = &run->history->precompiled;
    array_each (rewording, &facts->rewordings)
        if (precompiled_leave_out(precompiled, &run->setup, &run->preamble, rewording->place)) return true;
    struct place unfit = may_lack_pushed_macro(facts) ? (struct place){.file = PREAMBLE_FILE}
                                                      : deferred_error_in(facts->below, facts, &run->setup);
    return unfit.file && precompiled_leave_out(precompiled, &run->setup, &run->preamble, unfit);
}

/* If a precompiled header proves unfit, the unit is changed to do without it. */
static struct facts *parse_whole(struct pass_run *run, struct unit *unit) {
    struct facts *facts = parse_on_warm_layer(run, unit);
    while (facts && leave_out_unfit_header(run, facts)) {
        facts_free(facts);
        layer_release(&run->history->warm.layer);
        *unit = unit_of(run, UNIT_FULL);
        facts = parse_unit(run, unit);
    }
    if (unit->precompiled_path && failed_to_start(facts)) {
        /* Another process has evicted the header, or it is damaged in a way that the store cannot see. */
        facts_free(facts);
        warm_discard(&run->history->warm);
        precompiled_discard(&run->history->precompiled);
        preamble_cut_before(&run->preamble, 0);
        *unit = unit_of(run, UNIT_FULL);
        facts = parse_unit(run, unit);
    }
    return facts;
}

/* Returns NULL if nothing can be left out, or if that turns out not to give the facts of the whole text. */
static struct facts *parse_blanked(struct pass_run *run, struct unit unit) {
    const struct pass_history *history = run->history;
    if (inputs_hash(run, &unit, history->full) != history->full_inputs) return NULL;
    struct text_change change = change_since_full(run);
    struct blanking blanking = plan_blanking(&run->arena, history->full, change, file_key(unit.path), run->text);
    /* Under clang's own rules the end of a unit also brings the errors that were held back. */
    if (dialect_of(unit.target.build)->is_imitated) unit.mode = UNIT_WITH_OWN_INSTANTIATIONS;
    bool saves_work = blanking.blanked.count || unit.mode != UNIT_FULL;
    if (!blanking.edited || !saves_work || (history->quick && !edit_stayed_inside(&blanking, change, history->quick)))
        return NULL;
    char *bytes = arena_copy(&run->arena, unit.text.bytes, unit.text.length);
    blank_bodies(&blanking, change, bytes);
    unit.text.bytes = bytes;
    struct facts *facts = parse_on_warm_layer(run, &unit);
    if (!failed_to_start(facts) && !facts->rewordings.count && inputs_hash(run, &unit, facts) == history->full_inputs &&
        reuse_bodies(facts, history->full, change, &blanking) && !deferred_error_in(facts, facts, &run->setup).file)
        return facts;
    facts_free(facts);
    return NULL;
}

static void try_blanking(struct pass_run *run) {
    if (run->has_tried_blanking || !may_take(run, STEP_BLANKED)) return;
    double began = processor_seconds();
    run->has_tried_blanking = true;
    run->blanked = parse_blanked(run, unit_of(run, UNIT_FULL));
    run->blanked_seconds = processor_seconds() - began;
}

void pass_parse_ahead(struct pass_run *run) {
    if (!run->is_complete && !(may_take(run, STEP_WARM_UP) && is_worth_warming(run))) try_blanking(run);
}

void pass_parse_fully(struct pass_run *run) {
    struct pass_history *history = run->history;
    pass_parse_quickly(run);
    if (run->is_complete) return;
    bool follows_warming =
        !run->has_tried_blanking && may_take(run, STEP_WARM_UP) && is_worth_warming(run) && warm_up(run);
    try_blanking(run);
    double began = processor_seconds();
    struct unit unit = unit_of(run, UNIT_FULL);
    struct facts *facts = run->blanked;
    keep_as_quick(run, NULL);
    run->last_step = facts ? STEP_BLANKED : STEP_WHOLE;
    if (!facts) {
        keep_as_full(run, &unit, NULL);
        facts = parse_whole(run, &unit);
    }
    keep_as_full(run, &unit, facts);
    run->facts = facts;
    run->is_complete = true;
    history->full_seconds = processor_seconds() - began + (run->blanked ? run->blanked_seconds : 0);
    if (run->last_step == STEP_WHOLE && !history->full_warm) history->whole_seconds = history->full_seconds;
    if (run->last_step == STEP_BLANKED) judge_warm_layer(run, history->full_seconds, follows_warming);
}

void pass_run_release(struct pass_run *run) { arena_release(&run->arena); }

void pass_history_release(struct pass_history *history) {
    facts_free(history->quick);
    facts_free(history->full);
    layer_release(&history->warm.layer);
    precompiled_release(&history->precompiled);
    buffer_release(&history->settled_preamble);
    *history = (struct pass_history){0};
}
