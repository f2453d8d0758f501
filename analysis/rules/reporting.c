/* From a fault to a finding: the user's line, the notes, and one finding for one place. */
#include "analysis/rules/check.h"

#include "analysis/headers/embedded.h"
#include "support/hash.h"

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
    for (int depth = 0; place.file && place.file != check->subject && depth < DEEPEST_INCLUDE; depth++) {
        const struct source_file *file = file_of(check, place);
        place = file ? file->included_at : (struct place){0};
    }
    return place.file == check->subject ? place : (struct place){0};
}

static struct finding *add_finding(struct check *check, const struct rule *rule, enum severity severity,
                                   struct place place, struct place lead, const char *message) {
    if (severity == SEVERITY_OFF || !is_users(place) || is_follow_on(check, rule, place)) return NULL;
    if (!lead.file) lead = including_line(check, place);
    /* A header answers for itself and for what it leads to, not for the rest of the source that includes it. */
    bool is_header = !equals(check->request->path, check->request->unit_path);
    if (!lead.file && is_header && rule != &rule_incomplete_analysis) return NULL;
    uint64_t key = hash_number(hash_string(place.file, rule->name), place.begin);
    if (!map_first_sight(check->arena, &check->flagged, &key, sizeof key)) return NULL;
    struct report *report = check->report;
    struct finding finding = {rule, severity, span_of(check, place),
                              lead.file ? span_of(check, lead) : (struct span){0},
                              .message = arena_string(&report->arena, message)};
    array_push(&report->arena, &report->findings, finding);
    return array_last(&report->findings);
}

struct finding *flag(struct check *check, const struct rule *rule, enum severity severity, struct place place,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(check->arena, format, arguments);
    va_end(arguments);
    return add_finding(check, rule, severity, place, (struct place){0}, message);
}

/* One step back along a path. Where it starts in a library or a template, it goes on to whoever brought that in. */
static bool step_back(struct deed *deed, enum reach *reach) {
    if (!deed->node->reach[*reach].from) *reach = REACH_NAMED;
    struct step step = deed->node->reach[*reach];
    if (step.from) *deed = (struct deed){deed->program, step.from, step.use};
    return step.from != NULL;
}

struct deed deed_leading_to(const struct program *program, const struct node *node) {
    return (struct deed){program, node->reach[REACH_NAMED].from, node->reach[REACH_NAMED].use};
}

static struct place own_place(struct deed deed) {
    bool is_closure_member = deed.node->enclosing != NULL;
    bool is_written =
        !deed.node->function->is_defaulted || is_closure_member || deed.use->form == CALL_MEMBER_INITIALIZER;
    if (is_written && is_users(deed.use->place)) return deed.use->place;
    return is_written && is_users(deed.use->site) ? deed.use->site : (struct place){0};
}

static struct deed blamed_deed(struct deed deed, enum reach *reach) {
    while (!own_place(deed).file && step_back(&deed, reach)) continue;
    return deed;
}

struct place blamed_place(struct deed deed, enum reach reach) { return own_place(blamed_deed(deed, &reach)); }

static struct place lead_of(const struct check *check, struct deed deed, enum reach reach) {
    do {
        if (own_place(deed).file == check->subject) return own_place(deed);
        if (own_place(deed).file && deed.use->site.file == check->subject) return deed.use->site;
    } while (step_back(&deed, &reach));
    return (struct place){0};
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
             node->function->is_implicit ? "implicitly declared"
             : node->lambda              ? "written"
                                         : "declared");
}

static void add_step_note(struct check *check, struct finding *finding, struct deed step) {
    if (equals(path_of(check, step.use->site), check->report->files.items[finding->span.file]) &&
        step.use->site.begin == finding->span.begin)
        return;
    add_note(check, finding, step.use->site, "%s %s", describe(check, step.node),
             describe_call(check, step.use, target_of(step.node, step.use)));
}

void add_path_notes(struct check *check, struct finding *finding, const struct node *node, enum reach reach) {
    if (!finding || !node) return;
    struct arena scratch = {0};
    ARRAY(struct deed) steps = {0};
    for (struct deed deed = {.node = node}; step_back(&deed, &reach);)
        if (deed.use->kind != USE_LAMBDA) array_push(&scratch, &steps, deed);
    for (size_t index = steps.count; index-- > 0;) {
        if (finding->span.file != SUBJECT_FILE && steps.items[index].use->site.file == check->subject)
            finding->lead = span_of(check, steps.items[index].use->site);
        size_t from_start = steps.count - 1 - index;
        if (from_start < PATH_NOTES_AT_EACH_END || index < PATH_NOTES_AT_EACH_END ||
            steps.count == 2 * PATH_NOTES_AT_EACH_END + 1)
            add_step_note(check, finding, steps.items[index]);
        else if (from_start == PATH_NOTES_AT_EACH_END)
            add_note(check, finding, steps.items[index].use->site, "%zu more calls lead on from here",
                     steps.count - 2 * (size_t)PATH_NOTES_AT_EACH_END);
    }
    arena_release(&scratch);
}

const char *with_origin(struct check *check, const char *message, struct place origin, const struct node *entry) {
    const char *way = message + strlen(message);
    for (const char *colon = message; (colon = strstr(colon, ": ")); colon++) way = colon;
    return arena_format(check->arena, "%.*s (at %s%s%s)%s", (int)(way - message), message,
                        short_location(check, origin), entry ? ", through " : "", entry ? quoted(check, entry) : "",
                        way);
}

struct finding *flag_deed(struct check *check, const struct rule *rule, enum severity severity, struct deed deed,
                          enum reach reach, const char *format, ...) {
    if (!deed.node || severity == SEVERITY_OFF || !is_trustworthy(check, deed.node)) return NULL;
    enum reach blamed_reach = reach;
    struct deed blamed = blamed_deed(deed, &blamed_reach);
    if (!own_place(blamed).file || !is_trustworthy(check, blamed.node)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(check->arena, format, arguments);
    va_end(arguments);
    const struct node *entry = blamed.node == deed.node ? NULL : target_of(blamed.node, blamed.use);
    if (entry && deed.use->place.in_library && !deed.node->function->is_defaulted)
        message = with_origin(check, message, deed.use->place, entry);
    struct finding *finding =
        add_finding(check, rule, severity, own_place(blamed), lead_of(check, blamed, blamed_reach), message);
    add_path_notes(check, finding, deed.node, reach);
    if (entry) add_note(check, finding, deed.use->place, "the fault is here, in %s", quoted(check, deed.node));
    if (!same_start(deed.use->site, deed.use->place) && !entry)
        add_note(check, finding, deed.use->site, "it is evaluated here, by %s", describe(check, deed.node));
    return finding;
}
