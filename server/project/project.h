/* What a file's project says about it: its settings, its database entry, and for a header the source that includes it.
 * Calls block on the disk, so the language server makes them off its loop. One thread at a time. */
#ifndef XSPACED_SERVER_PROJECT_PROJECT_H
#define XSPACED_SERVER_PROJECT_PROJECT_H

#include "analysis/sources/request.h"

/* A project keeps what it has read, and reads a file again when it has changed. */
struct project;

enum { MOST_NAMED_DATABASES = 9 };

struct project_options {
    string_list databases;     /* -p: each is a build's database or its folder; with none, one is searched for */
    enum compiler_choice also; /* --also */
    bool no_toolkit;
    string_list workspace; /* the editor's folders; absolute */
    const char *directory; /* that a command runs in; NULL for the editor */
    bool is_short_lived;   /* like the project of a command, it need not look twice at a folder or a script */
};

/* A mistake in settings or a database. The rest of the file still applies. */
struct project_problem {
    const char *path; /* NULL for the editor's settings */
    unsigned line;    /* from 1; 0 if unknown */
    const char *message;
    bool hides_code; /* a build that was asked for goes unchecked, in part or wholly */
};

typedef ARRAY(struct project_problem) project_problems;

/* A build target that a unit is linked into. */
struct unit_target {
    const char *path;               /* see build_target.h */
    const char *database_path;      /* NULL if the target is known from the build scripts */
    struct compile_command command; /* the unit's */
};

/* These are the settings that only the language server has a use for. */
struct editor_switches {
    bool omits_other_files; /* there is no link and no index */
    bool hides_closed_file_problems, hides_code_lenses;
};

struct resolution {
    bool is_gpu_code;                  /* false for plain C++ that no CUDA or HIP build touches */
    bool may_be_plain_cpp;             /* it is taken for GPU code only by signs that a host compiler accepts too */
    struct analysis_request request;   /* complete but for what the caller adds, such as `unsaved` */
    const char *database_path;         /* NULL if there is none */
    const char *entry_path;            /* the file whose entry gave the command; NULL if there is none */
    ARRAY(struct unit_target) targets; /* of all its builds, in their order; none unless the file is to be linked */
    const char *settings_path;         /* NULL if there is none */
    const char *baseline_path;         /* that the settings name; or NULL */
    const char *root;                  /* the top of its project, as far as anything shows */
    const char *settings_folder;       /* where a first settings file belongs */
    const char *database_advice;       /* how to come by a command, if it is guessed; else NULL */
    bool lacks_torch;                  /* it is guessed to need PyTorch's headers, and there are none */
    string_list
        watched; /* paths, existing or not, whose change can change this; for a folder, an entry's coming or going */
    project_problems problems;
    struct editor_switches editor;
};

/* Returns the unit's path as the lists of its targets' sources have it. */
static inline const char *listed_unit_path(const struct resolution *resolution) {
    return resolution->entry_path ? resolution->entry_path : resolution->request.unit_path;
}

struct project *project_new(const struct project_options *options);
void project_free(struct project *project);

/* Takes the editor's settings as JSON text, with the keys of `.xspaced.json`. Relative paths start at the file's
 * workspace folder, or else at `root`, which may be NULL. */
void project_set_editor_settings(struct project *project, const char *json, const char *root);

/* `path` is absolute. Everything in the resolution lives in the arena. */
void project_resolve(struct project *project, struct arena *arena, const char *path, struct resolution *resolution);

/* Returns whether the setting `exclude` leaves the file out of `check`, of links, and of all work on the whole project.
 */
bool project_excludes(struct project *project, const char *path);

/* All the sources of the build target, but those that are excluded. */
program_sources project_program_sources(struct project *project, struct arena *arena, const struct unit_target *target);
/* Lists the other sources of the resolution's first target. There are none unless its request wants a summary. */
program_sources project_other_sources(struct project *project, struct arena *arena,
                                      const struct resolution *resolution);

struct project_sources {
    string_list databases;
    string_list idle_databases; /* those of them that build no GPU code */
    string_list paths;          /* absolute, sorted, each once */
    string_list excluded;       /* what `paths` would also have but for the setting `exclude` */
    bool is_from_database;      /* or else the sources are those of `project_find_sources` */
    bool is_part;               /* they were found in a folder below the project's top */
    project_problems problems;
};

/* Lists the project's GPU sources, with or without a database. They are all the CUDA and HIP entries of the databases
 * that apply in `directory`; from then on, those files get their commands from that database, unless an option or a
 * setting names one. If there is no such entry, they are those that are found under `directory`, unless that is the
 * home folder or a shared one. */
void project_list_sources(struct project *project, struct arena *arena, const char *directory,
                          struct project_sources *sources);
/* Adds the GPU sources under the folder that `sources` lacks, as the build scripts or the files' text show them. It
 * leaves out libraries' sources, and those that another source there includes. */
void project_find_sources(struct project *project, struct arena *arena, const char *folder,
                          struct project_sources *sources);
/* Adds the headers under the folder that are GPU code, in the same way. */
void project_find_headers(struct project *project, struct arena *arena, const char *folder,
                          struct project_sources *sources);

struct header_uses {
    string_list sources;  /* the GPU sources that may include it, in any of the builds; one may come twice */
    string_list included; /* the files that it may include in turn, itself first; one may come twice */
};

/* The result is empty for a source that has a GPU entry of its own. This assumes that no file changes between calls. */
struct header_uses project_header_uses(struct project *project, struct arena *arena, const char *path);

#endif
