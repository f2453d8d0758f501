// build: nvcc -std=c++17
// about: A range's sentinel and a source's constness choose the overload.
struct Steps {
    struct Position {
        int at;
        bool operator!=(const Position &other) const { return at != other.at; }
        __device__ bool operator!=(int end) const { return at < end; }
        __device__ int operator*() const { return at; }
        __device__ void operator++() { at++; }
    };
    __device__ Position begin() const { return {0}; }
    __device__ int end() const { return 4; }
};
struct Frozen { __device__ Frozen() {} __device__ Frozen(const Frozen &) {} Frozen(Frozen &); };
struct Thawed { __device__ Thawed() {} __device__ Thawed(Thawed &) {} Thawed(const Thawed &); };
struct Both { Frozen frozen; Thawed thawed; };
__global__ void walk(int *out) {
    for (int step : Steps{}) out[step] = 1;
    const Frozen frozen;
    Thawed thawed;
    Both both{frozen, thawed};
}
