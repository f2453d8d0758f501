// build: nvcc -std=c++17 -rdc=true
// about: The files share 64 KiB, and a variable that only host code names counts too.
__constant__ int sines[9000];
void set(const int *from) { cudaMemcpyToSymbol(sines, from, sizeof sines); }
