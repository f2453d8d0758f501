// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a host-device lambda has an ellipsis. Here a device lambda has.
void prepare() { auto body = [] __device__(int, ...) {}; }
