/* From the standard library to libcu++, which runs on the device. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/compilers/libraries/names.h"
#include "support/file.h"
#include "support/path.h"

static bool has_header(const struct model *model, const char *header) {
    array_each (folder, &model->build->toolkit.include_directories)
        if (file_is_regular(arena_format(model->arena, "%s/cuda/std/%s", *folder, header))) return true;
    return false;
}

static bool is_from_header(const struct model *model, const struct function *function, const char *header) {
    return function->library & LIBRARY_STANDARD && equals(path_name(path_of(model, function->place)), header);
}

/* `std::abs` and the other free functions of <complex> have a counterpart only for libcu++'s own class. */
static const char *name_to_replace(const struct model *model, const struct function *function) {
    return function->kind == FUNCTION_FREE && is_from_header(model, function, "complex") ? "std::complex::complex"
                                                                                         : function->name;
}

const char *libcudacxx_header(const struct model *model, const struct function *function) {
    const struct toolkit *toolkit = &model->build->toolkit;
    libcudacxx_headers headers = model->dialect->has_libcudacxx ? library_counterparts(name_to_replace(model, function))
                                                                : (libcudacxx_headers){0};
    array_each (header, &headers)
        if (!toolkit->root || (toolkit->major >= header->since && has_header(model, header->name))) return header->name;
    return NULL;
}

const char *libcudacxx_name(const struct model *model, const struct function *function) {
    if (is_from_header(model, function, "complex")) return "cuda::std::complex";
    size_t length = function->kind == FUNCTION_FREE
                        ? strlen(function->name)
                        : (size_t)(unqualified_name(function) - function->name) - strlen("::");
    return arena_format(model->arena, "cuda::%.*s", (int)length, function->name);
}

static void add_include(const struct model *model, struct patch *patch, struct place place, const char *header) {
    patch->needs_gpu_compiler = true;
    add_leading_directive(model, patch, place, arena_format(model->arena, "#include <cuda/std/%s>", header));
}

/* Where `std` stands, if the name here is written `std::name`; else the name's own offset. */
static uint32_t qualifier_of(struct text text, uint32_t name) {
    enum { LENGTH = sizeof "std::" - 1 };
    bool is_there = name >= LENGTH && word_is_at(text, name - LENGTH, "std") && byte_at(text, name - 1) == ':';
    return is_there ? name - LENGTH : name;
}

static void add_namespace(const struct model *model, struct patch *patch, struct place place, uint32_t at) {
    struct text text = text_at(model, place);
    if (at >= strlen("cuda::") && word_is_at(text, at - (uint32_t)strlen("cuda::"), "cuda")) return;
    /* Projects such as PyTorch have a namespace of that name inside their own. */
    bool is_hidden =
        byte_at(text, at - 1) != ':' && (text_contains(text, "namespace cuda") || text_contains(text, "::cuda"));
    replace_text(model, patch, place, at, at, is_hidden ? "::cuda::" : "cuda::");
}

/* Code that is also built for AMD's GPUs asks the preprocessor somewhere which compiler it has. */
static bool tests_for_hip(const struct model *model) {
    static const char *const macros[] = {"__HIP__", "__HIPCC__", "__HIP_PLATFORM_AMD__", "__HIP_DEVICE_COMPILE__"};
    array_each (scanned, users_files(model))
        array_each (branch, &scanned->directives->branches)
            for (size_t index = 0; index < COUNT_OF(macros); index++) {
                uint32_t end = (uint32_t)(*branch)->condition.length;
                if (find_word((*branch)->condition, 0, end, macros[index]) < end) return true;
            }
    return false;
}

/* libcu++ does not see what a project or a library has specialised or overloaded in `std`. */
static const char *side_effect_of_call(const struct model *model, struct occurrence call) {
    const struct function *function = callee_of(call)->function;
    if (call.node->function->template_role != NO_TEMPLATE || is_non_system(function->place) ||
        (function->kind != FUNCTION_FREE && !is_from_header(model, function, "limits")))
        return "which passes over specialisations of the one in std";
    return tests_for_hip(model) ? "which a build for HIP does not have" : NULL;
}

static void offer_function(const struct model *model, patch_list *patches, struct occurrence call) {
    const struct function *function = callee_of(call)->function;
    const char *header = libcudacxx_header(model, function);
    bool stands_alone = header && function->library & LIBRARY_STANDS_ALONE;
    struct place expression = expression_of(call);
    struct text text = text_at(model, expression);
    uint32_t at = expression.begin + (byte_at(text, expression.begin) == ':' ? 2 : 0);
    if (!stands_alone || !word_is_at(text, at, "std")) return;
    struct patch patch = {.side_effect = side_effect_of_call(model, call)};
    add_include(model, &patch, expression, header);
    add_namespace(model, &patch, expression, at);
    add_patch(model, patches, patch, arena_format(model->arena, "Use cuda::%s", function->name));
}

/* The type can be replaced only if no other file names it, or else the old type and the new would meet. */
static bool is_named_only_in_subject(const struct model *model, const char *name) {
    for (const struct facts *layer = model->device->facts; layer; layer = layer->below)
        array_each (file, &layer->files) {
            if ((*file)->is_system_header || (*file)->key == PREAMBLE_FILE) continue;
            struct text text = text_at(model, (struct place){.file = (*file)->key});
            if (text_contains(text, "using namespace std") ||
                ((*file)->key != model->subject && text_contains(text, arena_format(model->arena, "std::%s", name))))
                return false;
        }
    return true;
}

/* The header's free functions, such as `std::abs`, go with its type. */
static void move_functions(const struct model *model, struct patch *patch, const struct program *program,
                           const char *header) {
    array_each (node, &program->nodes)
        array_each (use, &(*node)->function->uses) {
            struct place place = place_in((*node)->function, use->place);
            const struct node *callee = place.file == model->subject ? target_of(*node, use) : NULL;
            if (!callee || !is_from_header(model, callee->function, header)) continue;
            uint32_t at = qualifier_of(text_at(model, place), place.begin);
            if (at < place.begin) add_namespace(model, patch, place, at);
        }
}

/* `name` is that of the type and of its header. */
static void offer_type(const struct model *model, patch_list *patches, const char *name) {
    struct place subject = {.file = model->subject};
    struct text text = text_at(model, subject);
    if (model->build->toolkit.major < 12 || !has_header(model, name) || !is_named_only_in_subject(model, name)) return;
    struct patch patch = {.side_effect = "which changes the type for host code too"};
    uint32_t end = (uint32_t)text.length;
    for (uint32_t at = 0; (at = find_word(text, at, end, name)) < end; at = skip_token(text, at)) {
        if (qualifier_of(text, at) == at) continue;
        subject.begin = subject.begin ? subject.begin : at;
        add_namespace(model, &patch, subject, qualifier_of(text, at));
    }
    if (!patch.replacements.count) return;
    move_functions(model, &patch, model->device, name);
    move_functions(model, &patch, model->host, name);
    add_include(model, &patch, subject, name);
    add_patch(model, patches, patch, arena_format(model->arena, "Use cuda::std::%s in this file", name));
}

void offer_libcudacxx(const struct model *model, patch_list *patches, struct occurrence occurrence) {
    static const char *const types[] = {"complex", "array"};
    if (!model->dialect->has_libcudacxx || !model->build->toolkit.root) return;
    bool is_users_call = is_users(model, place_of(occurrence)) && callee_of(occurrence);
    const struct node *culprit = is_users_call ? callee_of(occurrence) : occurrence.node;
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (is_from_header(model, culprit->function, types[index])) offer_type(model, patches, types[index]);
    if (is_users_call) offer_function(model, patches, occurrence);
}
