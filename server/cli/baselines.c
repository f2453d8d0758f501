#include "server/cli/baselines.h"

#include "server/cli/characters.h"
#include "server/cli/replacing.h"
#include "server/cli/subject.h"
#include "support/file.h"
#include "support/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_ENTRIES_NAMED = 10 };

struct baseline_in_use {
    struct baseline *baseline;
    struct baseline_tally tally;
};

/* A baseline that is about to be written may be missing or empty. */
static struct baseline *read_for_writing(struct problem_log *log) {
    struct text text;
    int error = file_read(log->arena, log->path, 0, &text);
    return !error || error == ENOENT ? baseline_new(log->arena, log->path) : baseline_read(log);
}

bool baseline_option_is_usable(struct arena *arena, const struct options *options) {
    if (!options->writes_baseline) return true;
    struct problem_log log = {.arena = arena, .path = options->baseline};
    read_for_writing(&log);
    const char *cause = why_unwritable(log.path);
    array_each (problem, &log.problems)
        cause = problem->line ? arena_format(arena, "line %u: %s", problem->line, problem->message) : problem->message;
    if (cause) say(TONE_ERROR, "'%s' is not written: %s", log.path, cause);
    return !cause;
}

static struct baseline_in_use *use_baseline(struct baselines *baselines, const char *path) {
    array_each (use, &baselines->list)
        if (equals((*use)->baseline->path, path)) return *use;
    struct arena *arena = baselines->results->atlas.arena;
    struct problem_log log = {.arena = arena, .path = path};
    struct baseline_in_use *use = arena_new(arena, struct baseline_in_use);
    use->baseline = baselines->options->writes_baseline ? baseline_new(arena, path) : baseline_read(&log);
    array_each (problem, &log.problems) add_project_problem(baselines->results, problem, SEVERITY_ERROR);
    array_push(arena, &baselines->list, use);
    return use;
}

bool baselines_expect(struct baselines *baselines, const struct resolution *resolution) {
    const struct options *options = baselines->options;
    const char *path = options->baseline || options->ignores_baseline ? options->baseline : resolution->baseline_path;
    if (!path) return false;
    map_put_string(baselines->results->atlas.arena, &baselines->by_subject, resolution->request.path,
                   use_baseline(baselines, path));
    return true;
}

static struct finding_identity identity_in(const struct baseline *baseline, const struct placed_finding *finding) {
    return (struct finding_identity){baseline_path_of(baseline->arena, baseline, finding->place.real_path),
                                     finding->rule->name, identifying_text(baseline->arena, finding->place.line)};
}

static struct gravity gravity_of(const struct placed_finding *finding) {
    return (struct gravity){finding->severity, finding->is_reached_by_kernel};
}

/* Tells apart the lines of one file that differ only in blanks. It has read as many lines as there are `ordinals`. */
struct line_counter {
    struct map counts; /* by a line's text without its blanks */
    ARRAY(unsigned) ordinals;
    /* This is how far the last finding's line has been read, since one line can have thousands. */
    unsigned line, column, visible_count;
    size_t offset;
};

/* Returns how many lines like the place's there are, up to and with that one. */
static unsigned nth_line_of(struct atlas *atlas, struct line_counter *counter, const struct location *place) {
    while (counter->ordinals.count < place->begin.line) {
        struct text line = atlas_line(atlas, place, (unsigned)counter->ordinals.count + 1);
        struct buffer key = {0};
        for (size_t at = 0; at < line.length; at++)
            if ((unsigned char)line.bytes[at] > ' ') buffer_add_byte(&key, line.bytes[at]);
        void **count = map_slot(atlas->arena, &counter->counts, buffer_string(&key), key.length);
        if (!*count) *count = arena_new(atlas->arena, unsigned);
        array_push(atlas->arena, &counter->ordinals, ++*(unsigned *)*count);
        buffer_release(&key);
    }
    return counter->ordinals.items[place->begin.line - 1];
}

/* Counts the characters other than blanks that come before the place on its line. */
static unsigned visible_characters_before(struct line_counter *counter, const struct location *place) {
    if (counter->line != place->begin.line || counter->column > place->begin.column)
        *counter = (struct line_counter){counter->counts, counter->ordinals, place->begin.line, .column = 1};
    const char *at = place->line.bytes + counter->offset, *end = place->line.bytes + place->line.length;
    for (; counter->column < place->begin.column && at < end; counter->column++)
        counter->visible_count += next_character(&at, end) > ' ';
    counter->offset = (size_t)(at - place->line.bytes);
    return counter->visible_count;
}

/* `counters` has one for each file. */
static struct recorded_finding record_of(struct atlas *atlas, struct map *counters,
                                         const struct placed_finding *finding) {
    const struct location *place = &finding->place;
    void **counter = map_slot(atlas->arena, counters, place->real_path, strlen(place->real_path));
    if (!*counter) *counter = arena_new(atlas->arena, struct line_counter);
    return (struct recorded_finding){gravity_of(finding), .nth_line = nth_line_of(atlas, *counter, place),
                                     .offset = visible_characters_before(*counter, place)};
}

static struct baseline *baseline_of_findings(struct baselines *baselines) {
    struct baseline *baseline = baseline_new(baselines->results->atlas.arena, baselines->options->baseline);
    struct map counters = {0};
    array_each (finding, &baselines->results->findings) {
        if (!baseline_may_hold(finding->rule)) continue;
        struct baseline_entry *entry = baseline_add(baseline, identity_in(baseline, finding));
        entry->count++;
        array_push(baseline->arena, &entry->findings, record_of(&baselines->results->atlas, &counters, finding));
        entry->is_indirect |= finding->is_indirect || !map_get_string(&baselines->coverage.units, finding->subject);
    }
    return baseline;
}

/* Carries over the old entries that this run could not have met. Returns how many findings they hold. */
static size_t keep_uncovered(struct baselines *baselines, struct baseline *baseline, const struct baseline *old) {
    size_t kept = 0;
    array_each (earlier, &old->entries)
        if (!coverage_has(&baselines->coverage, old, earlier)) kept += baseline_merge(baseline, earlier);
    return kept;
}

static const char *save(const struct baseline *baseline, uint64_t fingerprint) {
    struct buffer contents = {0};
    baseline_write(baseline, &contents);
    struct new_contents file = {baseline->path, {contents.bytes, contents.length}, .fingerprint = fingerprint};
    const char *culprit = NULL;
    const char *cause =
        contents.length > BASELINE_SIZE_LIMIT
            ? arena_format(baseline->arena, "it would be larger than the limit of %d MiB", BASELINE_SIZE_LIMIT >> 20)
            : replace_files(&(new_contents_list){&file, 1, 1}, &culprit);
    buffer_release(&contents);
    return cause;
}

static void write_baseline(struct baselines *baselines, struct baseline_in_use *use) {
    struct results *results = baselines->results;
    struct baseline *baseline = baseline_of_findings(baselines);
    /* Shards that run side by side take turns, and each reads what the last one wrote. */
    int folder = open(baseline->real_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) flock(folder, LOCK_EX);
    uint64_t fingerprint = stamp_fingerprint(stamp_take(baseline->path));
    struct problem_log log = {.arena = baseline->arena, .path = baseline->path};
    size_t kept = keep_uncovered(baselines, baseline, read_for_writing(&log));
    const char *cause = log.problems.count ? log.problems.items[0].message : save(baseline, fingerprint);
    if (folder >= 0) close(folder);

    if (cause) {
        results_add_problem(results, SEVERITY_ERROR, baseline->path, 0, "not written: %s", cause);
        return;
    }
    use->baseline = baseline;
    const char *name = atlas_path(&results->atlas, baseline->path);
    if (kept)
        say(TONE_NOTE, "wrote '%s', and kept %zu finding%s that this run could not check", name, kept, plural(kept));
    else
        say(TONE_NOTE, "wrote '%s'", name);
}

static bool is_held(struct baselines *baselines, struct placed_finding *finding) {
    struct baseline_in_use *use = map_get_string(&baselines->by_subject, finding->subject);
    if (!use || !baseline_may_hold(finding->rule)) return false;
    enum holding holding = baseline_take(&use->tally, identity_in(use->baseline, finding), gravity_of(finding));
    if (holding == FINDING_IS_WORSE)
        array_push(use->tally.arena, &finding->notes,
                   (struct placed_note){finding->place,
                                        .message = "the baseline has this finding, but it has become worse since"});
    return holding == FINDING_IS_HELD;
}

void baselines_apply(struct baselines *baselines) {
    struct results *results = baselines->results;
    const struct options *options = baselines->options;
    baselines->coverage.is_partial |=
        !results_are_complete(results) || results->skipped_files || !results->checked_files;
    /* A shard with no files, or a run that skipped them all, still answers for the file that it was given. */
    struct baseline_in_use *named = options->baseline ? use_baseline(baselines, options->baseline) : NULL;
    if (named && options->writes_baseline && (results->checked_files || results_are_complete(results)))
        write_baseline(baselines, named);
    array_each (use, &baselines->list)
        (*use)->tally = (struct baseline_tally){results->atlas.arena, .baseline = (*use)->baseline};
    size_t count = results->findings.count;
    array_retain(finding, &results->findings, !is_held(baselines, finding));
    results->has_baseline = baselines->list.count > 0;
    results->baselined_findings = count - results->findings.count;
}

static void mention_unneeded(struct baselines *baselines, const struct baseline_in_use *use) {
    struct results *results = baselines->results;
    const struct baseline *baseline = use->baseline;
    size_t count = 0;
    array_each (entry, &baseline->entries) {
        unsigned found = baseline_met(&use->tally, entry);
        if (found >= entry->count || !coverage_has(&baselines->coverage, baseline, entry)) continue;
        if (count++ >= MOST_ENTRIES_NAMED) continue;
        const char *left = found ? arena_format(baseline->arena, "only %u of %u", found, entry->count) : "no";
        results_add_problem(results, SEVERITY_INFORMATION, baseline->path, entry->line,
                            "'%s' now has %s such '%s' finding%s", entry->identity.path, left, entry->identity.rule,
                            found ? "s" : "");
    }
    results->unneeded_entries += count;
    if (count)
        results_add_problem(results, SEVERITY_INFORMATION, baseline->path, 0,
                            "%zu %s no longer needed: --write-baseline brings it up to date", count,
                            count == 1 ? "entry is" : "entries are");
}

void baselines_mention_unneeded(struct baselines *baselines) {
    array_each (use, &baselines->list) mention_unneeded(baselines, *use);
}
