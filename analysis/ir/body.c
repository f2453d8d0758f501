#include "analysis/ir/body.h"

#include "support/hash.h"
#include "support/text.h"

uint64_t capture_key(const char *name) { return equals(name, "this") ? CAPTURED_THIS_KEY : hash_string(0, name); }

uint64_t key_of_member(const char *class, const char *member) { return hash_string(hash_string(0, member), class); }
