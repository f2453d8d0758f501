/* Turns a fault into a candidate on the user's line. */
#include "analysis/diagnostics/findings/check.h"

#include "analysis/semantics/model/blame.h"

/* The subject's #include that leads to the place; nowhere if it does not lead there. */
static struct place including_line(const struct check *check, struct place place) {
    struct place line = place_seen_from(check->device->facts, place, check->model->subject);
    return line.file ? line : place_seen_from(check->host->facts, place, check->model->subject);
}

/* Where a finding goes. */
struct blame {
    struct place place;       /* the user's */
    struct place lead;        /* in the subject; nowhere leaves it to the #include */
    struct place origin;      /* the fault's own place, if that is in a library */
    const struct node *entry; /* the library function that `place` calls, if that is known */
    bool is_reached_by_kernel;
};

static bool is_users_line(struct place place, const void *model) { return is_users(model, place); }

/* An error or a gap in unused library code goes on the #include, since the build fails or is unchecked all the same. */
static struct blame blame_inclusion(const struct check *check, const struct rule *rule, enum severity severity,
                                    struct place origin) {
    if (!is_non_system(origin) || (severity != SEVERITY_ERROR && !rule->marks_gap)) return (struct blame){0};
    struct place place = climb_includes(check->device->facts, origin, is_users_line, check->model);
    if (!place.file) place = climb_includes(check->host->facts, origin, is_users_line, check->model);
    bool is_included = place.file && place.file != PREAMBLE_FILE;
    return (struct blame){.place = is_included ? place : (struct place){.file = check->model->subject},
                          .origin = origin};
}

static struct place lead_of(const struct check *check, struct occurrence occurrence, enum reach reach) {
    do {
        if (own_place(check->model, occurrence).file == check->model->subject)
            return own_place(check->model, occurrence);
        if (own_place(check->model, occurrence).file && site_of(occurrence).file == check->model->subject)
            return site_of(occurrence);
    } while (step_back(&occurrence, &reach));
    return (struct place){0};
}

static struct blame blame_use(struct check *check, struct occurrence occurrence, enum reach reach) {
    struct occurrence blamed = blamed_use(check->model, occurrence, &reach);
    if (!own_place(check->model, blamed).file) return (struct blame){0};
    struct blame blame = {.place = own_place(check->model, blamed), .lead = lead_of(check, blamed, reach)};
    if (blamed.node != occurrence.node) blame.entry = callee_of(blamed);
    if (!is_users(check->model, place_of(occurrence))) blame.origin = place_of(occurrence);
    return blame;
}

/* The place is in that function of a library, which may be NULL. */
static struct blame blame_caller(struct check *check, const struct program *program, const struct node *node,
                                 struct place place) {
    struct occurrence occurrence = node ? use_leading_to(program, node) : (struct occurrence){0};
    struct blame blame = occurrence.node ? blame_use(check, occurrence, REACH_NAMED) : (struct blame){0};
    return (struct blame){blame.place, blame.lead, place, .entry = blame.entry ? blame.entry : node};
}

static struct blame blame_place(struct check *check, const struct rule *rule, enum severity severity,
                                struct place place) {
    if (is_users(check->model, place)) return (struct blame){.place = place};
    if (!is_non_system(place)) return (struct blame){0};
    const struct program *programs[] = {check->device, check->host};
    for (size_t index = 0; index < COUNT_OF(programs); index++) {
        struct blame blame = blame_caller(check, programs[index], node_around(programs[index], place), place);
        if (blame.place.file) return blame;
    }
    return blame_inclusion(check, rule, severity, place);
}

static struct candidate *add_finding(struct check *check, const struct rule *rule, enum severity severity,
                                     struct blame blame, const char *message) {
    if (severity == SEVERITY_OFF || !blame.place.file || is_follow_on(check->model, rule, blame.place)) return NULL;
    if (!blame.lead.file) blame.lead = including_line(check, blame.place);
    /* A header answers for itself and for what it leads to, not for the rest of the source that includes it. */
    bool is_header = !equals(check->model->request->path, check->model->request->unit_path);
    if (!blame.lead.file && is_header && !rule->marks_gap) return NULL;
    return arbiter_add(check->arbiter, (struct candidate){rule, severity, check->family, check->targets, blame.place,
                                                          blame.lead, blame.origin, .message = message,
                                                          .is_reached_by_kernel = blame.is_reached_by_kernel});
}

static const char *with_origin(struct check *check, const char *message, struct blame blame) {
    if (!blame.origin.file) return message;
    return arena_format(check->arena, "%s (at %s%s%s)", message, short_location(check->model, blame.origin),
                        blame.entry ? ", through " : "", blame.entry ? quoted(check->model, blame.entry) : "");
}

static struct candidate *flag_blamed(struct check *check, const struct rule *rule, enum severity severity,
                                     struct blame blame, const char *message) {
    struct candidate *finding = add_finding(check, rule, severity, blame, with_origin(check, message, blame));
    add_note(check, finding, blame.origin, "the fault is here");
    return finding;
}

struct candidate *flag(struct check *check, const struct rule *rule, enum severity severity, struct place place,
                       const char *format, ...) {
    if (severity == SEVERITY_OFF) return NULL;
    return flag_blamed(check, rule, severity, blame_place(check, rule, severity, place), formatted(check, format));
}

struct candidate *flag_in(struct check *check, const struct rule *rule, enum severity severity, const struct node *node,
                          struct place place, const char *format, ...) {
    const struct program *program =
        program_node(check->host, node->function->key) == node ? check->host : check->device;
    struct blame blame =
        is_users(check->model, place) ? (struct blame){.place = place} : blame_caller(check, program, node, place);
    return flag_blamed(check, rule, severity, blame, formatted(check, format));
}

struct candidate *flag_error(struct check *check, const struct rule *rule, enum severity severity,
                             const struct parser_error *error, const char *format, ...) {
    struct place place = error->place;
    array_each (note, &error->notes)
        if (!is_users(check->model, place) && note->role != NOTE_OTHER && is_users(check->model, note->place))
            place = note->place;
    struct blame blame = blame_place(check, rule, severity, place);
    if (error->origin.file || !same_start(place, error->place)) {
        blame.origin = error->origin.file ? error->origin : error->place;
        if (!blame.entry) blame.entry = callee_at(check->device, place);
    }
    return flag_blamed(check, rule, severity, blame, formatted(check, format));
}

struct candidate *flag_use(struct check *check, const struct rule *rule, enum severity severity,
                           struct occurrence occurrence, enum reach reach, const char *format, ...) {
    if (!occurrence.node || severity == SEVERITY_OFF || !is_trustworthy(check->model, occurrence.node)) return NULL;
    enum reach blamed_reach = reach;
    struct occurrence blamed = blamed_use(check->model, occurrence, &blamed_reach);
    if (!is_trustworthy(check->model, blamed.node)) return NULL;
    struct blame blame = blame_use(check, occurrence, reach);
    if (!blame.place.file) blame = blame_inclusion(check, rule, severity, place_of(occurrence));
    blame.is_reached_by_kernel =
        reach != REACH_HOST && is_reached(occurrence.node, REACH_DEVICE) && !occurrence.use->is_dead;
    const char *message = formatted(check, format);
    bool is_told = !is_defaulted(occurrence.node->function) && (blame.entry || is_non_system(blame.origin));
    struct candidate *finding =
        add_finding(check, rule, severity, blame, is_told ? with_origin(check, message, blame) : message);
    if (finding) finding->occurrence = blamed;
    add_path_notes(check, finding, occurrence.node, reach);
    size_t path_length = finding ? finding->notes.count : 0;
    if (blame.entry || is_non_system(blame.origin))
        add_note(check, finding, place_of(occurrence), "the fault is here, in %s",
                 quoted(check->model, occurrence.node));
    else if (!same_start(site_of(occurrence), place_of(occurrence)))
        add_note(check, finding, site_of(occurrence), "it is evaluated here, by %s",
                 describe(check->model, occurrence.node));
    place_notes_on_path(finding, path_length, blame.origin.file ? AFTER_THE_FINDING : BEFORE_THE_FINDING);
    return finding;
}
