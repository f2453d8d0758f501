/* A baseline: the findings that a project has chosen to live with. The file is JSON Lines, a version and then one
 * entry a line, so that a change to one entry touches no other line. docs/command-line.md states the format. */
#ifndef XSPACED_SERVER_PROJECT_BASELINE_H
#define XSPACED_SERVER_PROJECT_BASELINE_H

#include "analysis/report/report.h"
#include "server/project/problem.h"
#include "support/buffer.h"
#include "support/map.h"

enum { BASELINE_SIZE_LIMIT = 16 << 20 };

/* What stays the same about a finding when lines move, or a release rewords it. All three are valid UTF-8. */
struct finding_identity {
    const char *path, *rule;
    const char *text; /* see `identifying_text` */
};

/* How bad a finding is. An entry does not hold one that has become worse in either way. */
struct gravity {
    enum severity severity;
    bool is_reached_by_kernel;
};

struct recorded_finding {
    struct gravity gravity;
    /* These tell an entry's findings apart, so that two shards which each meet one of them record both. */
    unsigned nth_line; /* among the file's lines with this text, from 1 */
    unsigned offset;   /* in that line, not counting blanks */
};

struct baseline_entry {
    struct finding_identity identity; /* its path is relative to the baseline's folder */
    unsigned count;
    ARRAY(struct recorded_finding) findings; /* `count` of them; or none, and then it holds findings of any gravity */
    bool is_indirect; /* other files lead to it, so checking its own file alone does not show that it is gone */
    unsigned line;    /* its line in the baseline's file; 0 if it was not read from there */
};

/* Everything lives in the arena. */
struct baseline {
    struct arena *arena;
    const char *path;
    const char *real_folder;
    uint64_t hash; /* of the file; 0 if it cannot be used */
    ARRAY(struct baseline_entry) entries;
    struct map positions; /* of the entries, from 1, by `identity_key` */
};

/* Makes an empty baseline for the file at this absolute path. */
struct baseline *baseline_new(struct arena *arena, const char *path);
/* Reads the log's file into the log's arena. A faulty baseline is logged and comes back empty, so it hides nothing. */
struct baseline *baseline_read(struct problem_log *log);
/* Appends the file's contents, sorted, and without the entries whose count is 0. */
void baseline_write(const struct baseline *baseline, struct buffer *out);

/* Returns false for the rules which say that an analysis failed. */
bool baseline_may_hold(const struct rule *rule);
/* How the baseline names a file. */
const char *baseline_path_of(struct arena *arena, const struct baseline *baseline, const char *real_path);
/* Returns the entry, adding it with a count of 0 if it is new. The pointer is valid until the next call. */
struct baseline_entry *baseline_add(struct baseline *baseline, struct finding_identity identity);

/* Adds the findings that `other` has and the baseline's own entry lacks. Returns how many they are. */
unsigned baseline_merge(struct baseline *baseline, const struct baseline_entry *other);

/* A tally matches one run's findings with a baseline. The caller sets `arena` and `baseline`, and zeroes the rest. */
struct baseline_tally {
    struct arena *arena;
    const struct baseline *baseline;
    struct entry_tally {
        unsigned met, held;
        bool *is_taken; /* for each recorded finding */
    } *entries;
};

enum holding { FINDING_IS_NEW, FINDING_IS_WORSE, FINDING_IS_HELD };

/* Matches a finding with the baseline. If it is held, it uses up one of its entry's findings. */
enum holding baseline_take(struct baseline_tally *tally, struct finding_identity identity, struct gravity gravity);
/* How many findings with the entry's identity there have been. */
unsigned baseline_met(const struct baseline_tally *tally, const struct baseline_entry *entry);

/* The start of a line of source, trimmed, with one space for each run of blanks. */
const char *identifying_text(struct arena *arena, struct text line);
/* Two identities have the same key if they differ at most in the blanks of their texts. */
const char *identity_key(struct arena *arena, struct finding_identity identity);

#endif
