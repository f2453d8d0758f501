// build: nvcc -std=c++17
// about: A returned prvalue is built in place, so the host-only copy constructor is not called.
struct Token {
  int id;
  __device__ explicit Token(int i) : id(i) {}
  Token(const Token& other);
};
__device__ Token make_token(int id) { return Token(id); }
__global__ void mint(int* out) {
  Token token = make_token(3);
  *out = token.id;
}
