#include "analysis/driver/parse/passes.h"

#include "analysis/compilers/dialect.h"
#include "analysis/driver/parse/differences.h"
#include "support/system.h"

static const struct facts nothing;

static void take_step(void *context) {
    struct pass_task *task = context;
    task->step(task->run);
}

static void await_pass(struct passes *passes, enum pass pass) { thread_await(&passes->tasks[pass].thread); }

/* A pass always gets a thread of its own, since deeply nested code needs a larger stack than the caller's. */
static void start_pass(struct passes *passes, enum pass pass, void (*step)(struct pass_run *run)) {
    struct pass_task *task = &passes->tasks[pass];
    await_pass(passes, pass);
    *task = (struct pass_task){step, .run = &passes->runs[pass]};
    thread_start(&task->thread, take_step, task);
}

static bool is_parsed(const struct passes *passes, enum pass pass) {
    return passes->runs[pass].setup.request && (pass == PASS_DEVICE || passes->has_host_pass);
}

static void run_passes(struct passes *passes, void (*step)(struct pass_run *run)) {
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (is_parsed(passes, pass)) start_pass(passes, pass, step);
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) await_pass(passes, pass);
}

static void offer_first_answer(struct passes *passes) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    const struct pass_run *host = passes->has_host_pass ? &passes->runs[PASS_HOST] : device;
    if (!host->facts || !device->facts || (host->is_complete && device->is_complete)) return;
    /* With both passes at work, the answer would have no core to itself on a machine that has two. */
    if (host->is_complete || host == device) {
        start_pass(passes, PASS_DEVICE, pass_parse_ahead);
        thread_move_aside(&passes->tasks[PASS_DEVICE].thread);
    }
    passes->on_first_answer(passes->context);
}

static bool has_both_passes(const struct passes *passes) {
    return passes->runs[PASS_HOST].setup.request && passes->runs[PASS_DEVICE].setup.request;
}

void passes_begin(struct passes *passes, bool defers_host_pass) {
    passes->has_host_pass = !has_both_passes(passes) || !defers_host_pass ||
                            !dialect_of(passes->runs[PASS_DEVICE].setup.target.build)->is_imitated;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        struct pass_run *run = &passes->runs[pass];
        if (is_parsed(passes, pass)) start_pass(passes, pass, pass_prepare);
        if (run->setup.request) continue;
        run->facts = passes->given_host ? passes->given_host : &nothing;
        run->is_complete = true;
    }
}

void passes_leave_core_free(struct passes *passes) {
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (passes->tasks[pass].thread.is_running) system_keep_off_own_core(passes->tasks[pass].thread.id);
}

/* A first answer needs early facts from each pass, and without one neither pass need wait for the other. */
static bool may_answer_early(const struct passes *passes) {
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (is_parsed(passes, pass) && !passes->runs[pass].steps[STEP_UNINSTANTIATED]) return false;
    return true;
}

void passes_finish(struct passes *passes) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        if (passes->tasks[pass].thread.is_running) system_allow_all_cores(passes->tasks[pass].thread.id);
    if (!passes->has_host_pass) {
        await_pass(passes, PASS_DEVICE);
        passes->has_host_pass = pass_may_differ_from_other(device);
    }
    if (may_answer_early(passes)) {
        run_passes(passes, pass_parse_quickly);
        offer_first_answer(passes);
    }
    run_passes(passes, pass_parse_fully);
    passes->can_differ = has_both_passes(passes) && pass_may_differ_from_other(device);
    if (!passes->has_host_pass && passes->can_differ) {
        passes->has_host_pass = true;
        run_passes(passes, pass_parse_fully);
    }
}

const struct facts *passes_facts(const struct passes *passes, enum pass pass) {
    return passes->runs[passes->has_host_pass ? pass : PASS_DEVICE].facts;
}

void passes_sketch(struct passes *passes, void (*step)(struct pass_run *run), const struct facts *facts[PASS_COUNT]) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    facts[PASS_HOST] = facts[PASS_DEVICE] = NULL;
    if (!device->setup.request) return;
    start_pass(passes, PASS_DEVICE, step);
    await_pass(passes, PASS_DEVICE);
    facts[PASS_DEVICE] = device->facts;
    facts[PASS_HOST] = has_both_passes(passes) && !users_code_has_arch_conditional(device) ? device->facts : &nothing;
}
