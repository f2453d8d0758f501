// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable's address initializes a constexpr pointer. Here the address is taken at run time.
__managed__ int hits;
int *counter() { return &hits; }
