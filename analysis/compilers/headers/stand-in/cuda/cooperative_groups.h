#include <cuda_runtime.h>
#include <xspaced/cooperative_groups.h>
