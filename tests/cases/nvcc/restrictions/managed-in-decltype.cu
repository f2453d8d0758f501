// build: nvcc -std=c++17
// about: A managed variable is the operand of decltype.
__managed__ int hits;
decltype(hits) snapshot() { return hits; }  // expect: error restricted-variable-use
