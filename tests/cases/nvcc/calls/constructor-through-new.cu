// build: nvcc -std=c++17
// about: new in a kernel runs a host-only constructor.
struct Node {
  int key;
  explicit Node(int k) : key(k) {}
};
__global__ void grow(Node** slot) {
  *slot = new Node(3);  // expect: error host-call-in-device-code
}
