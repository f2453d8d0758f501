/* The notes of a finding: declarations, and the path that leads to the fault. */
#include "analysis/diagnostics/findings/check.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/semantics/model/blame.h"
#include "analysis/semantics/model/instantiations.h"

/* A longer path shows its two ends. */
enum { PATH_NOTES_AT_EACH_END = 5 };

void add_note(struct check *check, struct candidate *finding, struct place place, const char *format, ...) {
    /* The stand-in declarations are in no file that an editor could open. */
    if (!finding || !place.file || starts_with(path_of(check->model, place), EMBEDDED_ROOT)) return;
    array_push(check->arena, &finding->notes, (struct remark){place, formatted(check, format), OFF_THE_PATH});
}

void add_inner_note(struct check *check, struct candidate *finding, const struct actor *actor, const char *text) {
    if (!same_start(actor->call, actor->place)) add_note(check, finding, actor->place, "%s", text);
}

void add_declaration_note(struct check *check, struct candidate *finding, const struct node *node) {
    if (finding && node) array_push(check->arena, &finding->functions, node->function);
    /* Nobody can change a system header, and after a path the message has named it already. */
    if (!finding || !node || node->function->place.in_system_header || node->function->is_builtin ||
        finding->notes.count > 1)
        return;
    add_note(check, finding, node->function->place, "%s is %s here", quoted(check->model, node),
             is_implicit(node->function) ? "implicitly declared"
             : node->lambda              ? "written"
                                         : "declared");
}

void add_argument_note(struct check *check, struct candidate *finding, const struct node *caller,
                       const struct node *callee, enum reach reach) {
    if (finding && caller && callee)
        add_note(check, finding, argument_behind(caller, callee, reach), "this argument makes %s call %s",
                 quoted(check->model, caller), quoted(check->model, callee));
}

void add_cause_notes(struct check *check, struct candidate *finding, struct occurrence call, enum reach reach) {
    add_declaration_note(check, finding, callee_of(call));
    if (call.use->kind == USE_CALL && call.use->call.member && !is_borrowed(call.use))
        add_note(check, finding, expression_of(call), "the member '%s' is here", call.use->call.member);
    add_argument_note(check, finding, call.node, callee_of(call), reach);
}

void place_notes_on_path(struct candidate *finding, size_t first, enum path_position position) {
    for (size_t index = first; finding && index < finding->notes.count; index++)
        finding->notes.items[index].position = position;
}

static void add_step_note(struct check *check, struct candidate *finding, struct occurrence step) {
    if (same_start(site_of(step), finding->place)) return;
    add_note(check, finding, site_of(step), "%s %s", describe_plainly(check->model, step.node),
             describe_call(check->model, step.use, callee_of(step)));
}

void add_path_notes(struct check *check, struct candidate *finding, const struct node *node, enum reach reach) {
    if (!finding || !node) return;
    struct arena scratch = {0};
    ARRAY(struct occurrence) steps = {0};
    /* A library's way back to the user's code, as from `parallel_for` to its lambda, tells the user nothing. */
    bool leads_to_user = node->is_users;
    for (struct occurrence occurrence = {.node = node}; step_back(&occurrence, &reach);) {
        array_push(check->arena, &finding->functions, occurrence.node->function);
        bool is_users_step = is_users(check->model, site_of(occurrence));
        if (occurrence.use->kind != USE_LAMBDA && (is_users_step || !leads_to_user))
            array_push(&scratch, &steps, occurrence);
        leads_to_user |= is_users_step;
    }
    enum path_position position = BEFORE_THE_FINDING;
    for (size_t index = steps.count; index-- > 0;) {
        if (same_start(site_of(steps.items[index]), finding->place)) position = AFTER_THE_FINDING;
        size_t note_count = finding->notes.count;
        if (finding->place.file != check->model->subject && site_of(steps.items[index]).file == check->model->subject)
            finding->lead = site_of(steps.items[index]);
        size_t from_start = steps.count - 1 - index;
        if (from_start < PATH_NOTES_AT_EACH_END || index < PATH_NOTES_AT_EACH_END ||
            steps.count == 2 * PATH_NOTES_AT_EACH_END + 1)
            add_step_note(check, finding, steps.items[index]);
        else if (from_start == PATH_NOTES_AT_EACH_END)
            add_note(check, finding, site_of(steps.items[index]), "%zu more calls lead on from here",
                     steps.count - 2 * (size_t)PATH_NOTES_AT_EACH_END);
        place_notes_on_path(finding, note_count, position);
    }
    arena_release(&scratch);
}
