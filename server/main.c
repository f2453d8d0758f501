#include "server/lsp/lsp.h"
#include "server/workers/pool.h"
#include "support/text.h"

int main(int count, char **arguments) {
    if (count > 1 && equals(arguments[1], "--worker")) return worker_main();
    return lsp_serve(&(struct project_options){0});
}
