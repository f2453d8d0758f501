#include "server/lsp/lsp.h"

#include <stdio.h>

int lsp_serve(const struct project_options *options) {
    (void)options;
    fputs("xspaced: this build has no language server yet\n", stderr);
    return 1;
}
