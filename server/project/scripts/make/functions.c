/* Make's built-in functions. A word that is not known passes through those that could keep it. */
#include "server/project/scripts/make/shell.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/path.h"

#include <limits.h>

struct call {
    struct make *make;
    struct buffer *out;
    const char *name;
    const char *const *arguments; /* at least as many as the function needs */
    size_t count;
    bool has_word; /* the result has one, so that the next needs a space before it */
};

string_list make_words(struct make *make, const char *text) {
    string_list words = {0};
    if (!script_spend_bytes(make->run, strlen(text))) return words;
    char *rest = arena_string(make->arena, text);
    for (char *word; (word = strtok_r(rest, MAKE_BLANKS, &rest)) && script_spend_bytes(make->run, 16);)
        array_push(make->arena, &words, word);
    return words;
}

const char *make_joined(struct make *make, const string_list *words, size_t first) {
    struct buffer text = {0};
    for (size_t index = first; index < words->count; index++) {
        if (index > first) make_emit(make, &text, as_text(" "));
        make_emit(make, &text, as_text(words->items[index]));
    }
    return buffer_finish(&text, make->arena);
}

const char *make_match(struct make *make, const char *pattern, const char *word) {
    size_t length = strlen(word), fixed = strlen(pattern) - 1;
    const char *percent = strchr(pattern, '%');
    if (!script_spend_bytes(make->run, 1 + length + fixed)) return NULL;
    if (!percent) return equals(pattern, word) ? "" : NULL;
    size_t before = (size_t)(percent - pattern);
    if (length < fixed || strncmp(word, pattern, before) != 0 || !ends_with(word, percent + 1)) return NULL;
    return arena_copy(make->arena, word + before, length - fixed);
}

const char *make_with_stem(struct make *make, const char *pattern, const char *stem) {
    const char *percent = strchr(pattern, '%');
    if (!percent) return pattern;
    if (!script_spend_bytes(make->run, strlen(pattern) + strlen(stem))) return UNKNOWN;
    return arena_format(make->arena, "%.*s%s%s", (int)(percent - pattern), pattern, stem, percent + 1);
}

string_list make_glob(struct make *make, const char *pattern, bool is_recursive) {
    /* A name keeps the folders that the pattern starts with as they are written, since rules match names as text. */
    size_t kept = strcspn(pattern, "*?[");
    bool is_plain = !pattern[kept] && !is_recursive;
    while (kept && pattern[kept - 1] != '/') kept--;
    const char *start = arena_copy(make->arena, pattern, kept),
               *base = path_resolve(make->arena, make->directory, start);
    const char *absolute = path_resolve(make->arena, make->directory, pattern);
    string_list names = {0};
    if (is_plain) {
        if (script_path_exists(make->run, absolute)) array_push(make->arena, &names, pattern);
        return names;
    }
    bool wants_folders = ends_with(pattern, "/") || ends_with(pattern, "/.");
    string_list paths = script_glob(make->run, absolute, is_recursive);
    array_each (path, &paths) {
        if (wants_folders && !script_is_folder(make->run, *path)) continue;
        const char *end = wants_folders ? strrchr(pattern, '/') : "";
        array_push(make->arena, &names,
                   arena_format(make->arena, "%s%s%s", start, path_relative(make->arena, base, *path), end));
    }
    return names;
}

string_list make_expand_wildcards(struct make *make, const char *name) {
    if (strpbrk(name, "*?")) return make_glob(make, name, false);
    string_list names = {0};
    array_push(make->arena, &names, name);
    return names;
}

static void give(struct call *call, const char *text) { make_emit(call->make, call->out, as_text(text)); }

static void give_word(struct call *call, const char *word) {
    if (!*word) return;
    if (call->has_word) give(call, " ");
    call->has_word = true;
    give(call, word);
}

static string_list last_argument_words(const struct call *call) {
    return make_words(call->make, call->arguments[call->count - 1]);
}

static const char *trimmed(const struct call *call, const char *text) {
    return make_trimmed(call->make->arena, as_text(text));
}

void make_substitute(struct make *make, struct buffer *out, const char *pattern, const char *replacement,
                     const char *text) {
    struct call call = {.make = make, .out = out};
    string_list words = make_words(make, text);
    array_each (word, &words) {
        const char *stem = make_match(make, pattern, *word);
        give_word(&call, stem ? make_with_stem(make, replacement, strchr(pattern, '%') ? stem : "%") : *word);
    }
}

static void call_patsubst(struct call *call) {
    make_substitute(call->make, call->out, call->arguments[0], call->arguments[1], call->arguments[2]);
}

void make_replace(struct make *make, struct buffer *out, const char *from, const char *to, const char *text) {
    struct text replacement = as_text(to);
    for (const char *found; *from && (found = strstr(text, from)); text = found + strlen(from)) {
        make_emit(make, out, (struct text){text, (size_t)(found - text)});
        make_emit(make, out, replacement);
    }
    make_emit(make, out, as_text(text));
}

static void call_subst(struct call *call) {
    make_replace(call->make, call->out, call->arguments[0], call->arguments[1], call->arguments[2]);
}

static void call_findstring(struct call *call) {
    const char *part = call->arguments[0], *text = call->arguments[1];
    give(call, contains(text, part) ? part : is_known(part) && is_known(text) ? "" : UNKNOWN);
}

static void call_filter(struct call *call) {
    string_list patterns = make_words(call->make, call->arguments[0]), words = last_argument_words(call);
    /* Long lists of sources are filtered by other long lists, so plain names are looked up and not compared. */
    struct map names = {0};
    array_each (pattern, &patterns) map_put_string(call->make->arena, &names, *pattern, call);
    if (!script_spend(call->make->run, 4 + patterns.count)) return;
    array_retain(pattern, &patterns, strchr(*pattern, '%'));
    bool keeps_matches = equals(call->name, "filter"), are_patterns_known = is_known(call->arguments[0]);
    array_each (word, &words) {
        bool matches = map_get_string(&names, *word);
        for (size_t index = 0; !matches && index < patterns.count && script_spend_bytes(call->make->run, 1); index++)
            matches = make_match(call->make, patterns.items[index], *word);
        bool might_match = !matches && !(are_patterns_known && is_known(*word));
        /* A flag that might be filtered out can stay, but a source could clash with another in the link. */
        if (might_match && (keeps_matches || path_is_source(*word) || ends_with(*word, ".o")))
            give_word(call, UNKNOWN);
        else if (matches == keeps_matches)
            give_word(call, *word);
    }
}

static void call_sort(struct call *call) {
    string_list words = last_argument_words(call);
    string_list_sort(&words);
    array_each (word, &words)
        if (word == words.items || !equals(*word, word[-1])) give_word(call, *word);
}

static void call_words(struct call *call) {
    give(call, is_known(call->arguments[0]) ? arena_format(call->make->arena, "%zu", last_argument_words(call).count)
                                            : UNKNOWN);
}

/* This is `strip`, `word`, `wordlist`, `firstword` and `lastword`, each of which gives a range of the words. */
static void call_range(struct call *call) {
    string_list words = last_argument_words(call);
    size_t first = equals(call->name, "lastword") ? words.count : 1,
           last = equals(call->name, "strip") ? words.count : first;
    if (call->count > 1) {
        first = strtoul(call->arguments[0], NULL, 10);
        last = strtoul(call->arguments[call->count - 2], NULL, 10);
        /* What is not known may be any number of words. */
        if (!first || !is_known(call->arguments[call->count - 2]) || !is_known(call->arguments[call->count - 1])) {
            give(call, UNKNOWN);
            return;
        }
    }
    for (size_t number = first; number && number <= last && number <= words.count; number++)
        give_word(call, words.items[number - 1]);
}

static void call_join(struct call *call) {
    string_list heads = make_words(call->make, call->arguments[0]), tails = last_argument_words(call);
    for (size_t index = 0; index < heads.count || index < tails.count; index++)
        give_word(call, arena_format(call->make->arena, "%s%s", index < heads.count ? heads.items[index] : "",
                                     index < tails.count ? tails.items[index] : ""));
}

static void call_add(struct call *call) {
    string_list words = last_argument_words(call);
    struct text addition = as_text(call->arguments[0]);
    bool is_prefix = equals(call->name, "addprefix");
    array_each (word, &words) {
        if (word != words.items) give(call, " ");
        make_emit(call->make, call->out, is_prefix ? addition : as_text(*word));
        make_emit(call->make, call->out, is_prefix ? as_text(*word) : addition);
    }
}

static const char *part_of_path(const struct call *call, const char *word) {
    struct make *make = call->make;
    const char *name = path_name(word), *dot = strrchr(name, '.');
    if (equals(call->name, "notdir")) return name;
    if (equals(call->name, "basename")) return dot ? arena_copy(make->arena, word, (size_t)(dot - word)) : word;
    if (!is_known(word)) return UNKNOWN;
    if (equals(call->name, "suffix")) return dot ? dot : "";
    if (equals(call->name, "dir")) return name == word ? "./" : arena_copy(make->arena, word, (size_t)(name - word));
    const char *path = path_resolve(make->arena, make->directory, word);
    if (!script_spend_bytes(make->run, strlen(path))) return UNKNOWN;
    return equals(call->name, "abspath") || script_path_exists(make->run, path) ? path : "";
}

static void call_path(struct call *call) {
    string_list words = last_argument_words(call);
    array_each (word, &words) give_word(call, part_of_path(call, *word));
}

static void call_wildcard(struct call *call) {
    string_list patterns = last_argument_words(call);
    array_each (pattern, &patterns) {
        if (!is_known(*pattern) || !script_spend(call->make->run, 1)) {
            give_word(call, UNKNOWN);
            continue;
        }
        string_list names = make_glob(call->make, *pattern, false);
        array_each (name, &names) give_word(call, *name);
    }
}

static void call_if(struct call *call) {
    const char *condition = make_expand(call->make, call->arguments[0]);
    bool holds = !make_is_likely_empty(condition);
    for (size_t index = 1; index < call->count && !holds && !is_known(condition); index++)
        make_doubt_macros(call->make, as_text(call->arguments[index]));
    if (holds || call->count > 2) make_expand_into(call->make, call->out, as_text(call->arguments[holds ? 1 : 2]));
}

static void call_logical(struct call *call) {
    const char *value = "";
    for (size_t index = 0; index < call->count; index++) {
        value = trimmed(call, make_expand(call->make, call->arguments[index]));
        if (!is_known(value) || (*value != '\0') == equals(call->name, "or")) break;
    }
    give(call, value);
}

static void call_foreach(struct call *call) {
    struct make *make = call->make;
    const char *name = trimmed(call, make_expand(make, call->arguments[0]));
    string_list words = make_words(make, make_expand(make, call->arguments[1]));
    struct text body = as_text(call->arguments[2]);
    struct make_variable *local = make_push_local(make, name, "");
    array_each (word, &words) {
        if (word != words.items) give(call, " ");
        *local = (struct make_variable){name, as_text(*word), .origin = ORIGIN_AUTOMATIC, .outer = local->outer};
        make_expand_into(make, call->out, body);
    }
    make->locals = local->outer;
}

static void call_call(struct call *call) {
    struct make *make = call->make;
    const char *name = trimmed(call, call->arguments[0]);
    struct make_variable *function = make_variable(make, name), *outer = make->locals;
    for (size_t index = 0; index < call->count; index++)
        make_push_local(make, arena_format(make->arena, "%zu", index), index ? call->arguments[index] : name);
    /* A function may call itself, which a variable may not. */
    (function->is_recursive ? make_expand_into : make_emit)(make, call->out, function->value);
    make->locals = outer;
}

static void call_value(struct call *call) {
    make_emit(call->make, call->out, make_variable(call->make, call->arguments[0])->value);
}

static void call_origin(struct call *call) {
    static const char *const names[] = {"undefined",    "default",  "environment", "file",
                                        "command line", "override", "automatic"};
    give(call, names[make_variable(call->make, call->arguments[0])->origin]);
}

static void call_flavor(struct call *call) {
    const struct make_variable *variable = make_variable(call->make, call->arguments[0]);
    give(call, !variable->origin ? "undefined" : variable->is_recursive ? "recursive" : "simple");
}

static void call_eval(struct call *call) { make_read_text(call->make, call->arguments[0]); }
static void call_shell(struct call *call) {
    give(call, shell_output(call->make, call->make->directory, call->arguments[0]));
}
static void call_unknown(struct call *call) { give(call, UNKNOWN); }

static void call_message(struct call *call) {
    /* A recipe's error stops only the goal that it belongs to. */
    bool is_in_recipe = make_variable(call->make, "@")->origin;
    call->make->run->configuration->errors += equals(call->name, "error") && !is_in_recipe;
}

static const struct function {
    const char *names;
    void (*call)(struct call *call);
    unsigned least, most; /* arguments; commas after the last one's start are part of it */
    bool is_lazy;         /* it expands its own arguments */
} functions[] = {
    {"patsubst", call_patsubst, 3, 3, false},
    {"subst", call_subst, 3, 3, false},
    {"findstring", call_findstring, 2, 2, false},
    {"filter filter-out", call_filter, 2, 2, false},
    {"sort", call_sort, 1, 1, false},
    {"words", call_words, 1, 1, false},
    {"strip firstword lastword", call_range, 1, 1, false},
    {"word", call_range, 2, 2, false},
    {"wordlist", call_range, 3, 3, false},
    {"join", call_join, 2, 2, false},
    {"addprefix addsuffix", call_add, 2, 2, false},
    {"dir notdir suffix basename abspath realpath", call_path, 1, 1, false},
    {"wildcard", call_wildcard, 1, 1, false},
    {"if", call_if, 2, 3, true},
    {"or and", call_logical, 1, UINT_MAX, true},
    {"foreach", call_foreach, 3, 3, true},
    {"call", call_call, 1, UINT_MAX, false},
    {"value", call_value, 1, 1, false},
    {"origin", call_origin, 1, 1, false},
    {"flavor", call_flavor, 1, 1, false},
    {"eval", call_eval, 1, 1, false},
    {"shell", call_shell, 1, 1, false},
    {"error warning info", call_message, 1, 1, true},
    {"file guile let intcmp", call_unknown, 1, 1, true},
};

static string_list split_arguments(struct make *make, const char *at, const char *end, size_t most) {
    string_list arguments = {0};
    for (const char *start = at; at <= end && script_spend(make->run, 1); start = ++at) {
        bool is_last = arguments.count + 1 == most;
        for (long depth = 0; at < end && (*at != ',' || depth > 0 || is_last); at++)
            depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
        array_push(make->arena, &arguments, arena_copy(make->arena, start, (size_t)(at - start)));
    }
    return arguments;
}

bool make_call_function(struct make *make, struct buffer *out, struct text reference) {
    const char *at = reference.bytes, *end = at + reference.length;
    while (at < end && ((*at >= 'a' && *at <= 'z') || *at == '-')) at++;
    if (at == end || !strchr(MAKE_BLANKS, *at)) return false;
    const char *name = arena_copy(make->arena, reference.bytes, (size_t)(at - reference.bytes));
    while (at < end && strchr(MAKE_BLANKS, *at)) at++;
    for (const struct function *function = functions; function < functions + COUNT_OF(functions); function++) {
        if (!word_is_among(name, function->names)) continue;
        string_list arguments = split_arguments(make, at, end, function->most);
        array_each (argument, &arguments)
            if (!function->is_lazy) *argument = make_expand(make, *argument);
        struct call call = {make, out, name, arguments.items, .count = arguments.count};
        (arguments.count < function->least ? call_unknown : function->call)(&call);
        return true;
    }
    return false;
}
