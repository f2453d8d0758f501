// Arrays, textures and surfaces: a part of runtime.h.
#pragma once
#pragma clang system_header

// clang-format off
enum API(ChannelFormatKind) {
    API(ChannelFormatKindSigned), API(ChannelFormatKindUnsigned), API(ChannelFormatKindFloat),
    API(ChannelFormatKindNone),
};
enum API(ResourceType) {
    API(ResourceTypeArray), API(ResourceTypeMipmappedArray), API(ResourceTypeLinear), API(ResourceTypePitch2D),
};
enum API(TextureAddressMode) {
    API(AddressModeWrap), API(AddressModeClamp), API(AddressModeMirror), API(AddressModeBorder),
};
// clang-format on
enum API(TextureFilterMode) { API(FilterModePoint), API(FilterModeLinear) };
enum API(TextureReadMode) { API(ReadModeElementType), API(ReadModeNormalizedFloat) };
enum API(SurfaceBoundaryMode) { API(BoundaryModeZero), API(BoundaryModeClamp), API(BoundaryModeTrap) };
constexpr int API(ArrayDefault) = 0, API(ArrayLayered) = 1, API(ArraySurfaceLoadStore) = 2, API(ArrayCubemap) = 4;

typedef struct API(Array) * API(Array_t);
typedef const API(Array) * API(Array_const_t);
#ifdef __HIP__
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
#else
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
#endif

struct API(ChannelFormatDesc) {
    int x, y, z, w;
    API(ChannelFormatKind) f;
};
struct API(Extent) {
    size_t width, height, depth;
};
struct API(Pos) {
    size_t x, y, z;
};
struct API(PitchedPtr) {
    void *ptr;
    size_t pitch, xsize, ysize;
};
struct API(Memcpy3DParms) {
    API(Array_t) srcArray, dstArray;
    API(Pos) srcPos, dstPos;
    API(PitchedPtr) srcPtr, dstPtr;
    API(Extent) extent;
    API(MemcpyKind) kind;
};
struct API(ResourceDesc) {
    API(ResourceType) resType;
    union {
        struct {
            API(Array_t) array;
        } array;
        struct {
            void *devPtr;
            API(ChannelFormatDesc) desc;
            size_t sizeInBytes, width, height, pitchInBytes;
        } linear, pitch2D;
    } res;
};
struct API(TextureDesc) {
    API(TextureAddressMode) addressMode[3];
    API(TextureFilterMode) filterMode, mipmapFilterMode;
    API(TextureReadMode) readMode;
    int sRGB, normalizedCoords, maxAnisotropy;
    float borderColor[4];
};

__host__ API(Extent) MAKE(Extent)(size_t width, size_t height, size_t depth);
__host__ API(Pos) MAKE(Pos)(size_t x, size_t y, size_t z);
__host__ API(PitchedPtr) MAKE(PitchedPtr)(void *, size_t pitch, size_t width, size_t height);
__host__ API(ChannelFormatDesc) API(CreateChannelDesc)(int x, int y, int z, int w, API(ChannelFormatKind));
template <class T> __host__ API(ChannelFormatDesc) API(CreateChannelDesc)();

extern "C" {
CALL(Malloc3D)(API(PitchedPtr) *, API(Extent));
CALL(MallocArray)(API(Array_t) *, const API(ChannelFormatDesc) *, size_t width, size_t height = 0, unsigned flags = 0);
CALL(Malloc3DArray)(API(Array_t) *, const API(ChannelFormatDesc) *, API(Extent), unsigned flags = 0);
CALL(FreeArray)(API(Array_t));
CALL(Memcpy3D)(const API(Memcpy3DParms) *);
CALL(MemcpyToArray)(API(Array_t), size_t, size_t, const void *src, size_t count, API(MemcpyKind));
CALL(Memcpy2DToArray)(API(Array_t), size_t, size_t, const void *src, size_t, size_t, size_t, API(MemcpyKind));
CALL(Memcpy2DFromArray)(void *dst, size_t, API(Array_const_t), size_t, size_t, size_t, size_t, API(MemcpyKind));
CALL(CreateTextureObject)(API(TextureObject_t) *, const API(ResourceDesc) *, const API(TextureDesc) *, const void *);
CALL(DestroyTextureObject)(API(TextureObject_t));
CALL(CreateSurfaceObject)(API(SurfaceObject_t) *, const API(ResourceDesc) *);
CALL(DestroySurfaceObject)(API(SurfaceObject_t));
}

#define XSPACED_FETCH(name, ...)                                                                                       \
    template <class T> __device__ T name(API(TextureObject_t), __VA_ARGS__);                                           \
    template <class T> __device__ void name(T *, API(TextureObject_t), __VA_ARGS__);
XSPACED_FETCH(tex1Dfetch, int)
XSPACED_FETCH(tex1D, float)
XSPACED_FETCH(tex2D, float, float)
XSPACED_FETCH(tex3D, float, float, float)
XSPACED_FETCH(tex2DLod, float, float, float)
XSPACED_FETCH(tex2DLayered, float, float, int)
XSPACED_FETCH(texCubemap, float, float, float)

#define XSPACED_SURFACE(name, ...)                                                                                     \
    template <class T> __device__ T name##read(API(SurfaceObject_t), __VA_ARGS__, int mode = 0);                       \
    template <class T> __device__ void name##read(T *, API(SurfaceObject_t), __VA_ARGS__, int mode = 0);               \
    template <class T> __device__ void name##write(T, API(SurfaceObject_t), __VA_ARGS__, int mode = 0);
XSPACED_SURFACE(surf1D, int)
XSPACED_SURFACE(surf2D, int, int)
XSPACED_SURFACE(surf3D, int, int, int)
