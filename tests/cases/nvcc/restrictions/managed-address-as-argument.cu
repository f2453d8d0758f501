// build: nvcc -std=c++17
// about: A managed variable's address is a template argument.
__managed__ int hits;
template <int *Counter> struct Tally {};
Tally<&hits> tally;  // expect: error restricted-variable-use
