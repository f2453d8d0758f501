#include "analysis/diagnostics/findings/arbiter.h"

#include "analysis/diagnostics/findings/grounds.h"
#include "analysis/diagnostics/fixes/chain.h"
#include "analysis/diagnostics/wording/wording.h"

/* Only so many findings get fixes, since some fixes cost a walk over the program. */
enum { MOST_FINDINGS_WITH_FIXES = 200, ANY_FAMILY = -1 };
enum { MOST_OBSTACLE_NOTES = 50 };

static struct candidate **slot_of(struct arena *arena, struct map *map, const struct candidate *candidate,
                                  int64_t family) {
    /* An ignore comment may silence one of a library's faults and leave another. No system header has one. */
    struct place place = candidate->place,
                 origin = is_non_system(candidate->origin) ? candidate->origin : (struct place){0};
    const uint64_t key[] = {
        (uintptr_t)candidate->rule, place.file, place.begin, origin.file, origin.begin, (uint64_t)family};
    return (struct candidate **)map_slot(arena, map, key, sizeof key);
}

struct candidate *arbiter_add(struct arbiter *arbiter, struct candidate candidate) {
    struct arena *arena = arbiter->model->arena;
    /* A template's instantiations can put thousands at one place. */
    struct candidate **latest = slot_of(arena, &arbiter->latest, &candidate, candidate.family);
    if (*latest && !(*latest)->yields.count && (*latest)->is_reached_by_kernel >= candidate.is_reached_by_kernel) {
        (*latest)->targets |= candidate.targets;
        return NULL;
    }
    *latest = (struct candidate *)arena_copy(arena, &candidate, sizeof candidate);
    array_push(arena, &arbiter->candidates, *latest);
    return *latest;
}

void arbiter_claim(struct arbiter *arbiter, struct fault fault) {
    const uint64_t key[] = {fault.kind, fault.one, fault.other};
    map_first_sight(arbiter->model->arena, &arbiter->claims, key, sizeof key);
}

static bool gives_way(const struct arbiter *arbiter, const struct candidate *candidate) {
    array_each (fault, &candidate->yields) {
        const uint64_t key[] = {fault->kind, fault->one, fault->other};
        if (map_get(&arbiter->claims, key, sizeof key)) return true;
    }
    return false;
}

/* Returns whether one of the fixes is a port. */
static bool add_fixes(const struct model *model, struct report *report, const struct candidate *candidate,
                      struct finding *finding) {
    patch_list patches = {0};
    array_each (offer, &candidate->offers) make_patches(model, *offer, &patches);
    bool has_port = false;
    array_each (patch, &patches) {
        has_port |= patch->is_port;
        struct fix fix = {arena_string(&report->arena, patch->title), .safety = safety_of(patch)};
        array_each (replacement, &patch->replacements)
            array_push(&report->arena, &fix.edits,
                       (struct edit){span_of(model, report, replacement->place),
                                     arena_string(&report->arena, replacement->text)});
        array_push(&report->arena, &finding->fixes, fix);
    }
    return has_port;
}

static void add_obstacles(const struct model *model, struct report *report, const struct chain *chain,
                          struct finding *finding) {
    for (size_t index = 0; index < chain->obstacles.count && index <= MOST_OBSTACLE_NOTES; index++) {
        const struct obstacle *obstacle = &chain->obstacles.items[index];
        size_t left = chain->obstacles.count - index;
        const char *message =
            index == MOST_OBSTACLE_NOTES && left > 1
                ? arena_format(&report->arena, "%zu more obstacles start here: 'xspaced port' lists them all", left)
                : arena_format(&report->arena, "%s: %s", obstacle->problem, obstacle->remedy);
        array_push(&report->arena, &finding->notes,
                   (struct note){span_of(model, report, obstacle->place), message, OFF_THE_PATH});
    }
}

static void add_port_site(const struct model *model, struct report *report, const struct chain *chain,
                          const struct finding *finding, bool has_port) {
    const struct node *callee = chain->members.count ? chain->members.items[0] : NULL;
    if (!callee || callee->lambda || !finding->lead.end) return;
    bool has_fix = has_port || (clear_chain(model, callee, SPACE_DEVICE) && !leaves_unit(model, chain));
    array_push(&report->arena, &report->port_sites,
               (struct port_site){finding->lead, span_of(model, report, callee->function->place),
                                  arena_string(&report->arena, quoted(model, callee)), true, has_fix});
}

static void add_finding(const struct model *model, struct report *report, struct grounds_cache *cache,
                        const struct candidate *candidate) {
    struct finding finding = {candidate->rule, candidate->severity, .targets = candidate->targets,
                              .message = arena_string(&report->arena, candidate->message)};
    finding.advice_at = candidate->advice_at;
    finding.is_reached_by_kernel = candidate->is_reached_by_kernel;
    if (model->request->detail == DETAIL_FINDINGS)
        finding.grounds = grounds_of(&report->arena, model, cache, candidate);
    finding.span = span_of(model, report, candidate->place);
    finding.lead = span_of(model, report, candidate->lead);
    finding.origin = span_of(model, report, candidate->origin);
    array_each (note, &candidate->notes)
        array_push(&report->arena, &finding.notes,
                   (struct note){span_of(model, report, note->place), arena_string(&report->arena, note->message),
                                 note->position});
    if (candidate->chain) add_obstacles(model, report, candidate->chain, &finding);
    string_list_add_copies(&report->arena, &finding.missing_flags, &candidate->missing_flags);
    bool is_editor_detail =
        model->request->detail == DETAIL_EDITOR && report->findings.count < MOST_FINDINGS_WITH_FIXES;
    bool has_port = (model->request->wants_fixes || is_editor_detail) && add_fixes(model, report, candidate, &finding);
    if (is_editor_detail && candidate->chain) add_port_site(model, report, candidate->chain, &finding, has_port);
    array_push(&report->arena, &report->findings, finding);
}

candidate_list arbiter_survivors(struct arbiter *arbiter) {
    struct arena *arena = arbiter->model->arena;
    candidate_list kept = {0};
    struct map firsts = {0};
    for (size_t family = 0, left = arbiter->candidates.count; left > 0; family++)
        array_each (candidate, &arbiter->candidates) {
            if ((*candidate)->family != family) continue;
            left--;
            if (gives_way(arbiter, *candidate)) continue;
            struct candidate **first = slot_of(arena, &firsts, *candidate, ANY_FAMILY);
            if (!*first) array_push(arena, &kept, *first = *candidate);
            unsigned targets = (*first)->targets | (*candidate)->targets;
            if ((*candidate)->is_reached_by_kernel > (*first)->is_reached_by_kernel) **first = **candidate;
            (*first)->targets = targets;
        }
    return kept;
}

void arbiter_decide(struct arbiter *arbiter, struct report *report) {
    candidate_list kept = arbiter_survivors(arbiter);
    struct grounds_cache cache = {0};
    array_each (candidate, &kept) add_finding(arbiter->model, report, &cache, *candidate);
}
