/* What a project says of its flags in files that need no interpreter: setup.py, and the settings of editors. Files are
 * read, never run. Whatever is not understood is passed over without a word, since the files are other tools'. */
#ifndef XSPACED_SERVER_PROJECT_STATED_STATEMENTS_H
#define XSPACED_SERVER_PROJECT_STATED_STATEMENTS_H

#include "server/project/scripts/run.h"

/* Set the first three fields, and zero the rest. Everything lives in the arena. */
struct statements {
    struct arena *arena;
    const char *path; /* the file whose flags are wanted */
    const char *root; /* of its project */
    ARRAY(struct stated_flags) flags;
    string_list files;            /* that were read or looked for */
    const char *torch_extension;  /* the name of the PyTorch extension that a script builds; or NULL */
    bool uses_torch;              /* the caller may know this too */
    bool replaces_torch_flags;    /* a script empties or rewrites the list of flags that PyTorch gives the compiler */
    bool lacks_torch;             /* its headers were not found */
    const char *named_database;   /* the file or folder that the settings of an editor name; or NULL */
    const char *database_command; /* that would write a database; or NULL */
    const char *database_folder;  /* where it would be run */
};

/* Reads the scripts and settings in each folder from the root down to the file's. `language` is the file's own. */
void statements_gather(struct statements *statements, enum gpu_language language);

/* Reads only the settings of editors in those folders. It is enough to learn `named_database`. */
void statements_gather_from_editors(struct statements *statements);

/* For the readers. */

/* False if there is no such file, or it is too large. The text has no BOM, and a NUL after it. */
bool statements_read(struct statements *statements, const char *path, struct text *text);
/* Leaves out flags that have no words. */
void statements_add(struct statements *statements, struct stated_flags flags);

/* Says whether the folder has such a script. */
bool read_setup_py(struct statements *statements, const char *folder);
void read_compile_flags(struct statements *statements, const char *folder);
void read_clangd_settings(struct statements *statements, const char *folder);
void read_cpptools_settings(struct statements *statements, const char *folder);
/* The headers of torch and Python, and the flags that PyTorch gives an extension. They go before all others. */
void add_pytorch_flags(struct statements *statements, const string_list *folders, enum gpu_language language);

#endif
