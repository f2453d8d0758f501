// build: nvcc -std=c++17
// about: host memory is right for both
void copied(float *v);
void chosen(float *v, bool on_device);
int main() {
    float v = 1;
    copied(&v);
    chosen(&v, false);
}
