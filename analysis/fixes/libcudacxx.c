/* From the standard library to libcu++, which runs on the device. */
#include "analysis/fixes/editing.h"

#include "analysis/parse/preamble.h"
#include "support/file.h"
#include "support/path.h"

static bool has_header(const struct check *check, const char *header) {
    array_each (folder, &check->build->toolkit.include_directories)
        if (file_is_regular(arena_format(check->arena, "%s/cuda/std/%s", *folder, header))) return true;
    return false;
}

const char *libcudacxx_header(const struct check *check, const struct function *function) {
    const struct toolkit *toolkit = &check->build->toolkit;
    libcudacxx_headers headers = is_nvcc(check) ? library_counterparts(function->name) : (libcudacxx_headers){0};
    array_each (header, &headers)
        if (!toolkit->root || (toolkit->major >= header->since && has_header(check, header->name))) return header->name;
    return NULL;
}

static void add_include(struct check *check, struct fix *fix, struct place place, const char *header) {
    struct text text = text_at(check, place);
    const char *name = arena_format(check->arena, "<cuda/std/%s>", header);
    if (text_contains(text_slice(text, 0, place.begin), name)) return;
    struct preamble preamble = preamble_scan(check->arena, text);
    const char *newline = text_contains(text, "\r\n") ? "\r\n" : "\n";
    if (preamble.directives.count) {
        uint32_t end = line_end(text, array_last(&preamble.directives)->end);
        add_edit(check, fix, place, end, end, arena_format(check->arena, "%s#include %s", newline, name));
    } else {
        uint32_t start = (uint32_t)(text.length - text_without_bom(text).length);
        add_edit(check, fix, place, start, start, arena_format(check->arena, "#include %s%s", name, newline));
    }
}

/* Where `std` stands, if the name here is written `std::name`; else the name's own offset. */
static uint32_t qualifier_of(struct text text, uint32_t name) {
    enum { LENGTH = sizeof "std::" - 1 };
    bool is_there = name >= LENGTH && word_is_at(text, name - LENGTH, "std") && byte_at(text, name - 1) == ':';
    return is_there ? name - LENGTH : name;
}

static void add_namespace(struct check *check, struct fix *fix, struct place place, uint32_t at) {
    struct text text = text_at(check, place);
    if (at >= strlen("cuda::") && word_is_at(text, at - (uint32_t)strlen("cuda::"), "cuda")) return;
    /* Projects such as PyTorch have a namespace of that name inside their own. */
    bool is_hidden =
        byte_at(text, at - 1) != ':' && (text_contains(text, "namespace cuda") || text_contains(text, "::cuda"));
    add_edit(check, fix, place, at, at, is_hidden ? "::cuda::" : "cuda::");
}

static void offer_function(struct check *check, struct finding *finding, struct occurrence call) {
    const struct function *function = callee_of(call)->function;
    const char *header = libcudacxx_header(check, function);
    bool stands_alone = header && function->library & LIBRARY_STANDS_ALONE;
    struct place expression = expression_of(call);
    struct text text = text_at(check, expression);
    uint32_t at = expression.begin + (byte_at(text, expression.begin) == ':' ? 2 : 0);
    if (!stands_alone || !word_is_at(text, at, "std")) return;
    struct fix fix = {0};
    add_include(check, &fix, expression, header);
    add_namespace(check, &fix, expression, at);
    add_fix(check, finding, fix, arena_format(check->arena, "Use cuda::%s", function->name));
}

static bool is_from_header(struct check *check, const struct function *function, const char *header) {
    return function->library & LIBRARY_STANDARD && equals(path_name(path_of(check, function->place)), header);
}

/* Otherwise the two types would meet. */
static bool is_named_only_in_subject(struct check *check, const char *name) {
    for (const struct facts *layer = check->device->facts; layer; layer = layer->below)
        array_each (file, &layer->files) {
            if ((*file)->is_system_header || (*file)->key == PREAMBLE_FILE) continue;
            struct text text = text_at(check, (struct place){.file = (*file)->key});
            if (text_contains(text, "using namespace std") ||
                ((*file)->key != check->subject && text_contains(text, arena_format(check->arena, "std::%s", name))))
                return false;
        }
    return true;
}

/* The header's free functions, such as `std::abs`, go with its type. */
static void move_functions(struct check *check, struct fix *fix, const struct program *program, const char *header) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            struct place place = place_in((*node)->function, use->place);
            const struct node *callee = place.file == check->subject ? target_of(*node, use) : NULL;
            if (!callee || !is_from_header(check, callee->function, header)) continue;
            uint32_t at = qualifier_of(text_at(check, place), place.begin);
            if (at < place.begin) add_namespace(check, fix, place, at);
        }
}

/* `name` is that of the type and of its header. */
static void offer_type(struct check *check, struct finding *finding, const char *name) {
    struct place subject = {.file = check->subject};
    struct text text = text_at(check, subject);
    if (check->build->toolkit.major < 12 || !has_header(check, name) || !is_named_only_in_subject(check, name)) return;
    struct fix fix = {0};
    uint32_t end = (uint32_t)text.length;
    for (uint32_t at = 0; (at = find_word(text, at, end, name)) < end; at = skip_token(text, at)) {
        if (qualifier_of(text, at) == at) continue;
        subject.begin = subject.begin ? subject.begin : at;
        add_namespace(check, &fix, subject, qualifier_of(text, at));
    }
    if (!fix.edits.count) return;
    move_functions(check, &fix, check->device, name);
    move_functions(check, &fix, check->host, name);
    add_include(check, &fix, subject, name);
    add_fix(check, finding, fix, arena_format(check->arena, "Use cuda::std::%s in this file", name));
}

void offer_libcudacxx(struct check *check, struct finding *finding, struct occurrence occurrence) {
    static const char *const types[] = {"complex", "array"};
    if (!wants_fixes(check, finding) || !is_nvcc(check) || !check->build->toolkit.root) return;
    bool is_users_call = is_users(check, place_of(occurrence)) && callee_of(occurrence);
    const struct node *culprit = is_users_call ? callee_of(occurrence) : occurrence.node;
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (is_from_header(check, culprit->function, types[index])) offer_type(check, finding, types[index]);
    if (is_users_call) offer_function(check, finding, occurrence);
}
