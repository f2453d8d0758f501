#include "analysis/parse/passes.h"

#include "analysis/sources.h"

#include <pthread.h>
#include <unistd.h>

enum { PARSER_STACK_SIZE = 64 * 1024 * 1024 };

struct task {
    void (*step)(struct pass_run *run);
    struct pass_run *run;
    pthread_t thread;
    bool has_thread;
};

static void *run_task(void *data) {
    struct task *task = data;
    task->step(task->run);
    return NULL;
}

/* Always on threads of our own, since deeply nested code needs a larger stack than the caller's. */
static void run_passes(struct passes *passes, void (*step)(struct pass_run *run), enum pass first, enum pass last) {
    struct task tasks[PASS_COUNT];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARSER_STACK_SIZE);
    for (enum pass pass = first; pass <= last; pass++) {
        tasks[pass] = (struct task){.step = step, .run = &passes->runs[pass]};
        tasks[pass].has_thread = pthread_create(&tasks[pass].thread, &attributes, run_task, &tasks[pass]) == 0;
    }
    for (enum pass pass = first; pass <= last; pass++) {
        if (tasks[pass].has_thread)
            pthread_join(tasks[pass].thread, NULL);
        else
            run_task(&tasks[pass]);
    }
    pthread_attr_destroy(&attributes);
}

static void run_needed_passes(struct passes *passes, void (*step)(struct pass_run *run)) {
    run_passes(passes, step, passes->has_host_pass ? PASS_HOST : PASS_DEVICE, PASS_DEVICE);
}

static void offer_first_answer(struct passes *passes) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    const struct pass_run *host = passes->has_host_pass ? &passes->runs[PASS_HOST] : device;
    if (host->facts && device->facts && !(host->is_complete && device->is_complete))
        passes->on_first_answer(passes->context);
}

static void prepare_and_parse(struct pass_run *run) {
    pass_prepare(run);
    pass_parse_fully(run);
}

/* A guess, from the text alone, that the headers are slow to compile and that both passes are needed. */
static bool uses_parallel_algorithms(struct text text) {
    return text_contains(text, "<thrust/") || text_contains(text, "cub::Device");
}

/* Two processors are often one core, on which each pass takes nearly twice as long beside the other. So there the
 * device pass goes ahead, and gives a first answer by itself. */
static void answer_from_device_pass(struct passes *passes) {
    struct pass_run *host = &passes->runs[PASS_HOST];
    run_passes(passes, pass_prepare, PASS_DEVICE, PASS_DEVICE);
    run_passes(passes, pass_parse_quickly, PASS_DEVICE, PASS_DEVICE);
    struct facts *nothing = facts_new(NULL);
    host->facts = nothing;
    offer_first_answer(passes);
    host->facts = NULL;
    facts_free(nothing);
}

static bool should_device_pass_lead(const struct passes *passes) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    return device->job.request->detail == DETAIL_EDITOR && !device->job.request->plain_parse && !device->state->full &&
           uses_parallel_algorithms(device->text) && sysconf(_SC_NPROCESSORS_ONLN) <= PASS_COUNT;
}

void passes_parse(struct passes *passes) {
    struct pass_run *device = &passes->runs[PASS_DEVICE];
    passes->has_host_pass = device->job.build->dialect != DIALECT_NVCC || device->job.request->plain_parse ||
                            passes->have_differed || text_tests_pass(device->text) ||
                            uses_parallel_algorithms(device->text);
    if (should_device_pass_lead(passes)) {
        answer_from_device_pass(passes);
        run_needed_passes(passes, prepare_and_parse);
        return;
    }
    run_needed_passes(passes, pass_prepare);
    if (!passes->has_host_pass && pass_may_differ_from_other(device)) {
        passes->has_host_pass = true;
        run_passes(passes, pass_prepare, PASS_HOST, PASS_HOST);
    }
    run_needed_passes(passes, pass_parse_quickly);
    offer_first_answer(passes);
    run_needed_passes(passes, pass_parse_fully);
    passes->have_differed = pass_may_differ_from_other(device);
    if (!passes->has_host_pass && passes->have_differed) {
        passes->has_host_pass = true;
        run_passes(passes, prepare_and_parse, PASS_HOST, PASS_HOST);
    }
}

const struct facts *passes_facts(const struct passes *passes, enum pass pass) {
    return passes->runs[passes->has_host_pass ? pass : PASS_DEVICE].facts;
}
