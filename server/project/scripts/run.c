#include "server/project/scripts/run.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/buffer.h"
#include "support/hash.h"
#include "support/lexer.h"
#include "support/path.h"

#include <inttypes.h>

void script_give_up(struct script_run *run, const char *limit) {
    if (!run->configuration->limit) run->configuration->limit = limit;
    run->has_stopped = true;
}

bool script_spend(struct script_run *run, size_t steps) {
    run->configuration->steps += steps;
    if (run->configuration->steps > SCRIPT_STEPS_LIMIT) script_give_up(run, "they take too many steps");
    return !run->has_stopped;
}

bool script_spend_bytes(struct script_run *run, size_t bytes) {
    if (bytes > SCRIPT_VALUE_LIMIT) script_give_up(run, "they make too long a value");
    bytes += run->unpaid_bytes;
    run->unpaid_bytes = bytes % SCRIPT_BYTES_PER_STEP;
    return script_spend(run, bytes / SCRIPT_BYTES_PER_STEP);
}

bool script_enter(struct script_run *run) {
    if (run->depth == SCRIPT_DEPTH_LIMIT) script_give_up(run, "they nest too deeply");
    if (!script_spend(run, 1)) return false;
    run->depth++;
    return true;
}

void script_leave(struct script_run *run) { run->depth--; }

void script_begin_results(struct script_run *run) {
    if (!run->has_stopped) return;
    run->has_stopped = false;
    if (run->configuration->steps > SCRIPT_STEPS_LIMIT / 2) run->configuration->steps = SCRIPT_STEPS_LIMIT / 2;
}

const char *script_chosen(const struct script_run *run, const char *name) {
    array_each (choice, &run->configuration->choices)
        if (equals(choice->name, name)) return choice->value;
    return NULL;
}

uint64_t choices_hash(const choice_list *choices) {
    uint64_t sum = 0;
    array_each (choice, choices) sum += hash_string(hash_string(0, choice->name), choice->value);
    return sum;
}

/* Returns the run's slot for one thing of one kind, so that each is recorded once. */
static void **noted(struct script_run *run, const char *kind, uint64_t thing) {
    uint64_t key = hash_string(thing, kind);
    return map_slot(run->scratch, &run->noted, &key, sizeof key);
}

static bool is_new(struct script_run *run, const char *kind, uint64_t thing) {
    void **slot = noted(run, kind, thing);
    bool is_first = !*slot;
    *slot = run;
    return is_first;
}

/* The same names and flags come up in every configuration, so the model keeps one copy of each. */
static const char *keep(struct script_run *run, const char *string) {
    void **slot = map_slot(run->arena, run->strings, string, strlen(string));
    return *slot ? *slot : (*slot = arena_string(run->arena, string));
}

static struct script_place keep_place(struct script_run *run, struct script_place place) {
    return (struct script_place){keep(run, place.path), place.line};
}

static struct lead *lead_of(struct script_run *run, const choice_list *choices) {
    void **slot = noted(run, "lead", choices_hash(choices));
    if (*slot) return *slot;
    struct lead *lead = *slot = arena_new(run->arena, struct lead);
    array_each (choice, choices)
        array_push(run->arena, &lead->choices,
                   (struct choice){keep(run, choice->name), keep(run, choice->value), choice->is_assumption});
    array_push(run->arena, &run->configuration->leads, lead);
    return lead;
}

void script_offer(struct script_run *run, const choice_list *choices, const string_list *mentions) {
    if (!choices->count || !script_spend(run, choices->count + mentions->count)) return;
    struct lead *lead = lead_of(run, choices);
    array_each (word, mentions)
        if (is_new(run, "mention", hash_string((uintptr_t)lead, *word)))
            array_push(run->arena, &lead->mentions, keep(run, *word));
}

void script_offer_remedy(struct script_run *run, const choice_list *choices) {
    if (choices->count && script_spend(run, choices->count)) lead_of(run, choices)->averts_error = true;
}

struct built_target *script_add_target(struct script_run *run, const char *name) {
    struct configuration *configuration = run->configuration;
    struct built_target *target = arena_new(run->arena, struct built_target);
    target->name = keep(run, name);
    target->configuration = configuration;
    target->path = arena_format(run->arena, "%s/%" PRIx64 "/%zu/%s", run->script, choices_hash(&configuration->choices),
                                configuration->targets.count, name);
    array_push(run->arena, &configuration->targets, target);
    return target;
}

/* No condition can test a string, such as a commit's hash, so any other string will do for an unknown one. */
static bool defines_string(const char *word) {
    const char *value = word + strcspn(word, "=" UNKNOWN);
    return starts_with(word, "-D") && starts_with(value, "=\"") && ends_with(value, "\"");
}

string_list script_keep_flags(struct script_run *run, const string_list *words, struct script_place place) {
    static const char valued[] = "-I -isystem -iquote -include -D -U -std --std -arch --gpu-architecture -gencode "
                                 "--generate-code -ccbin -Xcompiler --compiler-options -o";
    string_list flags = {0};
    const char *previous = "";
    array_each (word, words) {
        if (flags.count == SCRIPT_WORDS_LIMIT) script_give_up(run, "they make too long a command");
        if (!script_spend(run, 1)) break;
        if (is_known(*word)) {
            array_push(run->arena, &flags, keep(run, *word));
        } else if (defines_string(*word)) {
            array_push(run->arena, &flags,
                       keep(run, arena_format(run->scratch, "%.*s=\"\"", (int)strcspn(*word, "="), *word)));
        } else {
            if (word_is_among(previous, valued)) flags.count--;
            if (equals(previous, "-D")) script_doubt_macro(run, *word, place);
            if (starts_with(*word, "-D")) script_doubt_macro(run, *word + strlen("-D"), place);
        }
        previous = *word;
    }
    return flags;
}

static struct built_source *keep_source(struct script_run *run, struct built_source source) {
    struct built_source *kept = arena_new(run->arena, struct built_source);
    *kept = source;
    kept->path = keep(run, source.path);
    kept->directory = keep(run, source.directory);
    kept->script = keep(run, source.script);
    return kept;
}

void script_add_source(struct script_run *run, struct built_source source) {
    struct configuration *configuration = run->configuration;
    if (!script_path_exists(run, source.path)) return;
    struct built_source *kept = keep_source(run, source);
    array_push(run->arena, &configuration->sources, kept);
    if (source.target) array_push(run->arena, &source.target->sources, kept);
    configuration->gpu_source_count += is_built_for_gpu(kept);
    void **first = map_slot(run->arena, &configuration->by_path, kept->path, strlen(kept->path));
    if (!*first || (!is_built_for_gpu(*first) && is_built_for_gpu(kept))) *first = kept;
}

void script_add_fallback(struct script_run *run, struct built_source source) {
    array_push(run->arena, &run->configuration->fallbacks, keep_source(run, source));
}

void script_add_folder(struct script_run *run, const char *folder) {
    array_push(run->arena, &run->configuration->folders, keep(run, folder));
}

/* In a condition this counts as 0. In code it is an undeclared name, so the analysis says that it is incomplete. */
#define UNKNOWN_IN_HEADER "unknown_until_the_build_is_configured"

static struct text without_unknown_values(struct script_run *run, const char *text) {
    struct buffer out = {0};
    for (const char *line = text; *text && out.length <= SCRIPT_HEADER_BYTES_LIMIT; text++) {
        if (*text == '\n') line = text + 1;
        if (*text != *UNKNOWN) {
            buffer_add_byte(&out, *text);
            continue;
        }
        buffer_add_string(&out, UNKNOWN_IN_HEADER);
        const char *name = starts_with(line, "#define ") ? line + strlen("#define ") : "";
        script_doubt_macro(run, arena_copy(run->scratch, name, strcspn(name, " \t\n")),
                           (struct script_place){run->script, 1});
        line = "";
    }
    return as_text(buffer_finish(&out, run->scratch));
}

void script_add_generated(struct script_run *run, const char *path, const char *contents) {
    if (run->has_stopped) return;
    struct text text = without_unknown_values(run, contents);
    run->generated_bytes += text.length;
    if (run->configuration->generated.count == SCRIPT_HEADERS_LIMIT ||
        run->generated_bytes > SCRIPT_HEADER_BYTES_LIMIT) {
        script_give_up(run, "they generate too many headers");
        return;
    }
    const char *bytes = keep(run, text.bytes);
    array_push(run->arena, &run->configuration->generated, (struct generated_file){keep(run, path), as_text(bytes)});
}

void script_note_absence(struct script_run *run, enum absence_kind kind, const char *name, struct script_place place) {
    if (is_known(name) && is_new(run, "absence", hash_string(kind, name)))
        array_push(run->arena, &run->configuration->absences,
                   (struct absence){kind, keep(run, name), keep_place(run, place)});
}

void script_doubt_macro(struct script_run *run, const char *name, struct script_place place) {
    size_t length = 0;
    while (is_identifier_byte(name[length])) length++;
    if (!length || (name[length] && !strchr("=(", name[length])) || !is_new(run, "macro", hash_bytes(0, name, length)))
        return;
    array_push(run->arena, &run->configuration->uncertain_macros,
               (struct uncertain_macro){keep(run, arena_copy(run->scratch, name, length)), keep_place(run, place)});
}
