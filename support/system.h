/* The calls that only Linux or its C library has. Another system needs another system.c, and no other change. */
#ifndef XSPACED_SUPPORT_SYSTEM_H
#define XSPACED_SUPPORT_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* A path that runs this very executable, even after an upgrade has replaced its file. Safe in a signal handler. */
const char *system_own_executable(void);
/* Sets the name that `ps` shows. */
void system_name_process(const char *name);
void system_signal_when_orphaned(int signal);

/* Both are 0 where the system does not say. */
uint64_t system_resident_bytes(pid_t process);
uint64_t system_processor_nanoseconds(pid_t process);
/* Reads a monotonic clock. */
double system_seconds(void);

/* Copies the access list, security label and user attributes of `from` to the open file, in place of any access list
 * that it inherited. Returns false, with `errno` set, if the access list cannot be copied. */
bool system_copy_file_attributes(const char *from, int to);

/* Makes the calling thread, and no other, give way to the rest of the machine's work. */
void system_lower_thread_priority(void);
/* Lets the thread run on all of the calling thread's cores but the one that it is on now, if there are others. */
void system_keep_off_own_core(pthread_t thread);
/* Lets the thread run on all of the calling thread's cores. */
void system_allow_all_cores(pthread_t thread);

/* A file that is on no disk. Only this process can open its path, and only until the descriptor is closed. */
struct memory_file {
    int descriptor;
    char path[32];
};

bool system_open_memory_file(const char *bytes, size_t length, struct memory_file *file);

/* Hands the heap's free memory back. */
void system_trim_heap(void);

/* Returns the path of the first loaded library that `is_wanted` accepts, or NULL. The path lives as long as the
 * process. */
const char *system_loaded_library(bool (*is_wanted)(const char *path));
/* Compares like `strcmp`, except that runs of digits compare as numbers. */
int system_compare_versions(const char *one, const char *other);

#endif
