/* What a client says that it can do. Whatever it leaves out, it cannot. */
#ifndef XSPACED_PROTOCOL_CAPABILITIES_H
#define XSPACED_PROTOCOL_CAPABILITIES_H

#include "protocol/json.h"
#include "protocol/source.h"

struct capabilities {
    enum position_encoding encoding;
    bool markdown_hover;
    bool related_information, code_description;
    bool pulls_diagnostics, related_documents, diagnostic_refresh;
    bool inlay_hint_refresh, code_lens_refresh;
    bool code_action_literals, preferred_actions, document_changes, creates_files;
    bool configuration;
    bool work_done_progress;
};

/* `value` is `initialize`'s `capabilities`, and may be NULL. */
struct capabilities capabilities_read(const json_t *value);

#endif
