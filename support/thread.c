#include "support/thread.h"

#include "support/system.h"

enum { STACK_SIZE = 64 * 1024 * 1024 };

static void *enter(void *data) {
    struct thread *thread = data;
    thread->run(thread->context);
    return NULL;
}

void thread_start(struct thread *thread, void (*run)(void *context), void *context) {
    *thread = (struct thread){run, .context = context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    thread->is_running = pthread_create(&thread->id, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (!thread->is_running) run(context);
}

void thread_move_aside(struct thread *thread) {
    if (!thread->is_running) return;
    system_keep_off_own_core(thread->id);
    system_allow_all_cores(thread->id);
}

void thread_await(struct thread *thread) {
    if (thread->is_running) pthread_join(thread->id, NULL);
    thread->is_running = false;
}
