/* Links a program of generated summaries, and prints a Markdown row: files, symbols, ms, MB held, MB more to link. */
#include "analysis/diagnostics/link/linker.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { FUNCTIONS_IN_A_FILE = 50, DECIMAL = 10 };

static const struct site somewhere = {{SUBJECT_FILE, 1, 2}, {SUBJECT_FILE, 1, 2}};

static uint32_t add_function(struct report *report, size_t file, int number, enum execution_space space,
                             bool has_device_code) {
    const char *name = arena_format(&report->arena, "_ZN7project4file%zu8function%dEPfS1_i", file, number);
    array_push(&report->arena, &report->summary.symbols,
               (struct symbol){name, name, somewhere, .space = space, .has_device_code = has_device_code,
                               .has_host_code = space == SPACE_HOST, .is_sole = has_device_code});
    return (uint32_t)report->summary.symbols.count - 1;
}

static void add_call(struct report *report, uint32_t caller, uint32_t callee) {
    array_push(&report->arena, &report->summary.uses, (struct symbol_use){caller, callee, somewhere, true});
}

/* Its kernel calls each of its functions, and each of those one in the next file. The last file's are host code. */
static struct report *generate_file(size_t file, size_t files) {
    struct report *report = report_new("/project/file.cu");
    report->summary = (struct unit_summary){.is_whole = true, .is_relocatable = true};
    bool is_last = file + 1 == files;
    uint32_t kernel = add_function(report, file, -1, SPACE_KERNEL, true);
    for (int number = 0; number < FUNCTIONS_IN_A_FILE; number++) {
        uint32_t function = add_function(report, file, number, is_last ? SPACE_HOST : SPACE_DEVICE, !is_last);
        if (is_last) continue;
        add_call(report, kernel, function);
        add_call(report, function, add_function(report, file + 1, number, SPACE_DEVICE, false));
    }
    return report;
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

int main(int count, char **arguments) {
    size_t files = count == 2 ? strtoul(arguments[1], NULL, DECIMAL) : 0, symbols = 0;
    if (files < 2) {
        fputs("usage: linking FILES, which is at least 2\n", stderr);
        return 2;
    }
    struct arena arena = {0};
    link_units units = {0};
    double empty = peak_megabytes();
    for (size_t file = 0; file < files; file++) {
        array_push(&arena, &units, (struct link_unit){.report = generate_file(file, files)});
        symbols += array_last(&units)->report->summary.symbols.count;
    }
    double held = peak_megabytes();
    clock_t start = clock();
    link_program(&units, false);
    double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    if (!units.items[files - 2].linked) {
        fputs("linking: the host-only definitions were not found\n", stderr);
        return 1;
    }
    printf("| %zu | %zu | %.0f | %.0f | %.0f |\n", files, symbols, milliseconds, held - empty, peak_megabytes() - held);
    return 0;
}
