// The runtime's common calls. CUDA and HIP differ mostly by prefix, which the includer gives as API(name).
#pragma once
#pragma clang system_header

#include <stddef.h>
#include <xspaced/vectors.h>

// The calls that a kernel may make too, under CUDA's dynamic parallelism.
#if defined(__NVCC__) || (!defined(__HIP__) && defined(__CLANG_RDC__))
#define XSPACED_ALSO_IN_KERNELS __host__ __device__
#else
#define XSPACED_ALSO_IN_KERNELS __host__
#endif

// clang-format off
enum XSPACED_ERROR {
    API(Success), API(ErrorInvalidValue), API(ErrorMemoryAllocation), API(ErrorInitializationError),
    API(ErrorInvalidConfiguration), API(ErrorInvalidSymbol), API(ErrorInvalidDevicePointer),
    API(ErrorInvalidMemcpyDirection), API(ErrorInsufficientDriver), API(ErrorInvalidDeviceFunction), API(ErrorNoDevice),
    API(ErrorInvalidDevice), API(ErrorInvalidResourceHandle), API(ErrorNotReady), API(ErrorIllegalAddress),
    API(ErrorLaunchOutOfResources), API(ErrorPeerAccessAlreadyEnabled), API(ErrorPeerAccessNotEnabled),
    API(ErrorAssert), API(ErrorLaunchFailure), API(ErrorNotSupported), API(ErrorUnknown),
};
typedef XSPACED_ERROR API(Error_t);

enum API(MemcpyKind) {
    API(MemcpyHostToHost), API(MemcpyHostToDevice), API(MemcpyDeviceToHost), API(MemcpyDeviceToDevice),
    API(MemcpyDefault),
};
enum API(MemoryType) {
    API(MemoryTypeUnregistered), API(MemoryTypeHost), API(MemoryTypeDevice), API(MemoryTypeManaged),
};
enum API(MemoryAdvise) {
    API(MemAdviseSetReadMostly), API(MemAdviseUnsetReadMostly), API(MemAdviseSetPreferredLocation),
    API(MemAdviseUnsetPreferredLocation), API(MemAdviseSetAccessedBy), API(MemAdviseUnsetAccessedBy),
};
enum API(ComputeMode) { API(ComputeModeDefault), API(ComputeModeExclusive), API(ComputeModeProhibited) };
enum API(Limit) {
    API(LimitStackSize), API(LimitPrintfFifoSize), API(LimitMallocHeapSize), API(LimitDevRuntimeSyncDepth),
    API(LimitDevRuntimePendingLaunchCount), API(LimitPersistingL2CacheSize),
};
enum API(FuncCache) {
    API(FuncCachePreferNone), API(FuncCachePreferShared), API(FuncCachePreferL1), API(FuncCachePreferEqual),
};
enum API(FuncAttribute) {
    API(FuncAttributeMaxDynamicSharedMemorySize) = 8, API(FuncAttributePreferredSharedMemoryCarveout),
};
enum API(StreamCaptureMode) {
    API(StreamCaptureModeGlobal), API(StreamCaptureModeThreadLocal), API(StreamCaptureModeRelaxed),
};
enum API(StreamCaptureStatus) {
    API(StreamCaptureStatusNone), API(StreamCaptureStatusActive), API(StreamCaptureStatusInvalidated),
};
enum API(DeviceP2PAttr) {
    API(DevP2PAttrPerformanceRank), API(DevP2PAttrAccessSupported), API(DevP2PAttrNativeAtomicSupported),
};
enum XSPACED_DEVICE_ATTRIBUTE {
    ATTRIBUTE(MaxThreadsPerBlock), ATTRIBUTE(MaxBlockDimX), ATTRIBUTE(MaxBlockDimY), ATTRIBUTE(MaxBlockDimZ),
    ATTRIBUTE(MaxGridDimX), ATTRIBUTE(MaxGridDimY), ATTRIBUTE(MaxGridDimZ), ATTRIBUTE(MaxSharedMemoryPerBlock),
    ATTRIBUTE(MaxSharedMemoryPerBlockOptin), ATTRIBUTE(MaxSharedMemoryPerMultiprocessor), ATTRIBUTE(WarpSize),
    ATTRIBUTE(MaxRegistersPerBlock), ATTRIBUTE(MaxThreadsPerMultiProcessor), ATTRIBUTE(MultiProcessorCount),
    ATTRIBUTE(MultiprocessorCount), ATTRIBUTE(ClockRate), ATTRIBUTE(MemoryClockRate), ATTRIBUTE(GlobalMemoryBusWidth),
    ATTRIBUTE(L2CacheSize), ATTRIBUTE(Integrated), ATTRIBUTE(ComputeMode), ATTRIBUTE(ComputeCapabilityMajor),
    ATTRIBUTE(ComputeCapabilityMinor), ATTRIBUTE(ManagedMemory), ATTRIBUTE(ConcurrentManagedAccess),
    ATTRIBUTE(PageableMemoryAccess), ATTRIBUTE(HostNativeAtomicSupported), ATTRIBUTE(CooperativeLaunch),
    ATTRIBUTE(CooperativeMultiDeviceLaunch), ATTRIBUTE(MemoryPoolsSupported), ATTRIBUTE(ImageSupport),
    ATTRIBUTE(KernelExecTimeout),
};
// clang-format on

// The toolkits have these flags as macros.
constexpr int API(StreamNonBlocking) = 1, API(EventDefault) = 0, API(EventBlockingSync) = 1,
              API(EventDisableTiming) = 2, API(EventInterprocess) = 4, API(HostAllocDefault) = 0,
              API(HostAllocPortable) = 1, API(HostAllocMapped) = 2, API(HostAllocWriteCombined) = 4,
              API(HostRegisterDefault) = 0, API(HostRegisterPortable) = 1, API(HostRegisterMapped) = 2,
              API(MemAttachGlobal) = 1, API(MemAttachHost) = 2, API(MemAttachSingle) = 4, API(DeviceScheduleAuto) = 0,
              API(DeviceScheduleSpin) = 1, API(DeviceScheduleYield) = 2, API(DeviceScheduleBlockingSync) = 4,
              API(DeviceMapHost) = 8, API(CpuDeviceId) = -1;

typedef struct XSPACED_STREAM *API(Stream_t);
typedef struct API(MemPool_st) * API(MemPool_t);
typedef struct XSPACED_EVENT *API(Event_t);
typedef struct API(Graph_st) * API(Graph_t);
typedef struct API(GraphNode_st) * API(GraphNode_t);
typedef struct API(GraphExec_st) * API(GraphExec_t);
typedef void (*API(HostFn_t))(void *);
typedef void (*API(StreamCallback_t))(API(Stream_t), API(Error_t), void *);

struct XSPACED_DEVICE_PROPERTIES {
    char name[256], gcnArchName[256];
    struct {
        char bytes[16];
    } uuid;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        maxSharedMemoryPerMultiProcessor, memPitch, textureAlignment, texturePitchAlignment;
    int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3],
        maxGridSize[3], maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor, clockRate, memoryClockRate,
        memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize, computeMode, integrated,
        concurrentKernels, asyncEngineCount, deviceOverlap, canMapHostMemory, unifiedAddressing, managedMemory,
        concurrentManagedAccess, pageableMemoryAccess, cooperativeLaunch, cooperativeMultiDeviceLaunch, ECCEnabled,
        kernelExecTimeoutEnabled, streamPrioritiesSupported, isMultiGpuBoard, tccDriver, pciBusID, pciDeviceID,
        pciDomainID;
};
struct API(FuncAttributes) {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};
struct XSPACED_POINTER_ATTRIBUTES {
    API(MemoryType) type;
    int device;
    void *devicePointer, *hostPointer;
};

// The user's command may define these names too.
#pragma push_macro("ANYWHERE")
#pragma push_macro("CALL")
#pragma push_macro("LAUNCH")
#pragma push_macro("STREAM")
#pragma push_macro("TO_DEVICE")
#pragma push_macro("TO_HOST")
#define CALL(name) __host__ API(Error_t) API(name)
#define ANYWHERE(name) XSPACED_ALSO_IN_KERNELS API(Error_t) API(name)
#define STREAM API(Stream_t) stream = 0

extern "C" {
ANYWHERE(GetLastError)();
ANYWHERE(PeekAtLastError)();
XSPACED_ALSO_IN_KERNELS const char *API(GetErrorName)(API(Error_t)), *API(GetErrorString)(API(Error_t));
ANYWHERE(RuntimeGetVersion)(int *);
CALL(DriverGetVersion)(int *);

ANYWHERE(GetDevice)(int *);
ANYWHERE(GetDeviceCount)(int *);
ANYWHERE(DeviceGetAttribute)(int *, XSPACED_DEVICE_ATTRIBUTE, int device);
ANYWHERE(DeviceGetLimit)(size_t *, API(Limit));
CALL(SetDevice)(int);
CALL(SetDeviceFlags)(unsigned);
CALL(GetDeviceProperties)(XSPACED_DEVICE_PROPERTIES *, int device);
CALL(DeviceSynchronize)();
CALL(DeviceReset)();
CALL(DeviceSetLimit)(API(Limit), size_t);
CALL(DeviceSetCacheConfig)(API(FuncCache));
CALL(DeviceGetStreamPriorityRange)(int *least, int *greatest);
CALL(DeviceCanAccessPeer)(int *, int device, int peer);
CALL(DeviceEnablePeerAccess)(int peer, unsigned flags);
CALL(DeviceDisablePeerAccess)(int peer);
CALL(DeviceGetP2PAttribute)(int *, API(DeviceP2PAttr), int from, int to);
CALL(ProfilerStart)();
CALL(ProfilerStop)();

ANYWHERE(Malloc)(void **, size_t);
ANYWHERE(Free)(void *);
CALL(MallocHost)(void **, size_t);
CALL(MallocManaged)(void **, size_t, unsigned flags = 1);
CALL(MallocPitch)(void **, size_t *pitch, size_t width, size_t height);
CALL(MallocAsync)(void **, size_t, API(Stream_t));
CALL(HostAlloc)(void **, size_t, unsigned flags);
CALL(FreeHost)(void *);
CALL(FreeAsync)(void *, API(Stream_t));
CALL(HostRegister)(void *, size_t, unsigned flags);
CALL(HostUnregister)(void *);
CALL(HostGetDevicePointer)(void **, void *host, unsigned flags);
CALL(MemGetInfo)(size_t *available, size_t *total);
CALL(MemPrefetchAsync)(const void *, size_t, int device, STREAM);
CALL(MemAdvise)(const void *, size_t, API(MemoryAdvise), int device);
CALL(PointerGetAttributes)(XSPACED_POINTER_ATTRIBUTES *, const void *);

CALL(Memcpy)(void *dst, const void *src, size_t count, API(MemcpyKind) kind);
CALL(Memcpy2D)(void *dst, size_t, const void *src, size_t, size_t width, size_t height, API(MemcpyKind) kind);
CALL(MemcpyPeer)(void *dst, int, const void *src, int, size_t count);
CALL(MemcpyPeerAsync)(void *dst, int, const void *src, int, size_t count, STREAM);
CALL(Memset)(void *devPtr, int value, size_t count);
CALL(Memset2D)(void *devPtr, size_t pitch, int value, size_t width, size_t height);
ANYWHERE(MemcpyAsync)(void *dst, const void *src, size_t count, API(MemcpyKind) kind, STREAM);
ANYWHERE(Memcpy2DAsync)(void *dst, size_t, const void *src, size_t, size_t, size_t, API(MemcpyKind) kind, STREAM);
ANYWHERE(MemsetAsync)(void *devPtr, int value, size_t count, STREAM);

CALL(StreamCreate)(API(Stream_t) *);
CALL(StreamCreateWithPriority)(API(Stream_t) *, unsigned flags, int priority);
CALL(StreamSynchronize)(API(Stream_t));
CALL(StreamQuery)(API(Stream_t));
CALL(StreamAddCallback)(API(Stream_t), API(StreamCallback_t), void *, unsigned flags);
CALL(StreamAttachMemAsync)(API(Stream_t), void *, size_t = 0, unsigned flags = 4);
ANYWHERE(StreamCreateWithFlags)(API(Stream_t) *, unsigned flags);
ANYWHERE(StreamDestroy)(API(Stream_t));
ANYWHERE(StreamWaitEvent)(API(Stream_t), API(Event_t), unsigned flags = 0);

CALL(EventCreate)(API(Event_t) *, unsigned flags = 0);
CALL(EventSynchronize)(API(Event_t));
CALL(EventQuery)(API(Event_t));
CALL(EventElapsedTime)(float *milliseconds, API(Event_t) start, API(Event_t) end);
ANYWHERE(EventCreateWithFlags)(API(Event_t) *, unsigned flags);
ANYWHERE(EventRecord)(API(Event_t), STREAM);
ANYWHERE(EventDestroy)(API(Event_t));

CALL(StreamBeginCapture)(API(Stream_t), API(StreamCaptureMode));
CALL(StreamEndCapture)(API(Stream_t), API(Graph_t) *);
CALL(StreamIsCapturing)(API(Stream_t), API(StreamCaptureStatus) *);
CALL(GraphCreate)(API(Graph_t) *, unsigned flags);
CALL(GraphDestroy)(API(Graph_t));
CALL(GraphInstantiate)(API(GraphExec_t) *, API(Graph_t), API(GraphNode_t) * = 0, char *log = 0, size_t = 0);
CALL(GraphInstantiateWithFlags)(API(GraphExec_t) *, API(Graph_t), unsigned long long flags = 0);
CALL(GraphUpload)(API(GraphExec_t), API(Stream_t));
CALL(GraphExecDestroy)(API(GraphExec_t));
ANYWHERE(GraphLaunch)(API(GraphExec_t), API(Stream_t));

CALL(LaunchHostFunc)(API(Stream_t), API(HostFn_t), void *);
CALL(LaunchKernel)(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, STREAM);
}

template <class T> ANYWHERE(Malloc)(T **, size_t);
template <class T> CALL(MallocHost)(T **, size_t, unsigned flags = 0);
template <class T> CALL(MallocManaged)(T **, size_t, unsigned flags = 1);
template <class T> CALL(MallocPitch)(T **, size_t *pitch, size_t width, size_t height);
template <class T> CALL(MallocAsync)(T **, size_t, API(Stream_t));
template <class T> CALL(MallocAsync)(T **, size_t, API(MemPool_t), API(Stream_t));
template <class T> CALL(HostAlloc)(T **, size_t, unsigned flags);
template <class T> CALL(HostGetDevicePointer)(T **, void *host, unsigned flags);

#define TO_DEVICE size_t offset = 0, API(MemcpyKind) kind = API(MemcpyHostToDevice)
#define TO_HOST size_t offset = 0, API(MemcpyKind) kind = API(MemcpyDeviceToHost)
CALL(MemcpyToSymbol)(const void *symbol, const void *src, size_t count, TO_DEVICE);
CALL(MemcpyToSymbolAsync)(const void *symbol, const void *src, size_t count, TO_DEVICE, STREAM);
CALL(MemcpyFromSymbol)(void *dst, const void *symbol, size_t count, TO_HOST);
CALL(MemcpyFromSymbolAsync)(void *dst, const void *symbol, size_t count, TO_HOST, STREAM);
CALL(GetSymbolAddress)(void **, const void *symbol);
CALL(GetSymbolSize)(size_t *, const void *symbol);
template <class T> CALL(MemcpyToSymbol)(const T &symbol, const void *src, size_t count, TO_DEVICE);
template <class T> CALL(MemcpyToSymbolAsync)(const T &symbol, const void *src, size_t count, TO_DEVICE, STREAM);
template <class T> CALL(MemcpyFromSymbol)(void *dst, const T &symbol, size_t count, TO_HOST);
template <class T> CALL(MemcpyFromSymbolAsync)(void *dst, const T &symbol, size_t count, TO_HOST, STREAM);
template <class T> CALL(GetSymbolAddress)(void **, const T &symbol);
template <class T> CALL(GetSymbolSize)(size_t *, const T &symbol);

#define LAUNCH dim3 grid, dim3 block, void **arguments, size_t shared = 0, STREAM
template <class Kernel> CALL(LaunchKernel)(Kernel *, LAUNCH);
template <class Kernel> CALL(LaunchCooperativeKernel)(Kernel *, LAUNCH);
template <class Kernel> CALL(FuncSetAttribute)(Kernel *, API(FuncAttribute), int);
template <class Kernel> CALL(FuncSetCacheConfig)(Kernel *, API(FuncCache));
template <class Kernel> ANYWHERE(FuncGetAttributes)(API(FuncAttributes) *, Kernel *);
template <class Kernel> ANYWHERE(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, Kernel, int block, size_t shared);
template <class Kernel> ANYWHERE(OccupancyMaxPotentialBlockSize)(int *grid, int *block, Kernel, size_t = 0, int = 0);

#include <xspaced/textures.h>

#pragma pop_macro("CALL")
#pragma pop_macro("ANYWHERE")
#pragma pop_macro("STREAM")
#pragma pop_macro("TO_DEVICE")
#pragma pop_macro("TO_HOST")
#pragma pop_macro("LAUNCH")
