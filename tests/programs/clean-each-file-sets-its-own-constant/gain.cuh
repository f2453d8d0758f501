static __constant__ float gain;
static void set_gain(float value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }
