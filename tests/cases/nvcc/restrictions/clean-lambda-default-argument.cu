// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the host's wrapper of a host-device lambda loses its default argument. Here the argument is given.
int rounded(int v) {
    auto round_up = [] __host__ __device__(int x, int to = 8) { return (x + to - 1) / to * to; };
    return round_up(v, 8);
}
