/* One question about a file or a folder, and the settings and databases that apply to it. Private to this folder. */
#ifndef XSPACED_SERVER_PROJECT_QUERY_H
#define XSPACED_SERVER_PROJECT_QUERY_H

#include "server/project/all_includers.h"
#include "server/project/database_search.h"
#include "server/project/extent.h"
#include "server/project/includers.h"
#include "server/project/scripts/build_model.h"
#include "server/project/settings.h"

struct project {
    struct arena arena;
    string_list databases; /* of -p: absolute */
    enum compiler_choice also;
    string_list workspace;
    const char *directory;
    bool no_toolkit;
    bool follows_changes; /* so each question looks again at the folders and scripts that it rests on */
    char *editor_settings, *editor_root;
    string_list listing_databases; /* those whose sources have been listed */
    struct database_shelf shelf;
    struct source_tree tree;   /* read it through `query_tree` */
    struct model_shelf models; /* read it through `query_models` */
    struct includers includers;
    struct all_includers all_includers;
};

/* The caller sets the fields up to `resolution`, and zeroes the rest. */
struct query {
    struct project *project;
    struct arena *arena;
    const char *path; /* NULL when the question is about the folder */
    const char *folder;
    struct resolution *resolution;

    struct settings settings;
    struct database *database;
    struct lookup lookup;
    ARRAY(string_list) builds; /* for each database that is named, where it may be */
    bool has_opened_tree, has_refreshed_models;
};

/* Fills in the rest of the query, and the resolution's `settings_path`, `database_path` and `problems`. */
void query_read_project(struct query *query);
/* Fills in only the settings, and what the resolution says of them. */
void query_read_settings(struct query *query);
/* Adds the path to those whose change can change the resolution. */
void query_watch(struct query *query, const char *path);
void query_watch_response_files(struct query *query, const struct compile_command *command);
/* Returns the innermost workspace folder that holds the file, or else the editor's root, which may be NULL. */
const char *query_editor_root(const struct query *query);
struct landmarks query_landmarks(const struct query *query);
/* Returns a request that has only the file's path, its overrides, and the folders of its project and libraries. */
struct analysis_request query_request(const struct query *query);
/* Returns the project's tree, open on the file's roots. */
struct source_tree *query_tree(struct query *query);
/* Returns the project's models of build scripts, as those are now. */
struct model_shelf *query_models(struct query *query);
/* Returns whether the query has a database, and that builds any GPU code. */
bool query_has_gpu_entries(const struct query *query);
/* Whether a GPU source may have the file as a part of itself, and so is worth looking for. */
bool query_may_be_included(struct query *query);
/* Chooses among the places where one build's database may be: the first that builds GPU code or is broken, or else the
 * first. Returns NULL if there is none. The shelf owns the result. */
struct database *likeliest_database(struct project *project, const string_list *candidates);

#endif
