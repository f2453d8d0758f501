// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable is the operand of decltype. Here it is in parentheses there.
__managed__ int hits;
decltype((hits)) snapshot() { return hits; }
