/* How a rule goes over the model and reports. A rule is a plain function that reads nothing but the model; this header
 * gives it the user's line to blame, the path that leads there, and the arbiter. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_CHECK_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FINDINGS_CHECK_H

#include "analysis/diagnostics/findings/arbiter.h"
#include "analysis/diagnostics/wording/wording.h"
#include "analysis/semantics/model/unfinished_code.h"

/* The run of one family of rules. */
struct check {
    const struct model *model;
    struct arbiter *arbiter;
    unsigned family;
    bool compares_sides; /* if so, its findings hold for all targets, not just those of one pass */
    unsigned targets;    /* the targets that a finding holds for if it is flagged now */

    /* These are copied from the model, for brevity. */
    struct arena *arena;
    const struct build *build;
    const struct dialect *dialect;
    const struct program *host, *device;
};

struct check check_for_family(struct arbiter *arbiter, unsigned family, bool compares_sides);

static inline bool has_rule(const struct check *check, const struct rule *rule) {
    return rule->dialects & check->dialect->rules;
}
/* Returns the severity that the compiler gives the warning, under the flags and pragmas at that place. */
static inline enum severity severity_of(const struct check *check, enum warning warning, struct place place) {
    return check->model->behaviour->severity_of(check->device, warning, place);
}

/* Calls `judge` for each evaluated use of this kind in that pass, templates included. */
void for_each_use(struct check *check, enum pass pass, enum use_kind kind,
                  void (*judge)(struct check *check, struct occurrence occurrence));
void for_each_function(struct check *check, enum pass pass,
                       void (*judge)(struct check *check, const struct program *program, const struct node *node));
void for_each_variable(struct check *check, enum pass pass,
                       void (*judge)(struct check *check, const struct variable *variable));
/* Calls `judge` for each of clang's errors of this kind, in both passes, if it is the compiler's own verdict. */
void for_each_error(struct check *check, enum error_kind kind,
                    void (*judge)(struct check *check, const struct program *program,
                                  const struct parser_error *error));

/* flagging.c. A fault in a library goes on the user's line that leads there; if none does, an error goes on the
 * #include and anything milder is dropped. These return NULL if the severity is off, the finding is dropped, or the
 * rule has one there already. All that add to a finding accept NULL. */

struct candidate *flag(struct check *check, const struct rule *rule, enum severity severity, struct place place,
                       const char *format, ...) __attribute__((format(printf, 5, 6)));
/* Does the same for a place in that function, which may also be a system header's. */
struct candidate *flag_in(struct check *check, const struct rule *rule, enum severity severity, const struct node *node,
                          struct place place, const char *format, ...) __attribute__((format(printf, 6, 7)));
/* Flags the user's line that leads to the use, and adds the path of that reach as notes. */
struct candidate *flag_use(struct check *check, const struct rule *rule, enum severity severity,
                           struct occurrence occurrence, enum reach reach, const char *format, ...)
    __attribute__((format(printf, 6, 7)));
/* Flags the place of one of clang's errors. */
struct candidate *flag_error(struct check *check, const struct rule *rule, enum severity severity,
                             const struct parser_error *error, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

/* arbiter.h explains claiming and yielding. */
void claim(struct check *check, struct fault fault);
void yield_to(struct check *check, struct candidate *finding, struct fault fault);
/* Makes a call's finding yield if the callee is a host lambda, or an instantiation of a generic one. */
void yield_to_host_lambda(struct check *check, struct candidate *finding, const struct node *callee);
void offer_fix(struct check *check, struct candidate *finding, struct offer offer);

/* advice.c */

/* Ends the message with advice, unless it has some already or `to_change` is in a library. These return the finding. */
struct candidate *advise(struct check *check, struct candidate *finding, struct place to_change, const char *format,
                         ...) __attribute__((format(printf, 4, 5)));
/* Advises a change to the code that is flagged, wherever that is. */
struct candidate *advise_caller(struct check *check, struct candidate *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Advises a change at the fault's own place. */
struct candidate *advise_at_fault(struct check *check, struct candidate *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* These advise on a call that needs the callee on the device, or on the host. The first may widen the finding to the
 * whole statement, as for output to a stream. The second accepts NULL for a node that is not known. */
void advise_device_callee(struct check *check, struct candidate *finding, const struct node *callee);
void advise_host_callee(struct check *check, struct candidate *finding, const struct node *caller,
                        const struct node *callee);
/* Advises on what else keeps the user's callee off the GPU, if anything does, and gives each obstacle a note. */
void advise_on_obstacles(struct check *check, struct candidate *finding, const struct node *callee);
/* Gives the way out if the callee is one of the host compiler's builtins, which nobody can mark. */
void advise_on_builtin(struct check *check, struct candidate *finding, const struct node *callee);
/* Advises on a call that is for a data member whose class the user cannot change. `member` may be NULL. */
void advise_on_member(struct check *check, struct candidate *finding, const char *member, const struct node *callee);
/* These advise on a system function or variable that has a substitute on the device, as `fprintf` has. */
void advise_on_library_call(struct check *check, struct candidate *finding, const char *name);
void advise_on_library_variable(struct check *check, struct candidate *finding, const char *name);
/* Advises on a finding that is at a macro which stops the program, and does nothing for any other. `callee` names what
 * the finding is about, and may be empty. */
void advise_on_assertion(struct check *check, struct candidate *finding, const char *callee);

/* notes.c */

void add_note(struct check *check, struct candidate *finding, struct place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Points at where the actor is, if the finding is at a call that only leads there. */
void add_inner_note(struct check *check, struct candidate *finding, const struct actor *actor, const char *text);
void add_declaration_note(struct check *check, struct candidate *finding, const struct node *node);
/* Points at the template argument, if one is why `caller` calls `callee`. Either node may be NULL. */
void add_argument_note(struct check *check, struct candidate *finding, const struct node *caller,
                       const struct node *callee, enum reach reach);
/* Adds the notes of a wrong-side call: the callee's declaration, and the member or template argument that leads to
 * it. */
void add_cause_notes(struct check *check, struct candidate *finding, struct occurrence call, enum reach reach);
void add_path_notes(struct check *check, struct candidate *finding, const struct node *node, enum reach reach);
/* Marks the finding's notes from `first` on as steps of the path. */
void place_notes_on_path(struct candidate *finding, size_t first, enum path_position position);

/* Formats the variadic arguments of the enclosing function, whose last named parameter must be `format`. */
#define formatted(check, format)                                                                                       \
    __extension__({                                                                                                    \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        const char *text = arena_vformat((check)->arena, format, arguments);                                           \
        va_end(arguments);                                                                                             \
        text;                                                                                                          \
    })

#endif
