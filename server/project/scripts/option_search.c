/* Chooses the options under which a file is built. Leads are only ranked by their words: whether one helps is seen by
 * interpreting the scripts with it. */
#include "server/project/scripts/model.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "server/project/scripts/lead_ranking.h"
#include "support/disk.h"
#include "support/path.h"

struct candidate {
    const struct configuration *from;
    const struct lead *lead;
    unsigned rank, progress;
};

struct search {
    struct build_model *model;
    struct arena *arena;
    struct wanted_file wanted;
    ARRAY(struct candidate) candidates;
    struct map offered, tried;
    size_t configurations, steps;
};

static bool is_reached(const struct search *search, const struct configuration *configuration) {
    return search->wanted.path ? is_built_for_gpu(map_get_string(&configuration->by_path, search->wanted.path))
                               : configuration->gpu_source_count > 0;
}

/* A C++ source that is plain C++ even when the GPU is switched on is that by design. */
static bool is_left_to_host(const struct search *search, const struct configuration *configuration) {
    return search->wanted.path && path_is_host_source(search->wanted.path) && configuration->gpu_source_count &&
           map_get_string(&configuration->by_path, search->wanted.path);
}

static size_t deepest_entered_folder(const struct search *search, const struct configuration *configuration) {
    size_t longest = strlen(search->model->folder);
    array_each (folder, &configuration->folders)
        if (search->wanted.path && strlen(*folder) > longest && path_is_inside(search->wanted.path, *folder))
            longest = strlen(*folder);
    return longest;
}

static unsigned progress_of(const struct search *search, const struct configuration *configuration) {
    bool is_listed = search->wanted.path && map_get_string(&configuration->by_path, search->wanted.path);
    return (unsigned)deepest_entered_folder(search, configuration) + is_listed +
           (configuration->gpu_source_count ? 2 : configuration->enables_gpu);
}

/* Only a GPU source is sure to be meant for some build, and so is worth trying every option for. */
static unsigned least_useful_rank(const struct search *search, const struct configuration *from) {
    if (search->wanted.path && path_is_gpu_source(search->wanted.path)) return IS_OPTION;
    return from->gpu_source_count ? SHARES_WORD_WITH_PATH : NAMES_OTHER_GPU;
}

/* With `only_new`, it leaves out the leads that an earlier configuration has offered with the same rank. */
static void add_candidates(struct search *search, const struct configuration *from, bool only_new) {
    unsigned progress = progress_of(search, from), least_rank = least_useful_rank(search, from);
    size_t entered = 0, deepest = deepest_entered_folder(search, from);
    for (size_t at = strlen(search->model->folder); search->wanted.path && at < deepest; at++)
        entered += search->wanted.path[at] == '/';
    array_each (lead, &from->leads) {
        unsigned rank = rank_lead(&search->wanted, *lead, entered);
        uint64_t key = choices_hash(&(*lead)->choices) + rank;
        if (rank >= least_rank && (map_first_sight(search->arena, &search->offered, &key, sizeof key) || !only_new))
            array_push(search->arena, &search->candidates, (struct candidate){from, *lead, rank, progress});
    }
}

/* Of two leads alike, the one from further on wins, and then the one that the scripts offered first. */
static bool take_best_candidate(struct search *search, struct candidate *taken) {
    struct candidate *best = NULL;
    array_each (other, &search->candidates)
        if (other->lead &&
            (!best || other->rank > best->rank || (other->rank == best->rank && other->progress > best->progress)))
            best = other;
    if (!best) return false;
    *taken = *best;
    best->lead = NULL;
    return true;
}

static bool has_budget(const struct search *search) {
    return search->configurations < SEARCH_CONFIGURATIONS_LIMIT && search->steps < SEARCH_STEPS_LIMIT;
}

static const struct configuration *try_choices(struct search *search, const choice_list *choices) {
    const struct configuration *configuration = model_configuration(search->model, choices);
    search->configurations++;
    if (configuration) search->steps += configuration->steps;
    return configuration;
}

/* Returns NULL if this search has seen the result before. */
static const struct configuration *follow(struct search *search, const struct configuration *from,
                                          const struct lead *lead) {
    choice_list choices = {0};
    array_each (choice, &from->choices) array_push(search->arena, &choices, *choice);
    array_each (choice, &lead->choices) {
        array_retain(earlier, &choices, !equals(earlier->name, choice->name));
        array_push(search->arena, &choices, *choice);
    }
    uint64_t hash = choices_hash(&choices);
    return map_first_sight(search->arena, &search->tried, &hash, sizeof hash) ? try_choices(search, &choices) : NULL;
}

static const struct configuration *reach(struct search *search, const struct configuration *defaults) {
    /* Most files need the same switch for the GPU, and a branch for another GPU may be the only one to name them. */
    const struct configuration *nearest = defaults;
    if (search->wanted.path && search->wanted.likeliest_language == LANGUAGE_CUDA) {
        const struct configuration *usual = model_configuration_for(search->model, search->model->folder);
        if (is_reached(search, usual) || is_left_to_host(search, usual)) return usual;
        if (usual->gpu_source_count) nearest = usual;
    }
    add_candidates(search, nearest, false);
    if (nearest != defaults && path_is_gpu_source(search->wanted.path)) add_candidates(search, defaults, false);
    for (struct candidate candidate; has_budget(search) && take_best_candidate(search, &candidate);) {
        const struct configuration *next = follow(search, candidate.from, candidate.lead);
        if (!next) continue;
        if (is_reached(search, next) || is_left_to_host(search, next)) return next;
        unsigned progress = progress_of(search, next);
        if (progress > progress_of(search, nearest)) nearest = next;
        /* A branch that brings nothing by itself may have the file under a further condition. */
        if (progress >= candidate.progress) add_candidates(search, next, progress == candidate.progress);
    }
    return nearest;
}

static bool loses_nothing(const struct search *search, const struct configuration *from,
                          const struct configuration *next) {
    return next && progress_of(search, next) >= progress_of(search, from) &&
           is_reached(search, next) >= is_reached(search, from);
}

/* The way to a file may pass through choices that turn out to have no part in building it. */
static const struct configuration *drop_needless_choices(struct search *search, const struct configuration *found) {
    for (size_t index = found->choices.count; index-- > 0 && found->choices.count > 1 && has_budget(search);) {
        choice_list fewer = found->choices;
        array_unshare(search->arena, &fewer);
        array_retain(choice, &fewer, choice != fewer.items + index);
        const struct configuration *next = try_choices(search, &fewer);
        if (loses_nothing(search, found, next) && next->errors <= found->errors) found = next;
    }
    return found;
}

/* One choice may call for another, such as that of a GPU's architecture. An error that the defaults have too is left
 * alone, since it is about what this machine lacks. */
static const struct configuration *avert_errors(struct search *search, const struct configuration *refused,
                                                const struct configuration *defaults) {
    array_each (lead, &refused->leads) {
        if (!(*lead)->averts_error || refused->errors <= defaults->errors || !has_budget(search)) continue;
        const struct configuration *next = follow(search, refused, *lead);
        if (loses_nothing(search, refused, next) && next->errors < refused->errors)
            return avert_errors(search, next, defaults);
    }
    return refused;
}

/* A file may be built under any options, and yet have its GPU code only under one of them. */
static const struct configuration *switch_gpu_code_on(struct search *search, const struct configuration *built) {
    const struct built_source *source = map_get_string(&built->by_path, search->wanted.path);
    const char *text = disk_read_start(search->arena, search->wanted.path, SCRIPT_SIZE_LIMIT);
    if (!text) return built;
    enum gpu_language language = source->compiler == COMPILER_HIP ? LANGUAGE_HIP : LANGUAGE_CUDA;
    array_each (lead, &built->leads) {
        if (!is_gpu_switch(*lead, language) || !contains(text, (*lead)->choices.items->name)) continue;
        const struct configuration *next = follow(search, built, *lead);
        if (loses_nothing(search, built, next)) return next;
    }
    return built;
}

const struct configuration *model_configuration_for(struct build_model *model, const char *path) {
    void **answer = map_slot(&model->arena, &model->answers, path, strlen(path));
    if (*answer) return *answer;
    struct arena scratch = {0};
    const struct configuration *defaults = model_configuration(model, &(choice_list){0}), *chosen = defaults;
    struct search search = {
        model, &scratch,
        .wanted = describe_wanted_file(&scratch, model->folder, equals(path, model->folder) ? NULL : path, defaults)};
    /* Scripts that pass a limit would do so again with each option, as when they only call those of many subfolders. */
    if (defaults->limit) search.steps = SEARCH_STEPS_LIMIT;
    if (!is_reached(&search, defaults))
        chosen = drop_needless_choices(&search, reach(&search, defaults));
    else if (search.wanted.path)
        chosen = switch_gpu_code_on(&search, defaults);
    chosen = avert_errors(&search, chosen, defaults);
    /* A C++ source that the scripts refuse to build along with GPU code is probably for another back end. */
    if (search.wanted.path && path_is_host_source(path) && chosen->errors > defaults->errors) {
        const struct configuration *usual = model_configuration_for(model, model->folder);
        if (chosen->errors > usual->errors) chosen = usual;
    }
    *answer = (void *)chosen;
    arena_release(&scratch);
    return *answer;
}
