/* What the rules read and how they report. A rule is a plain function over the two programs; this header gives it the
 * user's line to blame, the path that leads there, and the words for the parties. */
#ifndef XSPACED_ANALYSIS_RULES_CHECK_H
#define XSPACED_ANALYSIS_RULES_CHECK_H

#include "analysis/input/sources.h"
#include "analysis/libraries/half.h"
#include "analysis/libraries/names.h"
#include "analysis/rules/rules.h"
#include "analysis/spaces/program.h"

struct check {
    struct arena *arena; /* for anything that the report does not keep */
    const struct analysis_request *request;
    const struct build *build;
    struct sources *sources;
    struct ownership *ownership;
    struct report *report;
    fact_key subject;
    const struct program *host, *device; /* one and the same where the passes cannot differ */
    struct map flagged, settled;
    bool has_advised;      /* on the latest finding */
    bool has_parse_errors; /* so the facts have gaps */
    struct place misread;  /* and then, see `misread_text` */
};

/* Adds every rule's findings to the report. */
void check_all_rules(struct check *check);

static inline bool is_nvcc(const struct check *check) { return check->build->dialect == DIALECT_NVCC; }

/* Calls `judge` for each evaluated use of this kind in the program, templates included. */
void for_each_use(struct check *check, const struct program *program, enum use_kind kind,
                  void (*judge)(struct check *check, struct occurrence occurrence));
/* The same for each of clang's errors of this kind, in either pass. */
void for_each_error(struct check *check, enum error_kind kind,
                    void (*judge)(struct check *check, const struct program *program,
                                  const struct parser_error *error));
/* The innermost function whose text holds the place, if possible an instantiation that something reaches; or NULL. */
const struct node *node_around(const struct program *program, struct place place);

/* Two parts of a message. `fault` is NULL if there is none. */
struct problem {
    const char *fault, *way;
    struct place to_change; /* by the way out; nowhere for the place of the fault */
};

/* blame.c */

/* The user may change it: it is in no system header and no library. */
bool is_users(const struct check *check, struct place place);
/* One step back along a path. Where it starts in a library or a template, it goes on to whoever brought that in. */
bool step_back(struct occurrence *occurrence, enum reach *reach);
/* The occurrence that brings a function in: its first launch or call. `node` is NULL if there is none. */
struct occurrence use_leading_to(const struct program *program, const struct node *node);
/* The occurrence's place if the user wrote it; else nowhere. */
struct place own_place(const struct check *check, struct occurrence occurrence);
/* The nearest occurrence on the path that the user wrote, and the reach that leads on from it; or the path's first. */
struct occurrence blamed_use(const struct check *check, struct occurrence occurrence, enum reach *reach);
/* The library function that the user calls on the way to one of a library's, perhaps itself; or NULL. */
const struct node *entry_to(const struct check *check, const struct node *node);
/* The function that the user's code calls here; or NULL. */
const struct node *callee_at(const struct program *program, struct place place);

/* reporting.c. A fault in a library goes on the user's line that
 * leads there; if none does, an error goes on the #include and anything milder is dropped.
 * A `flag` function returns NULL if the severity is off, the finding is dropped, or the rule has one there already. The
 * finding is valid until the next; the functions that add to one accept NULL. */

struct finding *flag(struct check *check, const struct rule *rule, enum severity severity, struct place place,
                     const char *format, ...) __attribute__((format(printf, 5, 6)));
/* On the user's line that leads to the occurrence, with the path of that reach as notes. */
struct finding *flag_use(struct check *check, const struct rule *rule, enum severity severity,
                         struct occurrence occurrence, enum reach reach, const char *format, ...)
    __attribute__((format(printf, 6, 7)));
/* At one of clang's errors. */
struct finding *flag_error(struct check *check, const struct rule *rule, enum severity severity,
                           const struct parser_error *error, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
/* Ends the message with the way out, unless it has one, or that would mean a change to a library at this place.
 * These return the finding. */
struct finding *advise(struct check *check, struct finding *finding, struct place to_change, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* The same for a change to the code that is flagged, wherever that is. */
struct finding *advise_caller(struct check *check, struct finding *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The same for a change at the fault's own place. */
struct finding *advise_at_fault(struct check *check, struct finding *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void add_note(struct check *check, struct finding *finding, struct place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void add_declaration_note(struct check *check, struct finding *finding, const struct node *node);
void add_path_notes(struct check *check, struct finding *finding, const struct node *node, enum reach reach);
/* A rule that has judged a pair says so, and another that meets it keeps quiet: one finding for one fault. */
void settle(struct check *check, fact_key one, fact_key other);
bool is_settled(const struct check *check, fact_key one, fact_key other);

struct span span_of(struct check *check, struct place place);
const char *path_of(const struct check *check, struct place place);
struct text text_at(struct check *check, struct place place);

/* wording.c. The strings are in the check's arena. */

/* `kernel 'widest'`, `device function 'fit'`, `the lambda in 'run'`; and for a library's inner kernel, `the kernel of
 * 'parallel_for'`. */
const char *describe(struct check *check, const struct node *node);
/* Always by its own name, for a note on its own line. */
const char *describe_plainly(struct check *check, const struct node *node);
/* `; kernel 'k' reaches it`, or that none does; empty if that is not sure. */
const char *reaching_kernel(struct check *check, const struct node *node);
/* `'fit'`, `the lambda in 'run'`. */
const char *quoted(struct check *check, const struct node *node);
/* `calls 'f'`, `constructs an object with 'S::S'`. */
const char *describe_call(struct check *check, const struct use *use, const struct node *callee);
const char *quoted_subject(struct check *check, const struct parser_error *error);
/* `complex:1360`. */
const char *short_location(struct check *check, struct place place);
/* `__constant__`; NULL for a host variable. */
const char *memory_specifier(const struct variable *variable);

/* severity.c */

/* What nvcc makes of one of its numbered warnings at this place, under the flags and pragmas. 0 is unnumbered. */
enum severity nvcc_warning(struct check *check, int number, struct place place);
enum severity clang_warning(const struct check *check, enum clang_warning warning);
/* `#pragma nv_exec_check_disable` stands before the function. */
bool is_exempt(const struct program *program, const struct node *node);

/* The families, in the order in which they run. */
void check_overloads(struct check *check);
void check_parse(struct check *check);
void check_declarations(struct check *check);
void check_kernels(struct check *check);
void check_lambdas(struct check *check);
void check_captures(struct check *check);
void check_calls(struct check *check);
void check_constexpr(struct check *check);
void check_silent_calls(struct check *check);
void check_device_features(struct check *check);
void check_variable_uses(struct check *check);
void check_variable_declarations(struct check *check);
void check_half(struct check *check);
void check_boundary(struct check *check);
void check_passes(struct check *check);

/* What more than one family, or hover, needs to know. */

/* Device code cannot have this use of a host variable. variable_uses.c */
bool needs_host_memory(const struct check *check, struct occurrence occurrence, const struct variable *variable);
/* clang has rejected its memory space, and so takes it for a host variable. variable_declarations.c */
bool is_misdeclared(const struct program *program, const struct variable *variable);
/* The variable in device memory that the node initialises; or NULL. variable_declarations.c */
const struct variable *device_variable_of(const struct program *program, const struct node *initializer);
/* The way out for a call that needs this function on the device. calls.c */
void advise_device_callee(struct check *check, struct finding *finding, const struct node *callee);
/* Whether nvcc would report this call of a device function in host code. calls.c */
bool nvcc_checks_device_call(struct occurrence occurrence);
/* Nothing needs to run to give the variable its value. variable_declarations.c */
bool has_constant_initializer(const struct program *program, const struct variable *variable);
/* Where host code that runs first names the variable; or nowhere. boundary.c */
struct place host_use_of(const struct check *check, const struct variable *variable);
/* A constexpr function whose code is not the same in both passes. constexpr.c */
bool differs_by_pass(const struct check *check, const struct node *node);
/* Why the capture does not work on the device, in a few words; or NULL. captures.c */
const char *capture_problem(const struct check *check, const struct node *lambda, const struct capture *capture);
/* Whether nvcc would accept it with these specifiers, capturing by value. lambdas.c */
bool could_be_extended_lambda(struct check *check, const struct node *lambda, enum execution_space space);

/* half_typed.c */

/* The part of the subject that a missing brace puts into the wrong scope. It may be empty. */
struct place misread_text(struct check *check, struct place first_error);
/* Whether such a finding would come of a C++ error nearby, and not of a fault. */
bool is_follow_on(struct check *check, const struct rule *rule, struct place place);
/* Whether either pass has an error in this text, and so may have lost some of it. */
bool is_damaged(const struct check *check, struct place extent);
/* Whether the code around it parsed well enough to tell its space. */
bool is_trustworthy(struct check *check, const struct node *node);

#endif
