#include "analysis/driver/parse/passes.h"

#include "analysis/compilers/dialect.h"
#include "analysis/driver/parse/differences.h"

#include <pthread.h>

enum { PARSER_STACK_SIZE = 64 * 1024 * 1024 };

static const struct facts nothing;

struct pass_thread {
    void (*step)(struct pass_run *run);
    struct pass_run *run;
    pthread_t id;
    bool is_started;
};

static void *run_step(void *data) {
    struct pass_thread *thread = data;
    thread->step(thread->run);
    return NULL;
}

/* The passes always get threads of their own, since deeply nested code needs a larger stack than the caller's. */
static void run_passes(struct passes *passes, void (*step)(struct pass_run *run), enum pass first, enum pass last) {
    struct pass_thread threads[PASS_COUNT];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARSER_STACK_SIZE);
    for (enum pass pass = first; pass <= last; pass++) {
        threads[pass] = (struct pass_thread){.step = step, .run = &passes->runs[pass]};
        threads[pass].is_started = pthread_create(&threads[pass].id, &attributes, run_step, &threads[pass]) == 0;
    }
    for (enum pass pass = first; pass <= last; pass++) {
        if (threads[pass].is_started)
            pthread_join(threads[pass].id, NULL);
        else
            run_step(&threads[pass]);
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

static void parse_only(struct passes *passes, enum pass pass) {
    struct pass_run *omitted = &passes->runs[pass == PASS_HOST ? PASS_DEVICE : PASS_HOST];
    omitted->facts = passes->given_host ? passes->given_host : &nothing;
    omitted->is_complete = passes->has_host_pass = true;
    run_passes(passes, pass_parse_quickly, pass, pass);
    offer_first_answer(passes);
    run_passes(passes, pass_parse_fully, pass, pass);
}

/* A fault in a template shows only once the template is instantiated. */
static bool has_device_templates(const struct pass_run *run) {
    fact_key subject = file_key(run->setup.request->path);
    array_each (function, &run->facts->functions)
        if (is_pattern(*function) && (*function)->place.file == subject &&
            (*function)->specifiers & (SPECIFIER_GLOBAL | SPECIFIER_DEVICE))
            return true;
    return false;
}

static void let_device_stand_for_host(struct passes *passes) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    struct pass_run *host = &passes->runs[PASS_HOST];
    passes->has_host_pass = true;
    passes->can_differ = users_code_has_arch_conditional(device);
    host->facts = host->setup.request && !passes->can_differ ? device->facts : &nothing;
}

void passes_sketch(struct passes *passes, bool instantiates) {
    const struct pass_run *device = &passes->runs[PASS_DEVICE];
    if (!device->setup.request) return;
    run_passes(passes, pass_parse_for_sketch, PASS_DEVICE, PASS_DEVICE);
    let_device_stand_for_host(passes);
    if (!instantiates || !device->facts || !has_device_templates(device)) return;
    passes->on_first_answer(passes->context);
    run_passes(passes, pass_parse_fully, PASS_DEVICE, PASS_DEVICE);
    let_device_stand_for_host(passes);
}

void passes_parse(struct passes *passes, bool defers_host_pass) {
    struct pass_run *device = &passes->runs[PASS_DEVICE];
    if (!device->setup.request || !passes->runs[PASS_HOST].setup.request) {
        parse_only(passes, device->setup.request ? PASS_DEVICE : PASS_HOST);
        return;
    }
    passes->has_host_pass = !defers_host_pass || !dialect_of(device->setup.target.build)->is_imitated;
    if (!passes->has_host_pass) {
        run_passes(passes, pass_prepare, PASS_DEVICE, PASS_DEVICE);
        passes->has_host_pass = pass_may_differ_from_other(device);
    }
    run_needed_passes(passes, pass_parse_quickly);
    offer_first_answer(passes);
    run_needed_passes(passes, pass_parse_fully);
    passes->can_differ = pass_may_differ_from_other(device);
    if (!passes->has_host_pass && passes->can_differ) {
        passes->has_host_pass = true;
        run_passes(passes, pass_parse_fully, PASS_HOST, PASS_HOST);
    }
}

const struct facts *passes_facts(const struct passes *passes, enum pass pass) {
    return passes->runs[passes->has_host_pass ? pass : PASS_DEVICE].facts;
}
