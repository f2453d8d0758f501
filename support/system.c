#include "support/system.h"

#include "support/arena.h"
#include "support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <linux/limits.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

const char *system_own_executable(void) { return "/proc/self/exe"; }

void system_name_process(const char *name) { prctl(PR_SET_NAME, name); }

void system_signal_when_orphaned(int signal) { prctl(PR_SET_PDEATHSIG, signal); }

uint64_t system_resident_bytes(pid_t process) {
    char path[64], fields[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return 0;
    ssize_t length = read(descriptor, fields, sizeof fields - 1);
    close(descriptor);
    const char *second = length > 0 ? strchr(fields, ' ') : NULL;
    return second ? strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

uint64_t system_processor_nanoseconds(pid_t process) {
    clockid_t clock = 0;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

void system_lower_thread_priority(void) {
    enum { NICENESS = 10 };
    setpriority(PRIO_PROCESS, (id_t)syscall(SYS_gettid), NICENESS);
}

static void allow_cores_but(pthread_t thread, int core) {
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) != 0) return;
    cpu_set_t allowed = own;
    if (core >= 0 && CPU_COUNT(&own) > 1) CPU_CLR(core, &allowed);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
    /* If that thread has just ended, glibc has applied the call to this one. */
    sched_setaffinity(0, sizeof own, &own);
}

void system_keep_off_own_core(pthread_t thread) { allow_cores_but(thread, sched_getcpu()); }

void system_allow_all_cores(pthread_t thread) { allow_cores_but(thread, -1); }

bool system_open_memory_file(const char *bytes, size_t length, struct memory_file *file) {
    file->descriptor = memfd_create("xspaced", MFD_CLOEXEC);
    if (file->descriptor < 0) return false;
    snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", file->descriptor);
    if (write(file->descriptor, bytes, length) == (ssize_t)length) return true;
    close(file->descriptor);
    return false;
}

void system_trim_heap(void) { malloc_trim(0); }

struct library_search {
    bool (*is_wanted)(const char *path);
    const char *found;
};

static int try_library(struct dl_phdr_info *library, size_t size, void *data) {
    (void)size;
    struct library_search *search = data;
    if (search->is_wanted(library->dlpi_name)) search->found = library->dlpi_name;
    return search->found != NULL;
}

const char *system_loaded_library(bool (*is_wanted)(const char *path)) {
    struct library_search search = {is_wanted, NULL};
    dl_iterate_phdr(try_library, &search);
    return search.found;
}

int system_compare_versions(const char *one, const char *other) { return strverscmp(one, other); }

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

bool system_copy_file_attributes(const char *from, int to) {
    struct arena scratch = {0};
    char *names = arena_alloc(&scratch, XATTR_LIST_MAX), *value = arena_alloc(&scratch, XATTR_SIZE_MAX);
    ssize_t length = listxattr(from, names, XATTR_LIST_MAX);
    bool is_kept = length >= 0 || errno == ENOTSUP;
    fremovexattr(to, "system.posix_acl_access");
    for (const char *name = names; is_kept && name < names + length; name += strlen(name) + 1) {
        bool is_access_list = starts_with(name, "system.");
        if (!is_access_list && !starts_with(name, "user.") && !equals(name, "security.selinux")) continue;
        ssize_t size = getxattr(from, name, value, XATTR_SIZE_MAX);
        is_kept = (size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0) || !is_access_list;
    }
    int error = errno;
    arena_release(&scratch);
    errno = error;
    return is_kept;
}
