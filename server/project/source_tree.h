/* What the text of a project's files shows where no command says: which of them are GPU code, and in which language.
 * An #include means the nearest file of its name. One thread at a time. */
#ifndef XSPACED_SERVER_PROJECT_SOURCE_TREE_H
#define XSPACED_SERVER_PROJECT_SOURCE_TREE_H

#include "analysis/sources/includes/include_graph.h"

/* A zeroed tree is empty. It reads the disk only when a question needs that. */
struct source_tree {
    struct header_index index;
    struct scan_cache scans;
    struct arena arena;         /* holds the rest, until the tree is next opened afresh */
    struct include_graph graph; /* of the includes that are not optional; its `guessing` has the roots */
};

/* Chooses the folders that the questions below are about. What the tree has learnt of them is kept only if the caller
 * can assume that no file has changed. This ends the life of earlier scans. */
void source_tree_open(struct source_tree *tree, const string_list *roots, bool may_have_changed);
void source_tree_release(struct source_tree *tree);

/* The scan is empty if the file cannot be read. */
const struct source_scan *source_tree_scan(struct source_tree *tree, const char *path);
/* Lists the other sources and headers, the nearest first. With no roots, it lists those in the file's folder. The list
 * is in the arena, and borrows the paths until the tree is next opened. */
string_list source_tree_around(struct source_tree *tree, struct arena *arena, const char *path);

struct reached_code {
    enum gpu_evidence evidence;
    bool looks_like_hip, looks_like_cuda;
    string_list files; /* the first few that were read, the file itself first; in the caller's arena */
};

/* Finds the GPU code in the file, in the macros that it uses, and in what it includes whatever macros are defined. A
 * header's portable code does not count, since plain C++ includes that too. */
struct reached_code source_tree_reach(struct source_tree *tree, struct arena *arena, const char *path);
/* Returns the language of the nearest file that shows one, or else CUDA. */
enum gpu_language source_tree_language(struct source_tree *tree, const char *path);
/* Returns whether one of the nearest files has an #include with the file's name. This is far cheaper than a search. */
bool source_tree_is_named_nearby(struct source_tree *tree, const char *path);

#endif
