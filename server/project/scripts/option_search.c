/* Chooses the options under which a file is built. Leads are only ranked by their words: whether one helps is seen by
 * interpreting the scripts with it. */
#include "server/project/scripts/model.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/path.h"

#include <ctype.h>
#include <fnmatch.h>

static const char cuda_words[] = "cuda nvcc nvidia", hip_words[] = "hip rocm amd";

/* A lead's rank is the sum of those that apply. */
enum {
    IS_OPTION = 1,
    NAMES_OTHER_GPU = 2,
    NAMES_LIKELIEST_GPU = 4,
    SHARES_WORD_WITH_PATH = 6,
    MENTIONS_FOLDER = 12,
    MENTIONS_FILE = 24,
};

struct candidate {
    const struct configuration *from;
    const struct lead *lead;
    unsigned rank, progress;
};

struct search {
    struct build_model *model;
    struct arena *arena;
    const char *path;                      /* NULL if any GPU source will do */
    string_list components;                /* of the path, below the model's folder */
    string_list words;                     /* in those components */
    const char *project_word;              /* that the names of its options start with, as those of its files may too */
    const char *likeliest_gpu, *other_gpu; /* lists of the words for each */
    ARRAY(struct candidate) candidates;
    struct map offered, tried;
    size_t configurations, steps;
};

/* Appends the runs of letters in lower case, each without the `s` of a plural. */
static void add_words(struct arena *arena, const char *text, string_list *words) {
    while (*text) {
        size_t length = 0;
        while (isalpha((unsigned char)text[length])) length++;
        char *word = arena_copy(arena, text, length);
        for (char *letter = word; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
        if (length > 3 && word[length - 1] == 's') word[length - 1] = '\0';
        if (length > 1) array_push(arena, words, word);
        text += length ? length : 1;
    }
}

static bool is_reached(const struct search *search, const struct configuration *configuration) {
    return search->path ? is_built_for_gpu(map_get_string(&configuration->by_path, search->path))
                        : configuration->gpu_source_count > 0;
}

/* A C++ source that is plain C++ even when the GPU is switched on is that by design. */
static bool is_left_to_host(const struct search *search, const struct configuration *configuration) {
    return search->path && path_is_host_source(search->path) && configuration->gpu_source_count &&
           map_get_string(&configuration->by_path, search->path);
}

static size_t deepest_entered_folder(const struct search *search, const struct configuration *configuration) {
    size_t longest = strlen(search->model->folder);
    array_each (folder, &configuration->folders)
        if (search->path && strlen(*folder) > longest && path_is_inside(search->path, *folder))
            longest = strlen(*folder);
    return longest;
}

static unsigned progress_of(const struct search *search, const struct configuration *configuration) {
    bool is_listed = search->path && map_get_string(&configuration->by_path, search->path);
    return (unsigned)deepest_entered_folder(search, configuration) + is_listed +
           (configuration->gpu_source_count ? 2 : configuration->enables_gpu);
}

static unsigned rank_of_names(const struct search *search, const struct lead *lead) {
    struct arena scratch = {0};
    string_list words = {0};
    unsigned rank = IS_OPTION;
    array_each (choice, &lead->choices) {
        if (choice->is_assumption) rank = 0;
        if (!choice->is_assumption) add_words(&scratch, choice->name, &words);
        add_words(&scratch, choice->value, &words);
    }
    bool switches_off = false, shares_word = false;
    unsigned gpu_rank = 0;
    array_each (word, &words) {
        switches_off ^= word_is_among(*word, "off no disable without");
        shares_word |= string_list_has(&search->words, *word) && !equals(*word, search->project_word);
        if (word_is_among(*word, search->likeliest_gpu) && !gpu_rank) gpu_rank = NAMES_LIKELIEST_GPU;
        if (word_is_among(*word, search->other_gpu)) gpu_rank = NAMES_OTHER_GPU;
    }
    if (!gpu_rank && string_list_has(&words, "gpu")) gpu_rank = NAMES_OTHER_GPU;
    arena_release(&scratch);
    return switches_off ? rank : rank + gpu_rank + (shares_word * SHARES_WORD_WITH_PATH);
}

/* A Makefile often names only the object file. */
static bool names_file(const char *mention, const char *name) {
    size_t stem = (size_t)(path_extension(name) - name);
    return equals(mention, name) || (starts_with(path_extension(mention), ".o") && !strncmp(mention, name, stem + 1));
}

/* Only a folder that has not been entered is worth a mention. `entered` counts the components that have been. */
static unsigned rank_of_mentions(const struct search *search, const struct lead *lead, size_t entered) {
    unsigned rank = 0;
    array_each (mention, &lead->mentions) {
        const char *name = path_name(*mention);
        if (!search->path && path_is_gpu_source(name)) return MENTIONS_FILE;
        if (search->path && names_file(name, path_name(search->path))) return MENTIONS_FILE;
        if (search->path && strchr(name, '*') && !fnmatch(*mention, search->path, 0)) rank = MENTIONS_FOLDER;
        for (size_t index = entered; index < search->components.count; index++)
            if (equals(name, search->components.items[index])) rank = MENTIONS_FOLDER;
    }
    return rank;
}

/* Only a GPU source is sure to be meant for some build, and so is worth trying every option for. */
static unsigned least_useful_rank(const struct search *search, const struct configuration *from) {
    if (search->path && path_is_gpu_source(search->path)) return IS_OPTION;
    return from->gpu_source_count ? SHARES_WORD_WITH_PATH : NAMES_OTHER_GPU;
}

/* With `only_new`, it leaves out the leads that an earlier configuration has offered with the same rank. */
static void add_candidates(struct search *search, const struct configuration *from, bool only_new) {
    unsigned progress = progress_of(search, from), least_rank = least_useful_rank(search, from);
    size_t entered = 0, deepest = deepest_entered_folder(search, from);
    for (size_t at = strlen(search->model->folder); at < deepest; at++) entered += search->path[at] == '/';
    array_each (lead, &from->leads) {
        unsigned rank = rank_of_names(search, *lead) + rank_of_mentions(search, *lead, entered);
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

/* Returns the word that starts the names of a third of the options, or else an empty one. */
static const char *commonest_prefix(const struct search *search, const struct configuration *defaults) {
    enum { LEAST_COUNT = 4 };
    struct map counts = {0};
    array_each (lead, &defaults->leads) {
        string_list words = {0};
        if (!(*lead)->choices.items->is_assumption) add_words(search->arena, (*lead)->choices.items->name, &words);
        if (!words.count) continue;
        size_t **count = (size_t **)map_slot(search->arena, &counts, words.items[0], strlen(words.items[0]));
        if (!*count) *count = arena_new(search->arena, size_t);
        if (++**count > LEAST_COUNT + (defaults->leads.count / 3)) return words.items[0];
    }
    return "";
}

static const struct configuration *reach(struct search *search, const struct configuration *defaults) {
    /* Most files need the same switch for the GPU, and a branch for another GPU may be the only one to name them. */
    const struct configuration *nearest = defaults;
    if (search->path && search->likeliest_gpu == cuda_words) {
        const struct configuration *usual = model_configuration_for(search->model, search->model->folder);
        if (is_reached(search, usual) || is_left_to_host(search, usual)) return usual;
        if (usual->gpu_source_count) nearest = usual;
    }
    search->project_word = commonest_prefix(search, defaults);
    add_candidates(search, nearest, false);
    if (nearest != defaults && path_is_gpu_source(search->path)) add_candidates(search, defaults, false);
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

/* Returns whether the lead sets one option, such as USE_CUDA, whose name the text has too. */
static bool is_gpu_switch_in(const struct search *search, const struct lead *lead, const char *text) {
    const struct choice *choice = lead->choices.items;
    string_list words = {0};
    add_words(search->arena, choice->name, &words);
    return lead->choices.count == 1 && word_is_among(choice->value, "ON 1") && words.count > 1 &&
           (equals(*array_last(&words), "gpu") || word_is_among(*array_last(&words), search->likeliest_gpu)) &&
           contains(text, choice->name);
}

/* A file may be built under any options, and yet have its GPU code only under one of them. */
static const struct configuration *switch_gpu_code_on(struct search *search, const struct configuration *built) {
    const struct built_source *source = map_get_string(&built->by_path, search->path);
    const char *text = disk_read_start(search->arena, search->path, SCRIPT_SIZE_LIMIT);
    if (!text) return built;
    search->likeliest_gpu = source->compiler == COMPILER_HIP ? hip_words : cuda_words;
    array_each (lead, &built->leads) {
        if (!is_gpu_switch_in(search, *lead, text)) continue;
        const struct configuration *next = follow(search, built, *lead);
        if (loses_nothing(search, built, next)) return next;
    }
    return built;
}

static void describe_path(struct search *search) {
    const char *rest = path_relative(search->arena, search->model->folder, search->path);
    add_words(search->arena, rest, &search->words);
    for (size_t length; *(rest += strspn(rest, "/")); rest += length)
        array_push(search->arena, &search->components, arena_copy(search->arena, rest, length = strcspn(rest, "/")));
    if (string_list_has(&search->words, "hip") || string_list_has(&search->words, "rocm")) {
        search->likeliest_gpu = hip_words;
        search->other_gpu = cuda_words;
    }
}

const struct configuration *model_configuration_for(struct build_model *model, const char *path) {
    void **answer = map_slot(&model->arena, &model->answers, path, strlen(path));
    if (*answer) return *answer;
    struct arena scratch = {0};
    struct search search = {model, &scratch, equals(path, model->folder) ? NULL : path, .likeliest_gpu = cuda_words,
                            hip_words};
    if (search.path) describe_path(&search);
    const struct configuration *defaults = model_configuration(model, &(choice_list){0}), *chosen = defaults;
    /* Scripts that pass a limit would do so again with each option, as when they only call those of many subfolders. */
    if (defaults->limit) search.steps = SEARCH_STEPS_LIMIT;
    if (!is_reached(&search, defaults))
        chosen = drop_needless_choices(&search, reach(&search, defaults));
    else if (search.path)
        chosen = switch_gpu_code_on(&search, defaults);
    chosen = avert_errors(&search, chosen, defaults);
    /* A C++ source that the scripts refuse to build along with GPU code is probably for another back end. */
    if (search.path && path_is_host_source(path) && chosen->errors > defaults->errors) {
        const struct configuration *usual = model_configuration_for(model, model->folder);
        if (chosen->errors > usual->errors) chosen = usual;
    }
    *answer = (void *)chosen;
    arena_release(&scratch);
    return *answer;
}
