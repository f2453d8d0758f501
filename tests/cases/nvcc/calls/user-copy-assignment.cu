// build: nvcc -std=c++17
// about: Assignment in a kernel goes through a host-only operator.
struct Sample {
  float value;
  Sample& operator=(const Sample& other) { value = other.value; return *this; }
};
__global__ void shift(Sample* samples) {
  samples[0] = samples[1];  // expect: error host-call-in-device-code
}
