// build: nvcc -std=c++17
// about: The keyword before a member template, on a line of its own, and a class's instantiation with a parenthesis, redeclare no function.
template <int Bytes> struct Tile {
    __device__ Tile() {}
    template <class T> __device__ T as() const { return Bytes; }
    template <int Axis> static __device__ int extent() { return Axis; }
};
template <class T> __device__ int read(T tile, T *other) {
    return tile.  // a comment may stand between
        template as<int>() + other->
        template as<int>() + T::
        template extent<1>();
}
template struct Tile<sizeof(int)>;
template <class T> __device__ T twice(T v) { return v + v; }
template short twice<short>(short) __device__;
