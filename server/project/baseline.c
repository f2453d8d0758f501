#include "server/project/baseline.h"

#include "protocol/json.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/utf8.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#define VERSION_KEY "xspacedBaseline"
enum { FORMAT_VERSION = 1, MOST_IDENTIFYING_CHARACTERS = 200 };

static const char *valid_utf8(struct arena *arena, const char *string) {
    struct buffer valid = {0};
    utf8_add_valid(&valid, as_text(string));
    return buffer_finish(&valid, arena);
}

const char *identifying_text(struct arena *arena, struct text line) {
    struct buffer text = {0};
    bool follows_blank = false;
    for (size_t at = 0, characters = 0, size = 0; at < line.length && characters < MOST_IDENTIFYING_CHARACTERS;
         at += size) {
        size = utf8_character_size(line.bytes + at, line.length - at);
        if (!size) size = 1;
        bool is_blank = (unsigned char)line.bytes[at] <= ' ';
        if (!is_blank && follows_blank && text.length) buffer_add_byte(&text, ' ');
        if (!is_blank) utf8_add_valid(&text, (struct text){line.bytes + at, size});
        characters += !is_blank;
        follows_blank = is_blank;
    }
    return buffer_finish(&text, arena);
}

const char *identity_key(struct arena *arena, struct finding_identity identity) {
    struct buffer key = {0};
    buffer_format(&key, "%s\n%s\n", identity.path, identity.rule);
    for (const char *at = identity.text; *at; at++)
        if (*at != ' ') buffer_add_byte(&key, *at);
    return buffer_finish(&key, arena);
}

bool baseline_may_hold(const struct rule *rule) { return !rule->is_about_parse; }

struct baseline *baseline_new(struct arena *arena, const char *path) {
    struct baseline *baseline = arena_new(arena, struct baseline);
    const char *real_folder = disk_real_or_same(arena, path_parent(arena, path));
    *baseline = (struct baseline){arena, arena_string(arena, path), .real_folder = real_folder};
    return baseline;
}

const char *baseline_path_of(struct arena *arena, const struct baseline *baseline, const char *real_path) {
    return valid_utf8(arena, path_relative(arena, baseline->real_folder, real_path));
}

static struct baseline_entry *baseline_find(const struct baseline *baseline, struct finding_identity identity) {
    struct arena scratch = {0};
    uintptr_t position = (uintptr_t)map_get_string(&baseline->positions, identity_key(&scratch, identity));
    arena_release(&scratch);
    return position ? &baseline->entries.items[position - 1] : NULL;
}

struct baseline_entry *baseline_add(struct baseline *baseline, struct finding_identity identity) {
    struct baseline_entry *known = baseline_find(baseline, identity);
    if (known) return known;
    struct arena *arena = baseline->arena, scratch = {0};
    struct finding_identity copy = {arena_string(arena, identity.path), arena_string(arena, identity.rule),
                                    arena_string(arena, identity.text)};
    array_push(arena, &baseline->entries, (struct baseline_entry){.identity = copy});
    map_put_string(arena, &baseline->positions, identity_key(&scratch, identity),
                   (void *)(uintptr_t)baseline->entries.count);
    arena_release(&scratch);
    return array_last(&baseline->entries);
}

static bool is_as_grave(struct gravity one, struct gravity other) {
    return one.severity <= other.severity && one.is_reached_by_kernel >= other.is_reached_by_kernel;
}

static void merge_findings(struct arena *arena, struct baseline_entry *entry, const struct baseline_entry *other) {
    size_t own_count = entry->findings.count;
    bool *is_matched = arena_alloc(arena, own_count + 1);
    array_each (finding, &other->findings) {
        struct recorded_finding *own = entry->findings.items;
        size_t index = 0;
        while (index < own_count &&
               (is_matched[index] || own[index].nth_line != finding->nth_line || own[index].offset != finding->offset))
            index++;
        is_matched[index] = true;
        if (index == own_count) {
            array_push(arena, &entry->findings, *finding);
            continue;
        }
        if (finding->gravity.severity < own[index].gravity.severity)
            own[index].gravity.severity = finding->gravity.severity;
        own[index].gravity.is_reached_by_kernel |= finding->gravity.is_reached_by_kernel;
    }
    entry->count = (unsigned)entry->findings.count;
}

unsigned baseline_merge(struct baseline *baseline, const struct baseline_entry *other) {
    struct baseline_entry *entry = baseline_add(baseline, other->identity);
    unsigned before = entry->count;
    entry->is_indirect |= other->is_indirect;
    if (other->findings.count && entry->findings.count == entry->count) {
        merge_findings(baseline->arena, entry, other);
    } else {
        entry->findings.count = 0;
        if (other->count > entry->count) entry->count = other->count;
    }
    return entry->count - before;
}

/* Takes the mildest recorded finding that is grave enough, so that graver ones are left for findings that need them. */
static bool take_recorded(struct arena *arena, struct entry_tally *tally, const struct baseline_entry *entry,
                          struct gravity gravity) {
    if (!tally->is_taken) tally->is_taken = arena_alloc(arena, entry->findings.count);
    const struct recorded_finding *best = NULL;
    array_each (finding, &entry->findings)
        if (!tally->is_taken[finding - entry->findings.items] && is_as_grave(finding->gravity, gravity) &&
            (!best || !is_as_grave(finding->gravity, best->gravity)))
            best = finding;
    if (best) tally->is_taken[best - entry->findings.items] = true;
    return best != NULL;
}

enum holding baseline_take(struct baseline_tally *tally, struct finding_identity identity, struct gravity gravity) {
    const struct baseline *baseline = tally->baseline;
    const struct baseline_entry *entry = baseline_find(baseline, identity);
    if (!entry) return FINDING_IS_NEW;
    if (!tally->entries) tally->entries = arena_alloc(tally->arena, baseline->entries.count * sizeof *tally->entries);
    struct entry_tally *own = &tally->entries[entry - baseline->entries.items];
    own->met++;
    if (own->held == entry->count) return FINDING_IS_NEW;
    if (entry->findings.count && !take_recorded(tally->arena, own, entry, gravity)) return FINDING_IS_WORSE;
    own->held++;
    return FINDING_IS_HELD;
}

unsigned baseline_met(const struct baseline_tally *tally, const struct baseline_entry *entry) {
    return tally->entries ? tally->entries[entry - tally->baseline->entries.items].met : 0;
}

static void read_version(struct problem_log *log, unsigned line, const json_t *header) {
    json_int_t version = json_integer_value(json_object_get(header, VERSION_KEY));
    if (version > FORMAT_VERSION)
        problem_add(log, line, "this baseline has format version %lld, and this xspaced knows only %d: upgrade xspaced",
                    version, FORMAT_VERSION);
    else if (version != FORMAT_VERSION)
        problem_add(log, line, "this is not a baseline, which starts with {\"" VERSION_KEY "\": %d}", FORMAT_VERSION);
}

static bool read_finding(struct arena *arena, struct baseline_entry *entry, json_t *object, json_error_t *error) {
    const char *name = NULL;
    int is_reached = false, nth_line = 0, offset = 0;
    if (json_unpack_ex(object, error, 0, "{s:s, s:b, s:[i,i]}", "severity", &name, "kernel", &is_reached, "at",
                       &nth_line, &offset) != 0)
        return false;
    for (enum severity severity = SEVERITY_ERROR; severity <= SEVERITY_HINT; severity++) {
        if (!equals(name, severity_name(severity))) continue;
        array_push(arena, &entry->findings,
                   (struct recorded_finding){{severity, is_reached}, (unsigned)nth_line, (unsigned)offset});
        return true;
    }
    snprintf(error->text, sizeof error->text, "'severity' must be error, warning, information or hint");
    return false;
}

/* Returns false if the entry is malformed, with the cause in `error`. */
static bool read_entry(struct baseline *baseline, unsigned line, json_t *object, json_error_t *error) {
    struct finding_identity identity = {0};
    json_int_t count = 0;
    int is_indirect = false;
    json_t *findings = NULL;
    if (json_unpack_ex(object, error, 0, "{s:s, s:s, s:s, s:I, s?b, s?o}", "path", &identity.path, "rule",
                       &identity.rule, "text", &identity.text, "count", &count, "indirect", &is_indirect, "findings",
                       &findings) != 0)
        return false;
    if (count < 1 || count > INT_MAX) {
        snprintf(error->text, sizeof error->text, "'count' must be from 1 to %d", INT_MAX);
        return false;
    }
    struct baseline_entry entry = {identity, (unsigned)count, .is_indirect = is_indirect};
    for (size_t index = 0; index < json_array_size(findings); index++)
        if (!read_finding(baseline->arena, &entry, json_array_get(findings, index), error)) return false;
    if (findings && entry.findings.count != entry.count) {
        snprintf(error->text, sizeof error->text, "'findings' must have 'count' items");
        return false;
    }
    /* A merge that kept both sides can repeat an entry. */
    baseline_merge(baseline, &entry);
    baseline_add(baseline, identity)->line = line;
    return true;
}

static void read_lines(struct baseline *baseline, struct text text, struct problem_log *log) {
    bool has_version = false;
    unsigned line = 1;
    for (const char *at = text.bytes, *end = at + text.length, *next; at < end && !log->problems.count;
         at = next, line++) {
        next = memchr(at, '\n', (size_t)(end - at));
        next = next ? next + 1 : end;
        if (at + strspn(at, " \t\r") + (next[-1] == '\n') >= next) continue;
        json_error_t error;
        json_t *value = json_loadb(at, (size_t)(next - at), JSON_REJECT_DUPLICATES, &error);
        if (starts_with(at, "<<<<<<<"))
            problem_add(log, line, "the baseline has a merge conflict: keep both sides, and remove the markers");
        else if (!has_version || json_object_get(value, VERSION_KEY)) /* as when shards' files are joined */
            read_version(log, line, value);
        else if (!value || !read_entry(baseline, line, value, &error))
            problem_add(log, line, "the baseline is damaged (%s): mend this line, or delete the file and write it anew",
                        error.text);
        has_version = true;
        json_decref(value);
    }
    if (!has_version) problem_add(log, 0, "the baseline is empty: write it with 'xspaced check --write-baseline'");
}

struct baseline *baseline_read(struct problem_log *log) {
    struct baseline *baseline = baseline_new(log->arena, log->path);
    struct arena scratch = {0};
    struct text text = {0};
    int error = file_read(&scratch, log->path, BASELINE_SIZE_LIMIT, &text);
    if (error == ENOENT)
        problem_add(log, 0, "there is no such baseline: write it with 'xspaced check --write-baseline'");
    else if (error)
        problem_add_unreadable(log, error, BASELINE_SIZE_LIMIT);
    else if (starts_with(text.bytes, "\xFF\xFE") || starts_with(text.bytes, "\xFE\xFF"))
        problem_add(log, 0, "the file is in UTF-16: save it as UTF-8");
    else
        read_lines(baseline, text_without_bom(text), log);
    if (!error) baseline->hash = hash_bytes(hash_string(0, baseline->real_folder), text.bytes, text.length) | 1;
    arena_release(&scratch);
    return log->problems.count ? baseline_new(log->arena, log->path) : baseline;
}

static int compare_entries(const void *left, const void *right) {
    const struct finding_identity *a = &((const struct baseline_entry *)left)->identity,
                                  *b = &((const struct baseline_entry *)right)->identity;
    int order = strcmp(a->path, b->path);
    if (!order) order = strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->text, b->text);
}

static int compare_recorded(const void *left, const void *right) {
    const struct recorded_finding *a = left, *b = right;
    if (a->nth_line != b->nth_line) return a->nth_line < b->nth_line ? -1 : 1;
    return compare_numbers(a->offset, b->offset);
}

/* Returns NULL if the list would tell nothing: no finding can become worse, and no other file's check can add one. */
static json_t *json_of_findings(const struct baseline_entry *entry) {
    bool is_telling = entry->is_indirect;
    array_each (finding, &entry->findings)
        is_telling |= !is_as_grave(finding->gravity, (struct gravity){SEVERITY_ERROR, true});
    if (!is_telling || !entry->findings.count) return NULL;
    array_sort(&entry->findings, compare_recorded);
    json_t *findings = json_array();
    array_each (finding, &entry->findings)
        json_array_append_new(
            findings, json_pack("{s:s, s:b, s:[i,i]}", "severity", severity_name(finding->gravity.severity), "kernel",
                                finding->gravity.is_reached_by_kernel, "at", finding->nth_line, finding->offset));
    return findings;
}

static void write_entry(const struct baseline_entry *entry, struct buffer *out) {
    const struct finding_identity *identity = &entry->identity;
    json_t *object = json_pack("{s:s, s:s, s:s, s:I, s:o*, s:o*}", "path", identity->path, "rule", identity->rule,
                               "text", identity->text, "count", (json_int_t)entry->count, "indirect",
                               entry->is_indirect ? json_true() : NULL, "findings", json_of_findings(entry));
    /* In ASCII, no mark in a source can reorder what a reviewer of the file sees. */
    size_t size = json_dumpb(object, NULL, 0, JSON_ENSURE_ASCII);
    json_dumpb(object, buffer_reserve(out, size), size, JSON_ENSURE_ASCII);
    buffer_set_length(out, out->length + size);
    buffer_add_byte(out, '\n');
    json_decref(object);
}

void baseline_write(const struct baseline *baseline, struct buffer *out) {
    struct arena scratch = {0};
    ARRAY(struct baseline_entry) sorted = {0};
    array_each (entry, &baseline->entries)
        if (entry->count) array_push(&scratch, &sorted, *entry);
    array_sort(&sorted, compare_entries);
    buffer_format(out, "{\"" VERSION_KEY "\": %d}\n", FORMAT_VERSION);
    array_each (entry, &sorted) write_entry(entry, out);
    arena_release(&scratch);
}
