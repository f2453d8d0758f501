// build: nvcc -std=c++17
// about: An instantiation that drops __device__ follows an include's closing bracket, and has a parenthesis in its arguments.
template <int Bytes> __device__ int words() { return Bytes / 4; }
#include <stddef.h>
template int words<sizeof(long)>();  // expect: warning conflicting-execution-spaces
