/* What a text may do with some names, told from its tokens with no parser. It errs on the side of too much: every
 * branch of an #if counts, and so does a macro that may write such a name or paste it together. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_LINK_MENTIONS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_LINK_MENTIONS_H

#include "analysis/report/unit_summary.h"
#include "analysis/sources/includes/directives.h"

/* A plain declaration of a function makes only the two mentions about devices. */
enum mention {
    MENTION_DEFINES_FUNCTION = 1,
    MENTION_DEFINES_VARIABLE = 2,
    MENTION_DECLARES_FOR_DEVICE = 4,
    MENTION_DECLARES_FOR_DEVICE_ONLY = 8,
    MENTION_USES = 16,
};

typedef ARRAY(const struct macro_definition *) macro_list;

/* Both map to the sets of mentions that are sought. A macro may paste the rest of a word to its prefix. */
struct sought_words {
    struct map words, prefixes;
};

/* What a search looks for. With only its arena set, it seeks nothing. */
struct sought_names {
    struct arena *arena;
    struct sought_words plain, of_methods;
    struct map methods;      /* to the sought mentions, by a hash of class and name */
    string_list headers;     /* whose very inclusion is sought */
    bool seeks_registration; /* a call that gives the device access to host memory */
    bool seeks_everything;
    uint64_t hash; /* of all the above; 0 if nothing is sought */

    /* Set by `seek_through_macros`. */
    struct map macro_traits, macro_mentions; /* by name */
    struct map macro_aliases; /* to what is sought of the name that such a macro ends in, and stands for */
};

/* The name is a symbol's, and may be qualified. */
void seek_name(struct sought_names *sought, const char *name, unsigned mentions);
/* Seeks a method only where it is defined outside its class, so the mentions must not have MENTION_USES. */
void seek_symbol(struct sought_names *sought, const struct symbol *symbol, unsigned mentions);
void seek_header(struct sought_names *sought, const char *path);
void seek_registration(struct sought_names *sought);
void seek_everything(struct sought_names *sought);
/* Works out what each of these macros does with the sought names. Call it after all names have been added. */
void seek_through_macros(struct sought_names *sought, const macro_list *macros);

/* The set of the sought mentions that a file's code may make. */
unsigned mentions_in(const struct sought_names *sought, struct text code);
/* The same for a header that the subject reads too. Its inline functions and templates are no news to the subject, so
 * their definitions do not count. */
unsigned mentions_in_shared_header(const struct sought_names *sought, struct text code);

#endif
