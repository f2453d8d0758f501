#include "analysis/frontend/amendments.h"

#include "analysis/compilers/dialect.h"
#include "analysis/compilers/headers/embedded.h"
#include "analysis/sources/includes/respell.h"
#include "analysis/sources/sources.h"
#include "support/buffer.h"
#include "support/file.h"
#include "support/stamp.h"

#include <inttypes.h>

static void __attribute__((format(printf, 2, 3))) declare(struct amendments *amendments, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vformat(amendments->arena, format, arguments);
    va_end(arguments);
    amendments->prologue = arena_format(amendments->arena, "%s%s\n", amendments->prologue, line);
}

static struct unsaved_file *file_named(const struct amendments *amendments, const char *path) {
    array_each (file, &amendments->files)
        if (equals(file->path, path)) return file;
    uint64_t identity = stamp_take(path).identity;
    const size_t *position = map_get(&amendments->positions, &identity, sizeof identity);
    return position ? &amendments->files.items[*position] : NULL;
}

static void add_file(struct amendments *amendments, const char *path, struct text text) {
    if (file_named(amendments, path)) return;
    uint64_t identity = stamp_take(path).identity;
    if (identity)
        *map_slot(amendments->arena, &amendments->positions, &identity, sizeof identity) =
            arena_copy(amendments->arena, &amendments->files.count, sizeof(size_t));
    if (dialect_of(amendments->unit->target.build)->is_imitated) text = respell_for_clang(amendments->arena, text);
    array_push(amendments->arena, &amendments->files, (struct unsaved_file){path, text});
}

/* An edit moves lambdas, and so changes their identities. Their sizes mostly stay, which saves a second parse. */
static void guess_closure_traits(struct amendments *amendments) {
    struct map sizes = {0};
    array_each (question, &amendments->unit->earlier_questions)
        if (map_first_sight(amendments->arena, &sizes, &question->size, sizeof question->size))
            declare(amendments,
                    "template <class Any> char (&__xspaced_closure_traits(__xspaced_key<%" PRIu64 ">, Any))[%u];",
                    question->size, question->answer + 1);
}

static void add_respelled(struct amendments *amendments, const char *path) {
    struct text text;
    if (file_read(amendments->arena, path, LARGEST_SOURCE_FILE, &text) == 0) add_file(amendments, path, text);
}

static void respell_known_headers(struct amendments *amendments) {
    const struct unit *unit = amendments->unit;
    /* These headers are known from the survey, since finding them by a parse would cost a second one. */
    array_each (path, &unit->to_respell)
        if (!facts_file(unit->below, file_key(*path))) add_respelled(amendments, *path);
    /* A precompiled header's respelled files are given again, or clang would take the disk's for others and include
     * them twice. */
    for (const struct facts *layer = unit->below; layer; layer = layer->below)
        array_each (file, &layer->files)
            if ((*file)->is_respelled) add_respelled(amendments, (*file)->path);
}

/* clang restarts `__COUNTER__` at 0 after a precompiled header that it does not validate. */
static void carry_counter(struct amendments *amendments) {
    const struct facts *below = amendments->unit->below;
    if (!below || !below->counter) return;
    struct buffer uses = {0};
    for (unsigned count = 0; count < below->counter; count++) buffer_add_string(&uses, "+__COUNTER__");
    declare(amendments, "#if %s\n#endif", buffer_finish(&uses, amendments->arena));
}

struct amendments amendments_for(struct arena *arena, const struct unit *unit) {
    struct amendments amendments = {arena, unit, .prologue = ""};
    add_file(&amendments, unit->path, unit->text);
    if (unit->overlay.path) add_file(&amendments, unit->overlay.path, unit->overlay.text);
    if (unit->mode != UNIT_PRECOMPILE)
        array_each (file, &unit->request->unsaved) add_file(&amendments, file->path, file->text);
    if (dialect_of(unit->target.build)->is_imitated) respell_known_headers(&amendments);
    carry_counter(&amendments);
    guess_closure_traits(&amendments);
    return amendments;
}

static bool respell_headers(struct amendments *amendments, const struct facts *facts) {
    size_t count = amendments->files.count;
    array_each (item, &facts->files) {
        const struct source_file *file = *item;
        struct text text;
        if (file->key == PREAMBLE_FILE || file->included_at.in_system_header ||
            starts_with(file->path, EMBEDDED_ROOT) ||
            file_read(amendments->arena, file->path, LARGEST_SOURCE_FILE, &text) != 0)
            continue;
        if (respell_for_clang(amendments->arena, text).bytes != text.bytes)
            add_file(amendments, arena_string(amendments->arena, file->path), text);
    }
    return amendments->files.count > count;
}

/* See prelude/closure_traits.h. */
static bool declare_closure_traits(struct amendments *amendments, const struct facts *facts) {
    bool was_wrong = false;
    array_each (question, &facts->closure_questions) {
        const uint64_t key[] = {question->size, question->identity};
        if (!map_first_sight(amendments->arena, &amendments->answered, key, sizeof key)) continue;
        declare(amendments,
                "char (&__xspaced_closure_traits(__xspaced_key<%" PRIu64 ">, __xspaced_key<%" PRIu64 "u>))[%u];",
                question->size, question->identity, question->answer + 1);
    }
    array_each (question, &facts->closure_questions) was_wrong |= question->guess != question->answer;
    return was_wrong;
}

static struct unsaved_file *editable_file(struct amendments *amendments, const struct facts *facts, fact_key key) {
    const struct source_file *file = facts_file(facts, key);
    if (!file) return NULL;
    const char *path = key == PREAMBLE_FILE ? amendments->unit->path : file->path;
    struct text text;
    if (!file_named(amendments, path) && file_read(amendments->arena, path, LARGEST_SOURCE_FILE, &text) == 0)
        add_file(amendments, arena_string(amendments->arena, path), text);
    return file_named(amendments, path);
}

/* Returns NULL for text that a precompiled header has read already, or that an earlier amendment has replaced. */
static struct unsaved_file *file_to_amend(struct amendments *amendments, const struct facts *facts,
                                          struct place place) {
    struct unsaved_file *file =
        facts_file(facts->below, place.file) ? NULL : editable_file(amendments, facts, place.file);
    return file && place.end <= file->text.length && !strchr("$ ", file->text.bytes[place.begin]) ? file : NULL;
}

/* The replacement would not fit in the place, so it goes into a macro with a name of three bytes. */
static bool replace(struct amendments *amendments, struct unsaved_file *file, struct place place, const char *text) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const unsigned base = sizeof digits - 1, number = amendments->macro_count;
    if (number == base * base) return false;
    const char name[] = {'$', digits[number / base], digits[number % base]};
    /* The name must not join a word beside it. */
    uint32_t start = place.begin + is_identifier_byte(byte_at(file->text, place.begin - 1));
    if (start + sizeof name + is_identifier_byte(byte_at(file->text, place.end)) > place.end) return false;
    declare(amendments, "#undef %.3s\n#define %.3s %s", name, name, text);
    char *bytes = arena_copy(amendments->arena, file->text.bytes, file->text.length);
    memset(bytes + place.begin, ' ', place.end - place.begin);
    memcpy(bytes + start, name, sizeof name);
    file->text.bytes = bytes;
    amendments->macro_count++;
    return true;
}

/* nvcc lets a constant expression name a static member as `tile.rows`, where `tile` is a reference; clang does so only
 * from C++23. */
static const char *member_by_class(struct arena *arena, struct text access) {
    uint32_t member = (uint32_t)access.length;
    while (is_identifier_byte(byte_at(access, member - 1))) member--;
    return arena_format(arena, "::__xspaced_class<decltype(%.*s)>::type::%.*s", (int)identifier_end(access, 0),
                        access.bytes, (int)(access.length - member), access.bytes + member);
}

static const char *cast_through_wide_integer(struct arena *arena, struct text cast) {
    uint32_t type = (byte_at(cast, 0) == '(' ? 0 : next_token(cast, 0)) + 1;
    return arena_format(arena, "(%.*s)(__UINTPTR_TYPE__)", (int)(cast.length - type - 1), cast.bytes + type);
}

static const char *other_words(struct arena *arena, struct rewording rewording, struct text words) {
    switch (rewording.kind) {
    case REWORD_STATIC_MEMBER: return member_by_class(arena, words);
    case REWORD_KERNEL_FRIEND: return "__global__ void";
    case REWORD_TYPE_NAME: return arena_format(arena, "typename %.*s", (int)words.length, words.bytes);
    case REWORD_MEMBER_TEMPLATE: return arena_format(arena, "template %.*s", (int)words.length, words.bytes);
    case REWORD_LATER_KERNEL:
    case REWORD_ASM_OPERAND: return arena_format(arena, ", %.*s", (int)words.length, words.bytes);
    case REWORD_SHARED_LOCAL: return "static __shared__";
    case REWORD_BRACED_VALUE:
        return arena_format(arena, "= %s%.*s", rewording.type, (int)words.length - 1, words.bytes + 1);
    case REWORD_POINTER_CAST: return cast_through_wide_integer(arena, words);
    case REWORD_CONSTEXPR: break;
    }
    return "inline";
}

static bool reword(struct amendments *amendments, const struct facts *facts, struct rewording rewording) {
    if (rewording.kind == REWORD_LATER_KERNEL) {
        bool is_new = !amendments->delays_templates;
        amendments->delays_templates = true;
        return is_new;
    }
    struct place place = rewording.place;
    struct unsaved_file *file = file_to_amend(amendments, facts, place);
    return file && replace(amendments, file, place,
                           other_words(amendments->arena, rewording, text_slice(file->text, place.begin, place.end)));
}

bool amendments_learn(struct amendments *amendments, const struct facts *facts) {
    if (!dialect_of(amendments->unit->target.build)->is_imitated) return false;
    const char *prologue = amendments->prologue;
    bool has_learnt = declare_closure_traits(amendments, facts) && amendments->prologue != prologue;
    has_learnt |= respell_headers(amendments, facts);
    array_each (rewording, &facts->rewordings) has_learnt |= reword(amendments, facts, *rewording);
    return has_learnt;
}

void amendments_mark_headers(const struct amendments *amendments, struct facts *facts) {
    array_each (file, &amendments->files) {
        fact_key key = file_key(file->path);
        struct source_file *header = map_get(&facts->files_by_key, &key, sizeof key);
        if (header) header->is_respelled = true;
    }
}
