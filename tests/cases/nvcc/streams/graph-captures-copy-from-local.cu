// build: nvcc -std=c++17 -arch=sm_90
// about: a captured copy keeps the address of a local vector, which is gone when the graph runs
#include <vector>
void upload_shape(int *on_gpu, cudaStream_t stream) {
    std::vector<int> shape(4, 7);
    cudaMemcpyAsync(on_gpu, shape.data(), 4 * sizeof(int), cudaMemcpyHostToDevice, stream); // expect: hazard dangling-graph-copy
}
int main() {
    int *on_gpu;
    cudaMalloc(&on_gpu, 4 * sizeof(int));
    cudaStream_t work;
    cudaStreamCreate(&work);
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal);
    upload_shape(on_gpu, work); // allow
    cudaStreamEndCapture(work, &graph);
    cudaGraphInstantiate(&ready, graph);
    cudaGraphLaunch(ready, work);
    cudaStreamSynchronize(work);
    int first = 0;
    cudaMemcpy(&first, on_gpu, sizeof first, cudaMemcpyDeviceToHost);
    return first != 7;
}
