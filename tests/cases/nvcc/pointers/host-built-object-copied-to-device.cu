// build: nvcc -std=c++17
// about: An object with virtual functions is uploaded with cudaMemcpy, so the kernel's virtual call goes through the host's table.
struct Channel {
  int width;
  __host__ __device__ virtual int capacity() const { return 8 * width; }
};
__global__ void measure(const Channel* channel, int* out) { *out = channel->capacity(); }

int main() {
  Channel channel;
  channel.width = 4;
  Channel* uploaded;
  int *out, capacity = 0;
  cudaMalloc(&uploaded, sizeof channel);
  cudaMalloc(&out, sizeof(int));
  cudaMemcpy(uploaded, &channel, sizeof channel, cudaMemcpyHostToDevice); // expect: hazard polymorphic-kernel-argument
  measure<<<1, 1>>>(uploaded, out);
  return cudaMemcpy(&capacity, out, sizeof capacity, cudaMemcpyDeviceToHost) != cudaSuccess || capacity != 32;
}
