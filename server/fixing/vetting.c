#include "server/fixing/vetting.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/rules/table.h"
#include "analysis/sources/sources.h"
#include "server/fixing/units.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/lexer.h"
#include "support/path.h"

/* A claimant is a finding whose fixes are being tried in turn. */
struct claimant {
    struct fixable *fixable;
    size_t next_fix;
};

/* One set of edits, which several findings may have for their fix. */
struct candidate_fix {
    const struct offered_fix *fix;
    ARRAY(struct claimant *) claimants;
};
typedef ARRAY(struct candidate_fix *) candidate_list;

struct vetting {
    struct arena *arena;
    struct arena step_arena; /* for the analyses that were last asked for */
    struct vetting_input input;
    ARRAY(struct claimant) claimants;
    unit_list units;
    edited_files files; /* all that have been read */
    struct map files_by_path;
    candidate_list accepted;
    ARRAY(candidate_list) groups; /* still to be tried, the last first */
    candidate_list on_trial;      /* together with the accepted ones */
    unit_list affected;           /* by those on trial */
};

struct vetting *vetting_new(struct arena *arena, struct vetting_input input) {
    struct vetting *vetting = arena_new(arena, struct vetting);
    *vetting = (struct vetting){arena, .input = input, .units = units_of(arena, &input.fixables, &input.readers)};
    array_each (fixable, &input.fixables)
        array_push(arena, &vetting->claimants, (struct claimant){.fixable = *fixable});
    return vetting;
}

static const char *read_file(struct vetting *vetting, const struct fixable *fixable, struct edited_file *file) {
    if (!is_inside_root(vetting->input.root, file->real_path))
        return arena_format(vetting->arena, "'%s' is outside the repository that was asked about", file->real_path);
    const struct unsaved_file *unsaved = request_unsaved_file(&fixable->job->request, file->path);
    if (unsaved) file->text = unsaved->text;
    int error = unsaved ? 0 : file_read(vetting->arena, file->real_path, LARGEST_SOURCE_FILE, &file->text);
    const char *cause = error ? strerror(error) : NULL;
    if (!cause && vetting->input.why_barred) cause = vetting->input.why_barred(vetting->input.context, file->real_path);
    return cause ? arena_format(vetting->arena, "'%s' cannot be edited: %s", path_name(file->path), cause) : NULL;
}

static const char *why_files_bar(struct vetting *vetting, const struct fixable *fixable,
                                 const struct offered_fix *fix) {
    array_each (edit, &fix->edits) {
        struct edited_file *file = map_get_string(&vetting->files_by_path, edit->real_path);
        if (!file) {
            file = arena_new(vetting->arena, struct edited_file);
            *file = (struct edited_file){edit->path, .real_path = edit->real_path};
            file->why_barred = read_file(vetting, fixable, file);
            map_put_string(vetting->arena, &vetting->files_by_path, edit->real_path, file);
            array_push(vetting->arena, &vetting->files, file);
        }
        if (file->why_barred) return file->why_barred;
        if (edit->splice.begin > edit->splice.end || edit->splice.end > file->text.length)
            return arena_format(vetting->arena, "'%s' has changed since it was analysed", path_name(file->path));
    }
    return NULL;
}

static const struct edited_file *file_of_edit(const struct vetting *vetting, const struct file_edit *edit) {
    return map_get_string(&vetting->files_by_path, edit->real_path);
}

/* Whether a comment that names the rule may be for a finding that only the link of a program gives. */
static bool link_may_find(const struct rule *rule) {
    return !rule || rule->kind == RULE_HAZARD || rule->is_link_verdict;
}

/* An `unused-ignore` finding is on the rule's name. */
static const struct rule *ignored_rule(const struct vetting *vetting, const struct fixable *fixable, struct text text) {
    uint32_t begin = (uint32_t)fixable->offset, end = identifier_end(text, begin);
    while (byte_at(text, end) == '-' && is_identifier_byte(byte_at(text, end + 1))) end = identifier_end(text, end + 1);
    return rule_named(arena_copy(vetting->arena, text.bytes + begin, end - begin));
}

static bool is_plain(const struct compilation *unit) { return unit->request.overrides.compiler == COMPILER_PLAIN_CPP; }

static const char *why_comment_stays(struct vetting *vetting, const struct fixable *fixable,
                                     const struct offered_fix *fix) {
    size_t unit_count = 0;
    array_each (item, &vetting->units) {
        const struct compilation *unit = *item;
        if (is_plain(unit) || !unit_is_affected_by(unit, fix)) continue;
        unit_count++;
        if (unit->request.overrides.architecture)
            return "the comment may be needed, since a setting hides the build's own architectures";
        if (unit->request.command.origin != COMMAND_OWN)
            return arena_format(vetting->arena, "the comment may be needed, since the real flags of '%s' are not known",
                                path_name(unit->request.unit_path));
    }
    bool is_linked = vetting->input.readers.source_count <= 1 || (vetting->input.has_linked_all && unit_count == 1);
    if (!is_linked && link_may_find(ignored_rule(vetting, fixable, file_of_edit(vetting, fix->edits.items)->text)))
        return "the comment may be for a finding that only a complete check of the whole database gives";
    return NULL;
}

static bool edits_only_gpu_sources(const struct offered_fix *fix) {
    array_each (edit, &fix->edits)
        if (!path_is_gpu_source(edit->real_path)) return false;
    return true;
}

/* Returns a reason to leave the fix that is plain without an analysis, or NULL. */
static const char *why_not_tried(struct vetting *vetting, const struct fixable *fixable,
                                 const struct offered_fix *fix) {
    struct arena *arena = vetting->arena;
    const struct readers *readers = &vetting->input.readers;
    if (fix->safety == FIX_UNSAFE) return arena_format(arena, "its fix is not safe: %s", fix->title);
    const struct reader *plain = plain_reader_broken_by(readers, fix);
    if (plain)
        return arena_format(arena,
                            "'%s' is plain C++, and would not build with the fix (%s): write specifiers through a "
                            "macro that is empty there",
                            path_name(plain->path), fix->title);
    if (readers->gap && (fix->safety == FIX_SAFE_ON_PROOF || !edits_only_gpu_sources(fix)))
        return arena_format(arena, "not all the files that the fix affects are known, since %s", readers->gap);
    size_t unit_count = 0;
    array_each (unit, &vetting->units) unit_count += unit_is_affected_by(*unit, fix);
    if (unit_count > MOST_UNITS_PER_FIX)
        return arena_format(arena, "the fix affects more than %d compilations", MOST_UNITS_PER_FIX);
    const char *cause = why_files_bar(vetting, fixable, fix);
    return cause || fix->safety != FIX_SAFE_ON_PROOF ? cause : why_comment_stays(vetting, fixable, fix);
}

static void add_splices(struct vetting *vetting, const struct offered_fix *fix) {
    array_each (edit, &fix->edits) {
        struct edited_file *file = map_get_string(&vetting->files_by_path, edit->real_path);
        splices_add(vetting->arena, &file->splices, edit->splice);
    }
}

/* Gives the files the splices of the accepted candidates, and of those on trial. */
static void set_splices(struct vetting *vetting) {
    array_each (file, &vetting->files) (*file)->splices.count = 0;
    array_each (candidate, &vetting->accepted) add_splices(vetting, (*candidate)->fix);
    array_each (candidate, &vetting->on_trial) add_splices(vetting, (*candidate)->fix);
}

/* Even two splices that only touch may each be wrong beside the other. */
static bool touches_another(const struct vetting *vetting, const struct offered_fix *fix) {
    array_each (edit, &fix->edits) {
        const splice_list *splices = &file_of_edit(vetting, edit)->splices;
        if (splices_touch(splices, edit->splice) && !splices_have(splices, edit->splice)) return true;
    }
    return false;
}

static uint64_t hash_of_edits(const struct offered_fix *fix) {
    uint64_t hash = fix->safety;
    array_each (edit, &fix->edits) {
        hash = hash_string(hash_string(hash, edit->real_path), edit->splice.replacement);
        hash = hash_number(hash_number(hash, edit->splice.begin), edit->splice.end);
    }
    return hash;
}

/* Only the first reason is kept, since it is about the preferred fix. */
static void leave(struct claimant *claimant, const char *cause) {
    if (!claimant->fixable->why_left) claimant->fixable->why_left = cause;
    claimant->next_fix++;
}

/* Returns the claimant's next fix that is worth a trial, or NULL. */
static const struct offered_fix *next_fix(struct vetting *vetting, struct claimant *claimant) {
    struct fixable *fixable = claimant->fixable;
    while (!fixable->made && claimant->next_fix < fixable->fixes.count) {
        const struct offered_fix *fix = &fixable->fixes.items[claimant->next_fix];
        const char *cause = why_not_tried(vetting, fixable, fix);
        /* A postponed fix is chosen the next time, if the fix that it touches has been dropped. */
        fixable->is_postponed = !cause && touches_another(vetting, fix);
        if (!cause) return fixable->is_postponed ? NULL : fix;
        leave(claimant, cause);
    }
    return NULL;
}

/* Comments are removed in a trial of their own, where any new finding counts against them. */
static void choose_candidates(struct vetting *vetting) {
    candidate_list comments = {0}, others = {0};
    struct map by_edits = {0};
    array_each (claimant, &vetting->claimants) {
        const struct offered_fix *fix = next_fix(vetting, claimant);
        if (!fix) continue;
        uint64_t hash = hash_of_edits(fix);
        struct candidate_fix **candidate =
            (struct candidate_fix **)map_slot(vetting->arena, &by_edits, &hash, sizeof hash);
        if (!*candidate) {
            *candidate = arena_new(vetting->arena, struct candidate_fix);
            (*candidate)->fix = fix;
            candidate_list *list = fix->safety == FIX_SAFE_ON_PROOF ? &comments : &others;
            array_push(vetting->arena, list, *candidate);
            add_splices(vetting, fix);
        }
        array_push(vetting->arena, &(*candidate)->claimants, claimant);
    }
    if (comments.count) array_push(vetting->arena, &vetting->groups, comments);
    if (others.count) array_push(vetting->arena, &vetting->groups, others);
}

static void drop(struct candidate_fix *candidate, const char *cause) {
    array_each (claimant, &candidate->claimants) leave(*claimant, cause);
}

static bool has_finding_still(const struct vetting *vetting, const struct fixable *fixable) {
    array_each (unit, &vetting->affected)
        if ((*unit)->origin == fixable->job) return has_finding(*unit, fixable);
    return true;
}

/* Returns whether the file already has each name that the fix writes, so that all its readers know the names. */
static bool writes_only_familiar_names(const struct vetting *vetting, const struct offered_fix *fix) {
    array_each (edit, &fix->edits) {
        struct text old = file_of_edit(vetting, edit)->text;
        struct text new = as_text(edit->splice.replacement);
        for (uint32_t at = skip_blanks(new, 0); at < new.length; at = next_token(new, at)) {
            const char *name = copy_identifier(vetting->arena, new, at);
            uint32_t end = (uint32_t)edit->splice.begin;
            if (*name && find_word(old, 0, end, name) == end) return false;
        }
    }
    return true;
}

/* Returns why a trial that showed no harm still does not prove the candidate safe, or NULL if it does. */
static const char *why_unproven(const struct vetting *vetting, const struct candidate_fix *candidate) {
    const struct offered_fix *fix = candidate->fix;
    bool removes_comment = fix->safety == FIX_SAFE_ON_PROOF;
    array_each (item, &vetting->affected) {
        const struct compilation *unit = *item;
        if (!unit_is_affected_by(unit, fix)) continue;
        const char *name = path_name(unit->request.unit_path);
        if (removes_comment && !is_plain(unit) && (!is_fully_analysed(unit) || errors_may_hide_findings(unit)))
            return arena_format(vetting->arena, "the comment may be needed, since '%s' is not fully analysed", name);
        if (fix->safety == FIX_SAFE && is_plain(unit) && !is_fully_analysed(unit) &&
            !writes_only_familiar_names(vetting, fix))
            return arena_format(vetting->arena,
                                "'%s' is plain C++, and cannot be analysed to see if it builds with "
                                "the fix (%s)",
                                name, fix->title);
    }
    array_each (claimant, &candidate->claimants)
        if (!has_finding_still(vetting, (*claimant)->fixable)) return NULL;
    return arena_format(vetting->arena, "the finding would stay after its fix (%s)", fix->title);
}

/* If any candidate is dropped, the others must be tried again without it. */
static void settle_harmless_trial(struct vetting *vetting) {
    candidate_list proven = {0};
    array_each (candidate, &vetting->on_trial) {
        const char *cause = why_unproven(vetting, *candidate);
        if (cause)
            drop(*candidate, cause);
        else
            array_push(vetting->arena, &proven, *candidate);
    }
    if (proven.count < vetting->on_trial.count) {
        if (proven.count) array_push(vetting->arena, &vetting->groups, proven);
        return;
    }
    array_each (candidate, &proven) {
        array_push(vetting->arena, &vetting->accepted, *candidate);
        array_each (item, &(*candidate)->claimants) {
            struct fixable *fixable = (*item)->fixable;
            if (has_finding_still(vetting, fixable)) {
                leave(*item, "the finding would stay after its fix");
            } else {
                fixable->made = &fixable->fixes.items[(*item)->next_fix];
                fixable->why_left = NULL;
            }
        }
    }
}

/* The candidates that cannot have harmed the unit are tried again together, and the suspects in halves. */
static void look_for_culprit(struct vetting *vetting, const struct compilation *harmed, const char *harm) {
    candidate_list suspects = {0}, others = {0};
    array_each (candidate, &vetting->on_trial) {
        candidate_list *list = unit_is_affected_by(harmed, (*candidate)->fix) ? &suspects : &others;
        array_push(vetting->arena, list, *candidate);
    }
    if (others.count) array_push(vetting->arena, &vetting->groups, others);
    if (suspects.count == 1) {
        const struct offered_fix *fix = suspects.items[0]->fix;
        drop(suspects.items[0], arena_format(vetting->arena, "its fix (%s) is dropped, since %s", fix->title, harm));
        return;
    }
    size_t half = suspects.count / 2, rest = suspects.count - half;
    array_push(vetting->arena, &vetting->groups, (candidate_list){suspects.items + half, rest, rest});
    array_push(vetting->arena, &vetting->groups, (candidate_list){suspects.items, half, half});
}

/* Asks for what the trial still needs, or else judges it. The units that have the findings come first, since they are
 * the likeliest to show harm, and that spares the analysis of all the other includers. */
static void continue_trial(struct vetting *vetting, needed_analyses *needed) {
    bool removes_comments = vetting->on_trial.items[0]->fix->safety == FIX_SAFE_ON_PROOF;
    for (int has_origin = 1; has_origin >= 0; has_origin--) {
        array_each (unit, &vetting->affected)
            if (((*unit)->origin != NULL) == has_origin)
                ask_about_unit(&vetting->step_arena, *unit, &vetting->files, needed);
        if (needed->count) return;
        array_each (unit, &vetting->affected) {
            if (((*unit)->origin != NULL) != has_origin) continue;
            const char *harm = harm_to(vetting->arena, *unit, removes_comments);
            if (!harm) continue;
            look_for_culprit(vetting, *unit, harm);
            return;
        }
    }
    settle_harmless_trial(vetting);
}

static void begin_trial(struct vetting *vetting) {
    vetting->on_trial = vetting->groups.items[--vetting->groups.count];
    set_splices(vetting);
    array_each (unit, &vetting->units) {
        bool is_affected = false;
        array_each (candidate, &vetting->on_trial) is_affected |= unit_is_affected_by(*unit, (*candidate)->fix);
        if (is_affected) array_push(vetting->arena, &vetting->affected, *unit);
    }
}

static void end_trial(struct vetting *vetting) {
    array_each (unit, &vetting->affected) outcome_release(&(*unit)->after);
    vetting->affected.count = 0;
    vetting->on_trial = (candidate_list){0};
    set_splices(vetting);
}

needed_analyses vetting_next(struct vetting *vetting) {
    arena_release(&vetting->step_arena);
    for (needed_analyses needed = {0};; begin_trial(vetting)) {
        if (vetting->on_trial.count) continue_trial(vetting, &needed);
        if (needed.count) return needed;
        end_trial(vetting);
        if (!vetting->groups.count) choose_candidates(vetting);
        if (!vetting->groups.count) return needed;
    }
}

edited_files vetting_result(const struct vetting *vetting) {
    edited_files files = {0};
    array_each (file, &vetting->files)
        if ((*file)->splices.count) array_push(vetting->arena, &files, *file);
    return files;
}

void vetting_release(struct vetting *vetting) {
    array_each (unit, &vetting->units) {
        outcome_release(&(*unit)->before);
        outcome_release(&(*unit)->after);
    }
    arena_release(&vetting->step_arena);
}
