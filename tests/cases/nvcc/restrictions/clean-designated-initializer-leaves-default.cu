// build: nvcc -std=c++20
// about: In the faulty twin, a designated initializer leaves a member to a default that calls the host. Here it sets that member too.
int clock_seed();
struct Draw { int seed = clock_seed(); int count; };
__global__ void draw(int *out) { Draw d{.seed = 1, .count = 3}; *out = d.seed; }
