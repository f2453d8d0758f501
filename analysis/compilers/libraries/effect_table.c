/* What each function of the runtimes does to launches, streams and threads. A function that has no row here is taken to
 * wait for everything, so a missing row can lose a finding, but cannot make one. */
#include "analysis/compilers/libraries/table.h"

#define RUNTIME "{cuda,hip}"

const struct effect_row effect_table[] = {
    {"{,std::,cuda::std::}{,u,ll,ull}min", {.kind = EFFECT_MINIMUM}},
    {"{,std::,cuda::std::}{,u,ll,ull}max", {.kind = EFFECT_MAXIMUM}},
    {"__{,u}mul24", {.kind = EFFECT_PRODUCT}},
    {"{,std::}ceil{,f}", {.kind = EFFECT_CEILING}},
    {"dim3::dim3", {.kind = EFFECT_MAKES_DIMENSIONS}},
    {"{{,s}rand,{d,l}rand48,time,clock,gettimeofday,clock_gettime,{,u}sleep,{,f,s,sn}printf,puts,putchar,fflush,"
     "__threadfence{,_block,_system},sincos{,f},__sincosf,__assert_fail}",
     {.kind = EFFECT_NONE}},
    {"std::{{basic_ostream,basic_string,allocator,chrono}::*,operator<<,endl,flush,set{w,precision,fill},to_string,"
     "move,forward,{,f,l,ll}abs,isnan,isinf,accumulate,equal,{min,max}_element,"
     "{vector,array,span,unique_ptr,shared_ptr}::{operator[],operator*,operator->,at,data,get,size,empty,begin,end}}",
     {.kind = EFFECT_NONE}},

    /* HIP's macros such as `hipThreadIdx_x` expand to these. */
    {"__ockl_get_local_id", {.kind = EFFECT_THREAD_INDEX}},
    {"__ockl_get_group_id", {.kind = EFFECT_BLOCK_INDEX}},
    {"__ockl_get_local_size", {.kind = EFFECT_BLOCK_SIZE}},
    {"__ockl_get_num_groups", {.kind = EFFECT_GRID_SIZE}},

    {"__syncthreads{,_and,_or,_count}", {.kind = EFFECT_BARRIER}},
    {"{__syncwarp,__{all,any,uni,ballot,match_{any,all},reduce_{add,min,max,and,or,xor}}_sync}",
     {EFFECT_WARP_CALL, "m"}},
    {"__shfl{,_up,_down,_xor}_sync", {EFFECT_WARP_CALL, "m..x"}},
    {"__shfl{,_up,_down,_xor}", {EFFECT_WARP_CALL, "..x"}},
    {"__ballot{,64}", {.kind = EFFECT_BALLOT}},

    {RUNTIME "{GetLastError,PeekAtLastError,GetError{Name,String},GetDevice{,Count,Properties{,_v2,R0600}},"
             "DeviceGetAttribute,EventElapsedTime{,_v2},{Event,Stream}Destroy,FuncGetAttributes,"
             "Mem{Advise,PrefetchAsync}{,_v2},GraphInstantiate{,WithFlags}}" ANY_STREAM,
     {.kind = EFFECT_NONE}},
    {RUNTIME "Launch{,Cooperative}Kernel" ANY_STREAM, {EFFECT_LAUNCHES, "kgbans"}},
    {"cudaLaunchKernelEx{,C}" ANY_STREAM, {EFFECT_LAUNCHES_AS_CONFIGURED, "ck"}},
    {RUNTIME "FuncSetAttribute", {EFFECT_SETS_KERNEL_ATTRIBUTE, "kfn"}},
    {RUNTIME "StreamCreate{,WithFlags,WithPriority}", {EFFECT_CREATES_STREAM, "wf"}},
    {RUNTIME "EventCreate{,WithFlags}", {EFFECT_CREATES_EVENT, "w"}},
    {RUNTIME "EventRecord{,WithFlags}" ANY_STREAM, {EFFECT_RECORDS_EVENT, "es"}},
    {RUNTIME "StreamWaitEvent" ANY_STREAM, {EFFECT_JOINS_STREAMS, "se"}},
    {RUNTIME "{Device,Thread}Synchronize", {.kind = EFFECT_WAITS}},
    {RUNTIME "StreamSynchronize" ANY_STREAM, {EFFECT_WAITS, "s"}},
    {RUNTIME "EventSynchronize", {EFFECT_WAITS, "e"}},
    {RUNTIME "StreamQuery" ANY_STREAM, {EFFECT_POLLS, "s"}},
    {RUNTIME "EventQuery", {EFFECT_POLLS, "e"}},
    {"{" RUNTIME "Memcpy,hipMemcpy{HtoD,DtoH,DtoD}}" ANY_STREAM, {EFFECT_COPIES_AND_WAITS, "wrn"}},
    {RUNTIME "Memset" ANY_STREAM, {EFFECT_COPIES_AND_WAITS, "w.n"}},
    {"hipMemcpyWithStream", {EFFECT_COPIES_AND_WAITS, "wrn.s"}},
    {RUNTIME "MemcpyAsync" ANY_STREAM, {EFFECT_QUEUES_COPY, "wrnds"}},
    {"hipMemcpy{HtoD,DtoH,DtoD}Async", {EFFECT_QUEUES_COPY, "wrns"}},
    {RUNTIME "MemsetAsync" ANY_STREAM, {EFFECT_QUEUES_COPY, "w.ns"}},
    {RUNTIME "HostRegister", {EFFECT_PINS, "w"}},
    {RUNTIME "HostGetDevicePointer", {EFFECT_MAPS, "wr"}},
    {RUNTIME "StreamBeginCapture" ANY_STREAM, {EFFECT_BEGINS_CAPTURE, "s"}},
    {RUNTIME "StreamEndCapture" ANY_STREAM, {EFFECT_ENDS_CAPTURE, "s"}},
    {RUNTIME "GraphLaunch" ANY_STREAM, {.kind = EFFECT_LAUNCHES_GRAPH}},
    {RUNTIME "Graph{ExecUpdate,{,Exec}MemcpyNodeSetParams{,1D},{,Exec}NodeSetParams,DestroyNode}",
     {.kind = EFFECT_CHANGES_GRAPH}},
};

const size_t effect_row_count = COUNT_OF(effect_table);
