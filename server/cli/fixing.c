#include "server/cli/fixing.h"

#include "analysis/input/ownership.h"
#include "analysis/input/sources.h"
#include "server/cli/diff.h"
#include "server/cli/replacing.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"
#include "support/stamp.h"

#include <stdlib.h>
#include <uv.h>

enum { FILE_CLOCK_TICK_MS = 20 };

struct edited_file {
    const char *real_path;
    struct text text;
    uint64_t fingerprint;
    bool is_usable;
    splice_list splices;
};

struct plan {
    struct arena arena;
    struct fixing *fixing;
    struct results *results;
    ARRAY(struct edited_file *) files;
    struct map by_path;
    size_t fixed_findings, postponed_findings;
};

void fixing_begin_round(struct fixing *fixing) {
    /* What was written just before must bear an earlier time. */
    uv_sleep(FILE_CLOCK_TICK_MS);
    clock_gettime(CLOCK_REALTIME_COARSE, &fixing->round_began);
}

static void note_fingerprint(struct fixing *fixing, const char *real_path) {
    uint64_t fingerprint = stamp_fingerprint(stamp_take(real_path));
    map_put_string(fixing->arena, &fixing->fingerprints, real_path,
                   arena_copy(fixing->arena, &fingerprint, sizeof fingerprint));
}

/* An analysis takes the file that it is about for the user's, but a database lists the sources of libraries too. */
static bool is_about_library(const struct analysis_request *request, const char *directory) {
    struct analysis_request from_outside = {directory, directory, .library_folders = request->library_folders};
    struct ownership ownership = {0};
    ownership_begin(&ownership, &from_outside);
    bool is_users = is_users_file(&ownership, request->path) && is_users_file(&ownership, request->unit_path);
    arena_release(&ownership.arena);
    return !is_users;
}

void fixing_expect(struct fixing *fixing, struct analysis_request *request) {
    request->wants_fixes = !is_about_library(request, fixing->options->directory);
    const char *real_path = disk_real_path(fixing->arena, request->path);
    if (real_path) note_fingerprint(fixing, real_path);
}

/* The time tells only where the file system shares this machine's clock, so a fingerprint is better. */
static bool has_changed(const struct fixing *fixing, const char *real_path, struct stamp stamp) {
    const uint64_t *known = map_get_string(&fixing->fingerprints, real_path);
    return known ? *known != stamp_fingerprint(stamp) : stamp_changed_lately(stamp, fixing->round_began);
}

static void refuse(struct plan *plan, const char *real_path, const char *cause) {
    struct results *results = plan->results;
    map_put_string(plan->fixing->arena, &plan->fixing->refused, real_path, plan->fixing);
    results_add_problem(results, (struct problem){SEVERITY_ERROR, atlas_path(&results->atlas, real_path), 0,
                                                  arena_format(&plan->arena, "not fixed: %s", cause)});
}

static const char *read_edited_file(struct plan *plan, struct edited_file *file) {
    int error = file_read(&plan->arena, file->real_path, LARGEST_SOURCE_FILE, &file->text);
    if (error) return strerror(error);
    /* Taken after the reading, so that it vouches for the text. */
    struct stamp stamp = stamp_take(file->real_path);
    file->fingerprint = stamp_fingerprint(stamp);
    if (has_changed(plan->fixing, file->real_path, stamp)) return "it has changed since it was analysed";
    return plan->fixing->options->fixes == FIXES_WRITTEN ? why_unwritable(file->real_path) : NULL;
}

static struct edited_file *file_at(struct plan *plan, const char *real_path) {
    void **slot = map_slot(&plan->arena, &plan->by_path, real_path, strlen(real_path));
    if (*slot) return *slot;
    struct edited_file *file = *slot = arena_new(&plan->arena, struct edited_file);
    file->real_path = real_path;
    if (map_get_string(&plan->fixing->refused, real_path)) return file;
    const char *cause = read_edited_file(plan, file);
    if (cause) refuse(plan, real_path, cause);
    file->is_usable = !cause;
    return file;
}

static bool is_planned(const struct edited_file *file, struct splice splice) {
    array_each (other, &file->splices)
        if (other->begin == splice.begin && other->end == splice.end && equals(other->replacement, splice.replacement))
            return true;
    return false;
}

/* Even two that only touch may each be wrong beside the other. */
static bool touches_another(const struct edited_file *file, struct splice splice) {
    array_each (other, &file->splices)
        if (other->begin <= splice.end && splice.begin <= other->end) return !is_planned(file, splice);
    return false;
}

/* All of its edits, or none. */
static void add_fix(struct plan *plan, const struct placed_finding *finding) {
    bool must_wait = false;
    array_each (edit, &finding->only_fix) {
        const struct edited_file *file = file_at(plan, edit->real_path);
        if (!file->is_usable || edit->splice.begin > edit->splice.end || edit->splice.end > file->text.length) return;
        must_wait |= touches_another(file, edit->splice);
    }
    plan->postponed_findings += must_wait;
    if (must_wait) return;
    array_each (edit, &finding->only_fix) {
        struct edited_file *file = file_at(plan, edit->real_path);
        if (!file->splices.count) array_push(&plan->arena, &plan->files, file);
        if (!is_planned(file, edit->splice)) array_push(&plan->arena, &file->splices, edit->splice);
    }
    plan->fixed_findings++;
}

static int compare_splices(const void *left, const void *right) {
    const struct splice *a = left, *b = right;
    return a->begin != b->begin ? (a->begin > b->begin) - (a->begin < b->begin) : (a->end > b->end) - (a->end < b->end);
}

static void make_plan(struct plan *plan) {
    array_each (finding, &plan->results->findings)
        if (finding->only_fix.count) add_fix(plan, finding);
    array_each (file, &plan->files)
        qsort((*file)->splices.items, (*file)->splices.count, sizeof(struct splice), compare_splices);
}

static bool write_plan(struct plan *plan) {
    struct fixing *fixing = plan->fixing;
    new_contents_list contents = {0};
    array_each (item, &plan->files) {
        const struct edited_file *file = *item;
        struct text text = spliced_text(&plan->arena, file->text, &file->splices);
        array_push(&plan->arena, &contents, (struct new_contents){file->real_path, text, file->fingerprint});
    }
    const char *culprit = NULL, *cause = replace_files(&contents, &culprit);
    if (cause) {
        refuse(plan, culprit, cause);
        return false;
    }
    array_each (file, &contents) {
        note_fingerprint(fixing, file->path);
        fixing->edited_files += map_first_sight(fixing->arena, &fixing->edited, file->path, strlen(file->path));
    }
    fixing->fixed_findings += plan->fixed_findings;
    return true;
}

bool fixing_write(struct fixing *fixing, struct results *results) {
    struct plan plan = {.fixing = fixing, .results = results};
    make_plan(&plan);
    bool has_written = plan.files.count && write_plan(&plan);
    arena_release(&plan.arena);
    return has_written;
}

void fixing_print_diff(struct fixing *fixing, struct results *results) {
    struct plan plan = {.fixing = fixing, .results = results};
    make_plan(&plan);
    array_each (file, &plan.files)
        print_diff(path_relative(&plan.arena, fixing->options->directory, (*file)->real_path), (*file)->text,
                   &(*file)->splices);
    fixing->fixed_findings = plan.fixed_findings;
    fixing->edited_files = plan.files.count;
    if (plan.postponed_findings)
        say(TONE_NOTE, "fixes that overlap these are left for another run: %zu", plan.postponed_findings);
    arena_release(&plan.arena);
}
