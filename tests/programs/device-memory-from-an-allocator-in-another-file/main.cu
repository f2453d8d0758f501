// build: nvcc -std=c++17
// about: the host reads both
float *take(int count);
void take_into(float **block);
int main() {
    float *first = take(4), *second;
    take_into(&second);
    float sum = first[0]; // expect: hazard device-memory-in-host-code
    return sum + second[0]; // expect: hazard device-memory-in-host-code
}
