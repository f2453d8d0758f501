// build: nvcc -std=c++17
// about: A pool may hold pinned memory, but the stream's own is the device's.
void from_pool(cudaMemPool_t pool) { int *cells; cudaMallocAsync(&cells, 64, pool, 0); *cells = 7; }
void from_stream() { int *cells; cudaMallocAsync(&cells, 64, 0); *cells = 7; } // expect: hazard device-memory-in-host-code
