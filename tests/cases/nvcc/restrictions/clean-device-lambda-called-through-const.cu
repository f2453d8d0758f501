// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a host loop calls a device lambda through a const reference, which its placeholder does not allow. Here the lambda is for both sides.
template <class Step> void repeat(int times, const Step &step) {
    while (times--) step(times);
}
void number(int *v) { repeat(4, [=] __host__ __device__(int i) { v[i] = i; }); }
