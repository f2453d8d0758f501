/* Memory that is used while queued work has not finished with it, or after it is gone. */
#include "analysis/diagnostics/rules/families.h"

#include "analysis/diagnostics/wording/execution.h"
#include "analysis/diagnostics/wording/memory.h"

#define KERNEL "__global__ void count(int *total) { *total = 7; }\n"

const struct rule rule_missing_wait = {
    .name = "missing-wait",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Memory is used before a kernel or a copy that was queued earlier has finished with it.",
    .explanation =
        "A launch and an asynchronous copy return at once. Until the host waits for their stream, managed and pinned "
        "memory may still hold the old values. Work on another stream does not wait either, unless an event joins the "
        "two, or one of them is the legacy default stream and the other is a blocking one. An event covers only what "
        "was queued before it was recorded.",
    .command = "nvcc",
    .flagged =
        KERNEL "int run() { int *total; cudaMallocManaged(&total, 4); count<<<1, 1>>>(total); return *total; }\n",
    .accepted = KERNEL "int run() {\n"
                       "    int *total; cudaMallocManaged(&total, 4); count<<<1, 1>>>(total);\n"
                       "    cudaDeviceSynchronize();\n"
                       "    return *total;\n"
                       "}\n",
};

const struct rule rule_launch_on_wrong_stream = {
    .name = "launch-on-wrong-stream",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A kernel is launched on the default stream, while the rest of the work on its memory is on another.",
    .explanation =
        "A non-blocking stream and the default stream do not wait for each other. So a function that is given "
        "a stream must launch on it, and a PyTorch operator must launch on `getCurrentCUDAStream()`, where "
        "its tensors are made and used. Such code passes its tests on the default stream, and fails when a "
        "caller uses another, or captures a graph.",
    .command = "nvcc",
    .flagged = KERNEL "void run(int *total, int *copy, cudaStream_t stream) {\n"
                      "    count<<<1, 1>>>(total);\n"
                      "    cudaMemcpyAsync(copy, total, 4, cudaMemcpyDeviceToHost, stream);\n"
                      "}\n",
    .accepted = KERNEL "void run(int *total, int *copy, cudaStream_t stream) {\n"
                       "    count<<<1, 1, 0, stream>>>(total);\n"
                       "    cudaMemcpyAsync(copy, total, 4, cudaMemcpyDeviceToHost, stream);\n"
                       "}\n",
};

const struct rule rule_use_after_free = {
    .name = "use-after-free",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "Device, managed or pinned memory is used, or freed again, after it has been freed.",
    .explanation = "The use fails with an illegal address or an invalid value, or else it silently works on whatever "
                   "has been allocated there since. Free the memory after the last work that uses it has been queued.",
    .command = "nvcc",
    .flagged = KERNEL "void run(int *total) { cudaFree(total); count<<<1, 1>>>(total); }\n",
    .accepted = KERNEL "void run(int *total) { count<<<1, 1>>>(total); cudaFree(total); }\n",
};

const struct rule rule_dangling_graph_copy = {
    .name = "dangling-graph-copy",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "A copy that is captured into a graph uses memory that is gone when the graph runs.",
    .explanation =
        "While a stream is being captured, `cudaMemcpyAsync` copies nothing. The graph keeps the address, and "
        "copies from it or to it at each launch. Keep the memory for as long as the graph, or pass the values "
        "as a kernel's arguments, which the graph does copy.",
    .command = "nvcc",
    .flagged = "void record(int *to, cudaStream_t stream, cudaGraph_t *graph) {\n"
               "    int size = 7;\n"
               "    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);\n"
               "    cudaMemcpyAsync(to, &size, 4, cudaMemcpyHostToDevice, stream);\n"
               "    cudaStreamEndCapture(stream, graph);\n"
               "}\n",
    .accepted = "void record(int *to, cudaStream_t stream, cudaGraph_t *graph) {\n"
                "    static int size = 7;\n"
                "    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);\n"
                "    cudaMemcpyAsync(to, &size, 4, cudaMemcpyHostToDevice, stream);\n"
                "    cudaStreamEndCapture(stream, graph);\n"
                "}\n",
};

static const char *memory_named(enum memory_kind kind) { return kind ? memory_kind_words(kind) : "memory"; }

static void flag_missing_wait(struct check *check, const struct order_fault *fault) {
    const struct model *model = check->model;
    bool is_host = fault->kind == ORDER_HOST_TOO_EARLY;
    const char *earlier = actor_words(model, &fault->earlier);
    struct candidate *finding =
        flag(check, &rule_missing_wait, SEVERITY_WARNING, fault->later.call, "%s %s %s that %s%s may still be %s",
             is_host ? "the host" : actor_words(model, &fault->later), fault->later.writes ? "writes" : "reads",
             memory_named(fault->memory), earlier, is_host ? "" : ", on another stream,",
             fault->earlier.writes ? "writing" : "reading");
    if (!is_host)
        advise_caller(check, finding, "put both on one stream, or join the streams with an event");
    else
        advise_caller(check, finding, "call %s first", wait_call(model, fault->stream));
    add_note(check, finding, fault->earlier.place, "%s is queued here", earlier);
    add_note(check, finding, fault->vain_wait, "this does not wait for it");
    add_inner_note(check, finding, &fault->later, "it is used here");
    offer_fix(check, finding, (struct offer){OFFER_WAIT, .order_fault = fault});
}

static void flag_wrong_stream(struct check *check, const struct order_fault *fault) {
    const struct model *model = check->model;
    const char *kernel = fault->later.kernel ? describe(model, fault->later.kernel) : "the kernel";
    const char *stream = quoted_source(model, fault->stream);
    bool is_tensor = fault->kind == ORDER_TENSOR_ON_DEFAULT_STREAM;
    const char *rest = is_tensor ? "PyTorch orders its tensors' work on its current stream"
                                 : arena_format(check->arena, "%s is given the stream %s, which may not wait for it",
                                                quoted(model, fault->node), stream ? stream : "for its work");
    struct candidate *finding = flag(check, &rule_launch_on_wrong_stream, SEVERITY_WARNING, fault->later.call,
                                     "%s is launched on the default stream, but %s", kernel, rest);
    advise_caller(check, finding, "pass %s as the fourth argument of <<<>>>",
                  is_tensor ? current_stream_call(model) : "that stream");
    add_note(check, finding, fault->earlier.place, "%s uses the same memory here", actor_words(model, &fault->earlier));
    add_inner_note(check, finding, &fault->later, "it is launched here");
    offer_fix(check, finding, (struct offer){OFFER_STREAM, .order_fault = fault});
}

static void flag_use_after_free(struct check *check, const struct order_fault *fault) {
    bool is_free = fault->kind == ORDER_FREED_TWICE;
    struct candidate *finding =
        flag(check, &rule_use_after_free, SEVERITY_WARNING, fault->later.call, "%s %s %s that has been freed",
             actor_words(check->model, &fault->later), is_free ? "frees" : "uses", memory_named(fault->memory));
    advise_caller(check, finding, is_free ? "free it only once" : "move the free after this use");
    add_note(check, finding, fault->earlier.place, "it is freed here");
    add_inner_note(check, finding, &fault->later, "it is used here");
}

static void flag_dangling_copy(struct check *check, const struct order_fault *fault) {
    const char *local = quoted_source(check->model, fault->local);
    struct candidate *finding = flag(check, &rule_dangling_graph_copy, SEVERITY_WARNING, fault->later.call,
                                     "the graph that captures %s keeps the address of %s, which is gone when it runs",
                                     actor_words(check->model, &fault->later), local ? local : "memory");
    advise_caller(check, finding, "keep that memory for as long as the graph");
    add_inner_note(check, finding, &fault->later, "it is used here");
    add_note(check, finding, fault->earlier.place, "the graph runs here");
}

void check_streams(struct check *check) {
    array_each (fault, &check->model->execution.order_faults) {
        if (!is_trustworthy(check->model, fault->node)) continue;
        switch (fault->kind) {
        case ORDER_HOST_TOO_EARLY:
        case ORDER_STREAMS_NOT_JOINED: flag_missing_wait(check, fault); break;
        case ORDER_STREAM_IGNORED:
        case ORDER_TENSOR_ON_DEFAULT_STREAM: flag_wrong_stream(check, fault); break;
        case ORDER_USED_AFTER_FREE:
        case ORDER_FREED_TWICE: flag_use_after_free(check, fault); break;
        case ORDER_CAPTURED_COPY_DANGLES: flag_dangling_copy(check, fault); break;
        }
    }
}
