// build: nvcc -std=c++17 -DCALL=seed() -DAPI=int
// about: no header that stands in for the toolkit's takes a macro away from the command.
API seed();
__global__ void draw(API *out) { *out = CALL; }  // expect: error host-call-in-device-code
