#include "analysis/report/call_graph.h"

static void code_file(struct codec *codec, uint32_t *file) {
    code_offset(codec, file);
    codec_require(codec, *file < ((const struct call_graph *)codec->context)->files.count);
}

static void code_graph_span(struct codec *codec, struct span *span) {
    code_file(codec, &span->file);
    code_offset(codec, &span->begin);
    code_offset(codec, &span->end);
}

static void code_function(struct codec *codec, struct graph_function *function) {
    code_key(codec, &function->key);
    code_string(codec, &function->name);
    code_optional_string(codec, &function->arguments);
    code_graph_span(codec, &function->span);
    code_offset(codec, &function->begin);
    code_offset(codec, &function->end);
    code_file(codec, &function->declaring_file);
    code_number(codec, &function->space, SPACE_KERNEL);
    code_number(codec, &function->traits, ALL_FUNCTION_TRAITS);
}

static void code_call(struct codec *codec, struct graph_call *call) {
    const struct call_graph *graph = codec->context;
    code_offset(codec, &call->caller);
    code_offset(codec, &call->callee);
    codec_require(codec, call->caller < graph->functions.count && call->callee < graph->functions.count);
    codec_require(codec, call == graph->calls.items || call[-1].caller <= call->caller);
    code_graph_span(codec, &call->span);
    code_number(codec, &call->kind, CALL_IS_OVERRIDE);
    code_number(codec, &call->sides, SPACE_HOST_DEVICE);
    code_flag(codec, &call->is_wrong_side);
}

void code_call_graph(struct codec *codec, struct call_graph *graph) {
    const void *context = codec->context;
    codec->context = graph;
    code_strings(codec, &graph->files);
    code_array(codec, &graph->functions, code_function);
    code_array(codec, &graph->calls, code_call);
    codec->context = context;
}

void call_graph_append(struct arena *arena, struct call_graph *graph, const struct call_graph *other) {
    uint32_t *files = arena_alloc(arena, other->files.count * sizeof *files);
    for (size_t index = 0; index < other->files.count; index++) {
        const char *path = other->files.items[index];
        while (files[index] < graph->files.count && !equals(graph->files.items[files[index]], path)) files[index]++;
        if (files[index] == graph->files.count) array_push(arena, &graph->files, arena_string(arena, path));
    }
    uint32_t first = (uint32_t)graph->functions.count;
    array_each (each, &other->functions) {
        struct graph_function function = *each;
        function.name = arena_string(arena, each->name);
        function.arguments = arena_string(arena, each->arguments);
        function.span.file = files[each->span.file];
        function.declaring_file = files[each->declaring_file];
        array_push(arena, &graph->functions, function);
    }
    array_each (each, &other->calls) {
        struct graph_call call = *each;
        call.caller += first;
        call.callee += first;
        call.span.file = files[each->span.file];
        array_push(arena, &graph->calls, call);
    }
}
