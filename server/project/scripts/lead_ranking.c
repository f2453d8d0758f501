#include "server/project/scripts/lead_ranking.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

#include <ctype.h>
#include <fnmatch.h>

static const char *const words_for_gpu[] = {[LANGUAGE_CUDA] = "cuda nvcc nvidia", [LANGUAGE_HIP] = "hip rocm amd"};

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

/* Returns the word that starts the names of a third of the options, or else an empty one. */
static const char *commonest_prefix(struct arena *arena, const struct configuration *defaults) {
    enum { LEAST_COUNT = 4 };
    struct map counts = {0};
    array_each (lead, &defaults->leads) {
        string_list words = {0};
        if (!(*lead)->choices.items->is_assumption) add_words(arena, (*lead)->choices.items->name, &words);
        if (!words.count) continue;
        size_t **count = (size_t **)map_slot(arena, &counts, words.items[0], strlen(words.items[0]));
        if (!*count) *count = arena_new(arena, size_t);
        if (++**count > LEAST_COUNT + (defaults->leads.count / 3)) return words.items[0];
    }
    return "";
}

struct wanted_file describe_wanted_file(struct arena *arena, const char *folder, const char *path,
                                        const struct configuration *defaults) {
    struct wanted_file wanted = {path, .project_word = commonest_prefix(arena, defaults)};
    const char *rest = path ? path_relative(arena, folder, path) : "";
    add_words(arena, rest, &wanted.words);
    for (size_t length; *(rest += strspn(rest, "/")); rest += length)
        array_push(arena, &wanted.components, arena_copy(arena, rest, length = strcspn(rest, "/")));
    if (string_list_has(&wanted.words, "hip") || string_list_has(&wanted.words, "rocm"))
        wanted.likeliest_language = LANGUAGE_HIP;
    return wanted;
}

static unsigned rank_of_names(const struct wanted_file *wanted, const struct lead *lead) {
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
        shares_word |= string_list_has(&wanted->words, *word) && !equals(*word, wanted->project_word);
        if (word_is_among(*word, words_for_gpu[wanted->likeliest_language]) && !gpu_rank)
            gpu_rank = NAMES_LIKELIEST_GPU;
        if (word_is_among(*word, words_for_gpu[!wanted->likeliest_language])) gpu_rank = NAMES_OTHER_GPU;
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

/* Only a folder that has not been entered is worth a mention. */
static unsigned rank_of_mentions(const struct wanted_file *wanted, const struct lead *lead, size_t entered) {
    unsigned rank = 0;
    array_each (mention, &lead->mentions) {
        const char *name = path_name(*mention);
        if (!wanted->path && path_is_gpu_source(name)) return MENTIONS_FILE;
        if (wanted->path && names_file(name, path_name(wanted->path))) return MENTIONS_FILE;
        if (wanted->path && strchr(name, '*') && !fnmatch(*mention, wanted->path, 0)) rank = MENTIONS_FOLDER;
        for (size_t index = entered; index < wanted->components.count; index++)
            if (equals(name, wanted->components.items[index])) rank = MENTIONS_FOLDER;
    }
    return rank;
}

unsigned rank_lead(const struct wanted_file *wanted, const struct lead *lead, size_t entered) {
    return rank_of_names(wanted, lead) + rank_of_mentions(wanted, lead, entered);
}

bool is_gpu_switch(const struct lead *lead, enum gpu_language language) {
    const struct choice *choice = lead->choices.items;
    if (lead->choices.count != 1 || !word_is_among(choice->value, "ON 1")) return false;
    struct arena scratch = {0};
    string_list words = {0};
    add_words(&scratch, choice->name, &words);
    const char *last = words.count > 1 ? *array_last(&words) : "";
    bool is_switch = equals(last, "gpu") || word_is_among(last, words_for_gpu[language]);
    arena_release(&scratch);
    return is_switch;
}
