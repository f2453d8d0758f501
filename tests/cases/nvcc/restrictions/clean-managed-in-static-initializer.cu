// build: nvcc -std=c++17
// about: A global's initializer reads a managed variable, for which nvcc starts the runtime itself.
__managed__ int hits = 3;
int first_hits = hits;
