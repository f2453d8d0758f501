// build: nvcc -std=c++20
// about: A designated initializer leaves a member to a default that calls the host.
int clock_seed();
struct Draw { int seed = clock_seed(); int count; };  // expect: error host-call-in-device-code
__global__ void draw(int *out) { Draw d{.count = 3}; *out = d.seed; }
