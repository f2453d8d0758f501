// build: nvcc -std=c++17
// about: host memory goes to another file behind a reference, or inside an object
#include "row.h"
int main() {
    float *host = new float, *device;
    cudaMalloc(&device, 4);
    lay_out(Ruler{{1, 2}}, device);
    copy({device, device});
    copy({host, device}); // expect: hazard host-memory-in-device-code
    clear({host, device});
    clear({device, host}); // expect: hazard host-memory-in-device-code
    mark(host); // expect: hazard host-memory-in-device-code
}
