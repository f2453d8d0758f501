// build: nvcc -std=c++17
// about: A managed variable's address before a greater-than sign is no template argument.
__managed__ int hits;
int *limit;
using Order = decltype(&hits > limit);
