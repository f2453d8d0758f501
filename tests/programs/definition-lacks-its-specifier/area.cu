// build: nvcc -std=c++17 -rdc=true
// about: the definition is for the host
float area(float radius) { return 3 * radius * radius; }
