// build: nvcc -std=c++17
// about: Enumerators, const scalars and conditionals between them are used by value.
enum class Border { clamp, wrap };
static const float epsilon = 1e-6f;
const double tau = 6.283185307179586;
struct Limits { static const int least = -8; static constexpr int most = 8; };
__global__ void wrap(float* v, Border border) {
  const int bound = border == Border::clamp ? Limits::least : Limits::most;
  *v = *v * tau + epsilon + bound;
}
