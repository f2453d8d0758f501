// build: nvcc -std=c++17
// about: it sets its copy
#include "gain.cuh"
void prepare() { set_gain(2); }
