#include <hip/hip_runtime.h>
#include <xspaced/cooperative_groups.h>
