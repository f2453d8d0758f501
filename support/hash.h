/* 64-bit content hashes (XXH3), the same in every process. To hash several values, seed each with the last result. */
#ifndef XSPACED_SUPPORT_HASH_H
#define XSPACED_SUPPORT_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length);
uint64_t hash_string(uint64_t seed, const char *string);
uint64_t hash_number(uint64_t seed, uint64_t number);

#endif
