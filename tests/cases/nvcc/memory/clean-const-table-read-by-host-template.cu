// build: nvcc -std=c++17
// about: The host's shadow of a const device table holds its values.
__constant__ const int weights[] = {1, 2, 1};
template <class T> T weight(T i) { return weights[i]; }
int centre(int i) { return weight(i); }
