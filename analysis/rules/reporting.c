/* From a fault to a finding: the user's line, the notes, and one finding for one place. */
#include "analysis/rules/check.h"

#include "analysis/headers/embedded.h"

/* A longer path shows its two ends. */
enum { PATH_NOTES_AT_EACH_END = 5 };

static const struct source_file *file_of(const struct check *check, struct place place) {
    const struct source_file *file = facts_file(check->device->facts, place.file);
    return file ? file : facts_file(check->host->facts, place.file);
}

const char *path_of(const struct check *check, struct place place) {
    const struct source_file *file = file_of(check, place);
    return file && place.file != PREAMBLE_FILE ? file->path : check->request->path;
}

struct text text_at(struct check *check, struct place place) {
    return sources_text(check->sources, path_of(check, place));
}

struct span span_of(struct check *check, struct place place) {
    return (struct span){report_file(check->report, path_of(check, place)), place.begin, place.end};
}

/* The subject's #include that leads to the place; nowhere if it does not lead there. */
static struct place including_line(const struct check *check, struct place place) {
    struct place line = place_seen_from(check->device->facts, place, check->subject);
    return line.file ? line : place_seen_from(check->host->facts, place, check->subject);
}

/* Where a finding goes. */
struct blame {
    struct place place;       /* the user's */
    struct place lead;        /* in the subject; nowhere leaves it to the #include */
    struct place origin;      /* the fault, if that is in a library */
    const struct node *entry; /* and then the library function that `place` calls, if that is known */
};

static bool is_users_line(struct place place, const void *check) { return is_users(check, place); }

/* A build fails whether or not anything uses the code at fault, and an analysis has its gap. */
static struct blame blame_inclusion(const struct check *check, const struct rule *rule, enum severity severity,
                                    struct place origin) {
    if (!is_non_system(origin) || (severity != SEVERITY_ERROR && rule != &rule_incomplete_analysis))
        return (struct blame){0};
    struct place place = climb_includes(check->device->facts, origin, is_users_line, check);
    if (!place.file) place = climb_includes(check->host->facts, origin, is_users_line, check);
    bool is_included = place.file && place.file != PREAMBLE_FILE;
    return (struct blame){.place = is_included ? place : (struct place){.file = check->subject}, .origin = origin};
}

static struct place lead_of(const struct check *check, struct occurrence occurrence, enum reach reach) {
    do {
        if (own_place(check, occurrence).file == check->subject) return own_place(check, occurrence);
        if (own_place(check, occurrence).file && site_of(occurrence).file == check->subject) return site_of(occurrence);
    } while (step_back(&occurrence, &reach));
    return (struct place){0};
}

static struct blame blame_use(struct check *check, struct occurrence occurrence, enum reach reach) {
    struct occurrence blamed = blamed_use(check, occurrence, &reach);
    if (!own_place(check, blamed).file) return (struct blame){0};
    struct blame blame = {.place = own_place(check, blamed), .lead = lead_of(check, blamed, reach)};
    if (blamed.node != occurrence.node) blame.entry = callee_of(blamed);
    if (!is_users(check, place_of(occurrence))) blame.origin = place_of(occurrence);
    return blame;
}

static struct blame blame_place(struct check *check, const struct rule *rule, enum severity severity,
                                struct place place) {
    if (is_users(check, place)) return (struct blame){.place = place};
    if (!is_non_system(place)) return (struct blame){0};
    const struct program *programs[] = {check->device, check->host};
    for (size_t index = 0; index < COUNT_OF(programs); index++) {
        const struct node *node = node_around(programs[index], place);
        struct occurrence occurrence = node ? use_leading_to(programs[index], node) : (struct occurrence){0};
        struct blame blame = occurrence.node ? blame_use(check, occurrence, REACH_NAMED) : (struct blame){0};
        if (blame.place.file) return (struct blame){blame.place, blame.lead, place, blame.entry ? blame.entry : node};
    }
    return blame_inclusion(check, rule, severity, place);
}

static struct finding *add_finding(struct check *check, const struct rule *rule, enum severity severity,
                                   struct blame blame, const char *message) {
    if (severity == SEVERITY_OFF || !blame.place.file || is_follow_on(check, rule, blame.place)) return NULL;
    if (!blame.lead.file) blame.lead = including_line(check, blame.place);
    /* A header answers for itself and for what it leads to, not for the rest of the source that includes it. */
    bool is_header = !equals(check->request->path, check->request->unit_path);
    if (!blame.lead.file && is_header && rule != &rule_incomplete_analysis) return NULL;
    /* An ignore comment may silence one of a library's faults and leave another. Nobody writes one in a system header.
     */
    struct place origin = is_non_system(blame.origin) ? blame.origin : (struct place){0};
    const uint64_t key[] = {(uintptr_t)rule, blame.place.file, blame.place.begin, origin.file, origin.begin};
    if (!map_first_sight(check->arena, &check->flagged, key, sizeof key)) return NULL;
    struct report *report = check->report;
    struct finding finding = {rule, severity, span_of(check, blame.place),
                              .message = arena_string(&report->arena, message)};
    if (blame.lead.file) finding.lead = span_of(check, blame.lead);
    if (blame.origin.file) finding.origin = span_of(check, blame.origin);
    array_push(&report->arena, &report->findings, finding);
    check->has_advised = false;
    return array_last(&report->findings);
}

static const char *with_origin(struct check *check, const char *message, struct blame blame) {
    if (!blame.origin.file) return message;
    return arena_format(check->arena, "%s (at %s%s%s)", message, short_location(check, blame.origin),
                        blame.entry ? ", through " : "", blame.entry ? quoted(check, blame.entry) : "");
}

#define formatted(check, format)                                                                                       \
    __extension__({                                                                                                    \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        const char *text = arena_vformat((check)->arena, format, arguments);                                           \
        va_end(arguments);                                                                                             \
        text;                                                                                                          \
    })

static struct finding *flag_blamed(struct check *check, const struct rule *rule, enum severity severity,
                                   struct blame blame, const char *message) {
    struct finding *finding = add_finding(check, rule, severity, blame, with_origin(check, message, blame));
    add_note(check, finding, blame.origin, "the fault is here");
    return finding;
}

struct finding *flag(struct check *check, const struct rule *rule, enum severity severity, struct place place,
                     const char *format, ...) {
    if (severity == SEVERITY_OFF) return NULL;
    return flag_blamed(check, rule, severity, blame_place(check, rule, severity, place), formatted(check, format));
}

struct finding *flag_error(struct check *check, const struct rule *rule, enum severity severity,
                           const struct parser_error *error, const char *format, ...) {
    struct place place = error->place;
    array_each (note, &error->notes)
        if (!is_users(check, place) && note->role != NOTE_OTHER && is_users(check, note->place)) place = note->place;
    struct blame blame = blame_place(check, rule, severity, place);
    if (error->origin.file || !same_start(place, error->place)) {
        blame.origin = error->origin.file ? error->origin : error->place;
        if (!blame.entry) blame.entry = callee_at(check->device, place);
    }
    return flag_blamed(check, rule, severity, blame, formatted(check, format));
}

static void add_advice(struct check *check, struct finding *finding, const char *way) {
    if (check->has_advised || !*way) return;
    check->has_advised = true;
    finding->message = arena_format(&check->report->arena, "%s: %s", finding->message, way);
}

struct finding *advise(struct check *check, struct finding *finding, struct place to_change, const char *format, ...) {
    if (finding && is_users(check, to_change)) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct finding *advise_caller(struct check *check, struct finding *finding, const char *format, ...) {
    if (finding) add_advice(check, finding, formatted(check, format));
    return finding;
}

struct finding *advise_at_fault(struct check *check, struct finding *finding, const char *format, ...) {
    if (finding && !finding->origin.end) add_advice(check, finding, formatted(check, format));
    return finding;
}

void add_note(struct check *check, struct finding *finding, struct place place, const char *format, ...) {
    /* The stand-in declarations are in no file that an editor could open. */
    if (!finding || !place.file || starts_with(path_of(check, place), EMBEDDED_ROOT)) return;
    va_list arguments;
    va_start(arguments, format);
    struct note note = {span_of(check, place), arena_vformat(&check->report->arena, format, arguments)};
    va_end(arguments);
    array_push(&check->report->arena, &finding->notes, note);
}

void add_declaration_note(struct check *check, struct finding *finding, const struct node *node) {
    if (!finding || !node) return;
    add_note(check, finding, node->function->place, "%s is %s here", quoted(check, node),
             is_implicit(node->function) ? "implicitly declared"
             : node->lambda              ? "written"
                                         : "declared");
}

static void add_step_note(struct check *check, struct finding *finding, struct occurrence step) {
    if (equals(path_of(check, site_of(step)), check->report->files.items[finding->span.file]) &&
        site_of(step).begin == finding->span.begin)
        return;
    add_note(check, finding, site_of(step), "%s %s", describe_plainly(check, step.node),
             describe_call(check, step.use, callee_of(step)));
}

void add_path_notes(struct check *check, struct finding *finding, const struct node *node, enum reach reach) {
    if (!finding || !node) return;
    struct arena scratch = {0};
    ARRAY(struct occurrence) steps = {0};
    for (struct occurrence occurrence = {.node = node}; step_back(&occurrence, &reach);)
        if (occurrence.use->kind != USE_LAMBDA) array_push(&scratch, &steps, occurrence);
    for (size_t index = steps.count; index-- > 0;) {
        if (finding->span.file != SUBJECT_FILE && site_of(steps.items[index]).file == check->subject)
            finding->lead = span_of(check, site_of(steps.items[index]));
        size_t from_start = steps.count - 1 - index;
        if (from_start < PATH_NOTES_AT_EACH_END || index < PATH_NOTES_AT_EACH_END ||
            steps.count == 2 * PATH_NOTES_AT_EACH_END + 1)
            add_step_note(check, finding, steps.items[index]);
        else if (from_start == PATH_NOTES_AT_EACH_END)
            add_note(check, finding, site_of(steps.items[index]), "%zu more calls lead on from here",
                     steps.count - 2 * (size_t)PATH_NOTES_AT_EACH_END);
    }
    arena_release(&scratch);
}

struct finding *flag_use(struct check *check, const struct rule *rule, enum severity severity,
                         struct occurrence occurrence, enum reach reach, const char *format, ...) {
    if (!occurrence.node || severity == SEVERITY_OFF || !is_trustworthy(check, occurrence.node)) return NULL;
    enum reach blamed_reach = reach;
    if (!is_trustworthy(check, blamed_use(check, occurrence, &blamed_reach).node)) return NULL;
    struct blame blame = blame_use(check, occurrence, reach);
    if (!blame.place.file) blame = blame_inclusion(check, rule, severity, place_of(occurrence));
    const char *message = formatted(check, format);
    bool is_told = !is_defaulted(occurrence.node->function) && (blame.entry || is_non_system(blame.origin));
    struct finding *finding =
        add_finding(check, rule, severity, blame, is_told ? with_origin(check, message, blame) : message);
    add_path_notes(check, finding, occurrence.node, reach);
    if (blame.entry || is_non_system(blame.origin))
        add_note(check, finding, place_of(occurrence), "the fault is here, in %s", quoted(check, occurrence.node));
    else if (!same_start(site_of(occurrence), place_of(occurrence)))
        add_note(check, finding, site_of(occurrence), "it is evaluated here, by %s", describe(check, occurrence.node));
    return finding;
}
