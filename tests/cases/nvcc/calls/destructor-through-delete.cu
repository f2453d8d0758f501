// build: nvcc -std=c++17
// about: delete in a kernel runs a host-only destructor.
struct Node {
  int* payload;
  ~Node() { payload = nullptr; }
};
__global__ void release(Node* node) {
  delete node;  // expect: error host-call-in-device-code
}
