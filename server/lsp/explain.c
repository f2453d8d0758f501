#include "server/lsp/explain.h"

#include "analysis/diagnostics/rules/table.h"
#include "analysis/driver/cache/store.h"
#include "server/cli/rule_page.h"
#include "support/file.h"
#include "support/uri.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void explain_on_request(struct server *server, json_t *id, json_t *params) {
    const char *name = json_c_string(json_object_get(params, "rule"));
    const struct rule *rule = name ? rule_named(name) : NULL;
    if (!rule) {
        client_refuse(&server->client, id, RPC_INVALID_PARAMS, "rule must be the name of one of xspaced's rules");
        return;
    }
    struct buffer page = {0};
    rule_page(&page, rule);
    client_reply(&server->client, id, json_pack("{so}", "markdown", json_text(buffer_string(&page))));
    buffer_release(&page);
}

/* The file is written in place, so that a killed server leaves no temporary file. Servers that race write the same
 * bytes. */
static bool ensure_contents(struct arena *arena, const char *path, const char *contents) {
    size_t length = strlen(contents);
    struct text present;
    if (file_read(arena, path, length, &present) == 0 && equals(present.bytes, contents)) return true;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) return false;
    bool is_written = write(descriptor, contents, length) == (ssize_t)length;
    return close(descriptor) == 0 && is_written;
}

/* Returns the page's path, or NULL if it cannot be written. */
static const char *write_page(struct arena *arena, const struct rule *rule) {
    const char *cache = cache_directory(arena);
    if (!cache) return NULL;
    mkdir(arena_format(arena, "%s/rules", cache), S_IRWXU);
    const char *path = arena_format(arena, "%s/rules/%s.md", cache, rule->name);
    struct buffer page = {0};
    rule_page(&page, rule);
    return ensure_contents(arena, path, buffer_finish(&page, arena)) ? path : NULL;
}

const char *explain_page_uri(struct server *server, const struct rule *rule) {
    void **slot = map_slot(&server->arena, &server->rule_pages, rule->name, strlen(rule->name));
    if (!*slot) {
        struct arena arena = {0};
        const char *path = write_page(&arena, rule);
        *slot = path ? uri_from_path(&server->arena, path) : arena_string(&server->arena, "");
        arena_release(&arena);
    }
    const char *uri = *slot;
    return *uri ? uri : NULL;
}
