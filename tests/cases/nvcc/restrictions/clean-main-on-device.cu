// build: nvcc -std=c++17
// about: In the faulty twin, main is a device function. Here it is host code.
int main() { return 0; }
