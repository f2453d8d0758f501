#include "analysis/ir/body.h"

#include "support/hash.h"
#include "support/text.h"

uint64_t capture_key(const char *name) { return equals(name, "this") ? CAPTURED_THIS_KEY : hash_string(0, name); }
