// build: nvcc -std=c++17
// about: A constant folds even if its initializer is on a later declaration.
extern const int lanes;
const int lanes = 32;
struct Tile { static const int rows; };
const int Tile::rows = 8;
template <class T> struct Block { static const int warps; };
template <class T> const int Block<T>::warps = 4;
__global__ void threads(int *out) { *out = lanes * Tile::rows * Block<float>::warps; }
