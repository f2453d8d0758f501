#include "support/system.h"

#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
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

unsigned system_processor_count(void) { return (unsigned)sysconf(_SC_NPROCESSORS_ONLN); }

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
