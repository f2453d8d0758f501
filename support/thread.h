/* A function that runs on a thread of its own. Its stack is large, since the code that we parse can nest deeply. */
#ifndef XSPACED_SUPPORT_THREAD_H
#define XSPACED_SUPPORT_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* A zeroed one is not running. It must stay where it is while it runs. */
struct thread {
    void (*run)(void *context);
    void *context;
    pthread_t id;
    bool is_running;
};

/* If the system has no thread to spare, the function runs at once on the caller's. */
void thread_start(struct thread *thread, void (*run)(void *context), void *context);
/* Moves a thread that has just started to another core. The system may else take milliseconds to do so, while the
 * caller goes on with its own work. */
void thread_move_aside(struct thread *thread);
/* Returns when the thread is not running. */
void thread_await(struct thread *thread);

#endif
