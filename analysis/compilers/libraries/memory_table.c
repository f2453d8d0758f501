/* What each library and framework does with memory. tests/tables holds the letters to the real headers. */
#include "analysis/compilers/libraries/table.h"

#define LETTERS(text) {ROLE_BY_LETTERS, .letters = (text)}
#define COPIES(text) {ROLE_COPIES, .letters = (text)}
/* This is for the function of a library that a project may well find by -I. */
#define POINTERS(text) {ROLE_BY_POINTERS, .letters = (text), .home = DECLARED_ANYWHERE}
#define DEVICE_MEMORY {ROLE_DEVICE_MEMORY, .side = SIDE_DEVICE_BY_DEFAULT}

#define V2 "{,_v2}"
#define DRIVER_VERSION V2 "{,_ptds,_ptsz}"
#define BLAS "{cu,hip}blas"
#define BLAS_VERSION V2 "{,_64}"
#define SPARSE "{cu,hip}sparse"
#define REAL "{S,D}"
#define COMPLEX "{C,Z}"
#define NUMBER "{S,D,C,Z}"
#define GEMM "{{H,S,D,C,Z}gemm,Cgemm3m}"
#define GEMV "{S,D,C,Z,HSH,HSS,TST,TSS}gemv"
#define TENSOR "at::Tensor{,Base}::"
#define TENSOR_VIEW "{as_strided,detach,flatten,narrow,permute,reshape,select,slice,squeeze,t,transpose,unsqueeze}"
#define TENSOR_FUNCTION                                                                                                \
    "{abs,all,amax,amin,any,argmax,argmin,argsort,clone,cumsum,exp,log,mean,neg,nonzero,prod,sqrt,sum}"
#define PARALLEL_ALGORITHM                                                                                             \
    "{adjacent_difference,all_of,any_of,copy{,_if,_n},count{,_if},equal,{ex,in}clusive_scan,fill{,_n},find{,_if},"     \
    "for_each{,_n},generate{,_n},inner_product,is_sorted,{lower,upper}_bound,{max,min,minmax}_element,merge,mismatch," \
    "none_of,partition,reduce,remove{,_copy}{,_if},replace{,_if},reverse,shuffle,{,stable_}sort,swap_ranges,"          \
    "transform{,_reduce},unique}"

const struct memory_row memory_table[] = {
    /* The C library */
    {"{,std::,__builtin_}{malloc,calloc,aligned_alloc,alloca,strdup}", {ROLE_ALLOCATES, .letters = ""}},
    {"{,std::}realloc", {ROLE_ALLOCATES, .letters = "f"}},
    {"posix_memalign", LETTERS("H")},
    {"{,std::}free", LETTERS("f")},
    {"{,std::,__builtin_}mem{cpy,move}", COPIES("wr")},
    {"{,std::,__builtin_}{memset,fread,fgets,bzero,qsort}", LETTERS("w")},
    {"{,std::}{strlen,fwrite,puts,memchr}", LETTERS("r")},
    {"{,std::}{memcmp,strcmp,strncmp}", LETTERS("rr")},
    {"{,std::}str{,n}{cpy,cat}", LETTERS("wr")},
    {"{,std::}{,f}printf", LETTERS("")},

    /* The runtimes */
    {"{cuda,hip}Malloc{,Pitch}" ANY_STREAM, LETTERS("G")},
    {"{cuda,hip}MallocAsync" ANY_STREAM, LETTERS("G..p")},
    {"{cuda,hip}MallocManaged", LETTERS("M")},
    {"{{cuda,hip}{MallocHost,HostAlloc},hipHostMalloc}", LETTERS("P")},
    {"{cuda,hip}{HostRegister,MemAdvise,MemPrefetchAsync}" V2 ANY_STREAM, LETTERS("R")},
    {"{cuda,hip}PointerGetAttributes", LETTERS("tq")},
    {"cudaFree{,Async}" ANY_STREAM, LETTERS("F")},
    {"cudaFreeHost", LETTERS("U")},
    {"hip{Free{,Host,Async},HostFree}", LETTERS("X")},
    {"{{cuda,hip}Memset{,2D},hipMemsetD{8,16,32}}{,Async}" ANY_STREAM, LETTERS("D")},
    {"{cuda,hip}Memcpy{,Async,WithStream}" ANY_STREAM, COPIES("ts.k")},
    {"{cuda,hip}Memcpy2D{,Async}" ANY_STREAM, COPIES("t.s...k")},
    {"{cuda,hip}MemcpyToSymbol{,Async}" ANY_STREAM, COPIES("ys")},
    {"{cuda,hip}MemcpyFromSymbol{,Async}" ANY_STREAM, COPIES("ty")},
    {"{cuda,hip}GetSymbolAddress", LETTERS("Sy")},
    {"{cuda,hip}GetSymbolSize", LETTERS("ty")},
    {"atomic{Add,AddNoRet,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_block,_system}", LETTERS("w")},
    {"__ld{g,ca,cg,cs,cv,lu}", LETTERS("r")},
    {"__st{cg,cs,wb,wt}", LETTERS("w")},

    /* The driver */
    {"{cuMemAlloc{,Pitch,Async},hipMemAllocPitch,{cu,hip}ModuleGetGlobal,cuLibraryGetGlobal}" DRIVER_VERSION,
     LETTERS("G")},
    {"cuMemAllocManaged", LETTERS("M")},
    {"{cuMem{AllocHost,HostAlloc},hipMemAllocHost}" V2, LETTERS("P")},
    {"cuMem{HostRegister,Advise,PrefetchAsync}" DRIVER_VERSION, LETTERS("R")},
    {"{cu,hip}PointerGetAttribute", LETTERS("t.q")},
    {"{cu,hipDrv}PointerGetAttributes", LETTERS("..tq")},
    {"cuMemFree{,Async}" DRIVER_VERSION, LETTERS("F")},
    {"cuMemFreeHost", LETTERS("U")},
    {"cuMemset{,D2}D{8,16,32}{,Async}" DRIVER_VERSION, LETTERS("D")},
    {"{cu,hip}MemcpyHtoD{,Async}" DRIVER_VERSION, COPIES("Ds")},
    {"{cu,hip}MemcpyDtoH{,Async}" DRIVER_VERSION, COPIES("tD")},
    {"{cu,hip}MemcpyDtoD{,Async}" DRIVER_VERSION, COPIES("DD")},

    /* Launches */
    {"{{cuda,hip}Launch{,Cooperative}Kernel,hipExtLaunchKernel}" ANY_STREAM, LETTERS("K..A")},
    {"{cuda,hip}LaunchKernelExC" ANY_STREAM, LETTERS(".KA")},
    {"{cuda,hip}LaunchKernelEx", LETTERS(".Kx*")},
    {"hipExtLaunchKernelGGL", LETTERS("K.......x*")},
    {"{cu,hipModule}Launch{,Cooperative}Kernel" ANY_STREAM, LETTERS("L........A")},
    {"{cu,hipDrv}LaunchKernelEx" ANY_STREAM, LETTERS(".LA")},
    {"{{cuda,hip}GetFuncBySymbol,cudaGetKernel}", LETTERS("N.")},

    /* cuBLAS and hipBLAS */
    {BLAS "Create" V2, POINTERS("B")},
    {BLAS "SetPointerMode" V2, {ROLE_BY_LETTERS, "bm", .home = DECLARED_ANYWHERE}},
    {BLAS "Set{Stream,MathMode,AtomicsMode,Workspace}" V2, POINTERS("")},
    {BLAS "Set{Vector,Matrix}{,Async}{,_64}", POINTERS("sD")},
    {BLAS "Get{Vector,Matrix}{,Async}{,_64}", POINTERS("Dt")},
    {BLAS "{{S,D,Sc,Dz}nrm2,I{s,d,c,z}a{max,min},{Nrm2,Iamax,Iamin}Ex}" BLAS_VERSION, POINTERS("bda")},
    {BLAS "{{S,D,Sc,Dz}asum,AsumEx}" BLAS_VERSION, POINTERS("bdc")},
    {BLAS "{" REAL "dot," COMPLEX "dot{u,c},Dot{,c}Ex}" BLAS_VERSION, POINTERS("bddc")},
    {BLAS "{" REAL "rotm,RotmEx}" BLAS_VERSION, POINTERS("bdda")},
    {BLAS "{{S,D,C,Z,Cs,Zd}rot,RotEx}" BLAS_VERSION, POINTERS("bddaa")},
    {BLAS "{{S,D,C,Z,Cs,Zd}scal,ScalEx}" BLAS_VERSION, POINTERS("bad")},
    {BLAS "{" NUMBER "{copy,swap,{tr,tb,tp}{mv,sv},tpttr,trttp},{Copy,Swap}Ex}" BLAS_VERSION, POINTERS("bdd")},
    {BLAS NUMBER "dgmm" BLAS_VERSION, POINTERS("bddd")},
    {BLAS "{" NUMBER "{axpy,syr,trsm}," REAL "spr," COMPLEX "{her,hpr},AxpyEx}" BLAS_VERSION, POINTERS("badd")},
    {BLAS "{" NUMBER "syr2," REAL "{ger,spr2}," COMPLEX "{ger{u,c},her2,hpr2}}" BLAS_VERSION, POINTERS("baddd")},
    /* Older versions of hipBLAS have one matrix less. */
    {BLAS NUMBER "trmm" BLAS_VERSION, POINTERS("badd*")},
    {BLAS "{" NUMBER "syrk," COMPLEX "herk,C{sy,he}rk{,3m}Ex}" BLAS_VERSION, POINTERS("badad")},
    {BLAS NUMBER "geam" BLAS_VERSION, POINTERS("badadd")},
    {BLAS "{" NUMBER "{gbmv,symv,symm,syr2k,syrkx}," REAL "{sb,sp}mv," COMPLEX
          "{{he,hb,hp}mv,hemm,her2k,herkx}}" BLAS_VERSION,
     POINTERS("baddad")},
    {BLAS "{{" GEMM "," GEMV "}{,StridedBatched},Zgemm3m,{Sgemm,Cgemm{,3m},Gemm{,StridedBatched}}Ex}" BLAS_VERSION,
     POINTERS("baddad")},
    {BLAS "{{" GEMM "," GEMV "}Batched,GemmBatchedEx}" BLAS_VERSION, POINTERS("baeeae")},
    {BLAS NUMBER "trsmBatched" BLAS_VERSION, POINTERS("baee")},
    {BLAS NUMBER "getrfBatched" V2, POINTERS("bedd")},
    {BLAS NUMBER "getriBatched" V2, POINTERS("beded")},
    {BLAS NUMBER "getrsBatched" V2, POINTERS("bedew")},
    {BLAS NUMBER "geqrfBatched" V2, POINTERS("beew")},
    {BLAS NUMBER "gelsBatched" V2, POINTERS("beewd")},
    {BLAS NUMBER "matinvBatched", POINTERS("beed")},

    /* cuBLASLt and hipBLASLt. A description has the pointer mode, and any of its attributes may be that. */
    {BLAS "Lt{Matmul,MatrixTransform}DescCreate", POINTERS("B")},
    {BLAS "LtMatmul", POINTERS(".bad.d.ad.d..d")},
    {BLAS "LtMatrixTransform", POINTERS(".bad.ad.d")},

    /* cuRAND, cuFFT, NCCL and their twins. Only a collective's root uses the buffer that has no letter. */
    {"{cu,hip}randCreateGenerator", POINTERS("C")},
    {"{cu,hip}randCreateGeneratorHost", POINTERS("B")},
    {"{cu,hip}rand{Set{Stream,PseudoRandomGeneratorSeed,Generator{Offset,Ordering},QuasiRandomGeneratorDimensions},"
     "GenerateSeeds}",
     POINTERS("")},
    {"{cu,hip}randGenerate{,LongLong,Poisson,{Uniform,Normal,LogNormal}{,Double}}", POINTERS("bg")},
    {"cufft{Exec{C2C,R2C,C2R,Z2Z,D2Z,Z2D},XtExec}", POINTERS("dd")},
    {"hipfft{Exec{C2C,R2C,C2R,Z2Z,D2Z,Z2D},XtExec}", POINTERS(".dd")},
    {"nccl{All{Reduce,Gather,toAll,ToAll},ReduceScatter}", POINTERS("dd")},
    {"nccl{Reduce,Gather,Bcast,Send,Recv}", POINTERS("d")},
    {"nccl{Broadcast,Scatter}", POINTERS(".d")},

    /* cuSPARSE and hipSPARSE. What a descriptor is given is for the kernels that get the descriptor. */
    {SPARSE "Create", POINTERS("B")},
    {SPARSE "SetPointerMode", {ROLE_BY_LETTERS, "bm", .home = DECLARED_ANYWHERE}},
    {SPARSE "SetStream", POINTERS("")},
    {SPARSE "Create{,Const}Dn{Vec,Mat}", POINTERS("wd")},
    {SPARSE "Create{,Const}{SpVec,BlockedEll}", POINTERS("wdd")},
    {SPARSE "Create{,Const}{Csr,Csc,Coo,Bsr,SlicedEll}", POINTERS("wddd")},
    {SPARSE "{Sp,Dn}{Vec,Mat}SetValues", POINTERS(".d")},
    {SPARSE "{Csr,Csc,Coo}SetPointers", POINTERS(".ddd")},
    {SPARSE "{SpMV,SpMM,SDDMM}", POINTERS("ba..a.d")},
    {SPARSE "{SpMV,SpMM,SDDMM}_{bufferSize,preprocess}", POINTERS("")},
    {SPARSE "{SpSV_solve,SpSM_solve}", POINTERS("ba")},
    {SPARSE "Axpby", POINTERS("ba.a")},
    {SPARSE "SpVV", POINTERS("b..c")},
    {SPARSE "{Xcoo2csr,Xcsr2coo,XcoosortBy{Row,Column}}", POINTERS("bdd")},
    {SPARSE "X{csr,csc}sort", POINTERS("b.dd")},
    {SPARSE "Csr2cscEx2", POINTERS("b.dd.dd")},
    {SPARSE NUMBER "gtsv{2{,_nopivot,StridedBatch},InterleavedBatch}", POINTERS("bdddd")},

    /* The standard library, Thrust, CUB and Kokkos */
    {"{std::{vector,basic_string,deque,list,map,unordered_map},thrust::host_vector}", {.role = ROLE_HOST_CONTAINER}},
    {"thrust::device_vector", {.role = ROLE_DEVICE_CONTAINER}},
    {"{std::allocator,thrust::device{,_malloc}_allocator}", {.role = ROLE_USUAL_ALLOCATOR}},
    {"{,cuda::}std::array", {.role = ROLE_INLINE_CONTAINER}},
    {"{{,cuda::}std::span,std::{unique_ptr,shared_ptr,__wrap_iter},__gnu_cxx::__normal_iterator,"
     "thrust::{device_ptr,detail::normal_iterator}}",
     {.role = ROLE_WRAPPED_POINTER}},
    {"std::{_List,_Rb_tree,__detail::_Node}{,_const}_iterator", {.role = ROLE_WRAPPED_POINTER}},
    {"{std,std::__detail,__gnu_cxx}::operator{==,!=}", LETTERS("")},
    {"{{std,cuda::std,thrust}::{tuple,pair},cuda::std::__pair_base}", {.role = ROLE_TUPLE}},
    {"{std,cuda::std,thrust}::{make_tuple,make_pair,tie,forward_as_tuple}", {.role = ROLE_MAKES_TUPLE}},
    {"{std,cuda::std,thrust}::get", {.role = ROLE_GIVES_PART}},
    {"{,cuda::}std::apply", {.role = ROLE_APPLIES}},
    {"{,cuda::}std::optional", {.role = ROLE_OPTIONAL}},
    {"{std::{begin,end,data,next},thrust::{raw,device}_pointer_cast,__gnu_cxx::operator{+,-}}",
     {.role = ROLE_GIVES_ELEMENTS}},
    {"std::make_{unique,shared}", {.role = ROLE_MAKES_OBJECT}},
    {"{std,cuda::std,thrust}::swap", {.role = ROLE_SWAPS}},
    {"{,cuda::}std::exchange", {.role = ROLE_EXCHANGES}},
    {"std::basic_ostream::write", LETTERS("r")},
    {"std::basic_istream::read", LETTERS("w")},
    {"std::default_delete", {.role = ROLE_USUAL_ALLOCATOR}},
    {"{,hip}cub::Device{Reduce,Scan,RadixSort,MergeSort,Select,Partition,RunLengthEncode,AdjacentDifference,"
     "Segmented{RadixSort,Reduce,Sort}}::*",
     POINTERS("zd*")},
    {"std::{min,max}", LETTERS("vv")},
    {"{std::{accumulate,iota,nth_element,partial_sum},{std,thrust}::" PARALLEL_ALGORITHM ","
     "thrust::{gather,scatter,sequence,tabulate,{reduce,sort,stable_sort,unique}_by_key}}",
     {.role = ROLE_ALGORITHM}},
    {"thrust::{cuda_cub,hip_rocprim}::{par{,_nosync}_t,execute_on_stream{,_nosync}}", {.role = ROLE_DEVICE_SPACE}},
    {"thrust::{system::{cpp,omp,tbb}::detail::par_t,detail::seq_t}", {.role = ROLE_HOST_SPACE}},
    {"Kokkos::View", {.role = ROLE_VIEW}},
    {"Kokkos::{Cuda,HIP}Space", {.role = ROLE_DEVICE_SPACE}},
    {"Kokkos::HostSpace", {.role = ROLE_HOST_SPACE}},
    {"Kokkos::{Cuda{UVM,HostPinned}Space,HIP{Managed,HostPinned}Space,AnonymousSpace,ScratchMemorySpace}",
     {.role = ROLE_SHARED_SPACE}},

    /* PyTorch. An operation on two tensors is left out, since one of them may be a scalar on the host. */
    {"at::Tensor{,Base}", {.role = ROLE_TENSOR}},
    {"c10::{TensorOptions,Device}", {.role = ROLE_TENSOR_OPTIONS}},
    {"c10::{TensorOptions,Device}::*", {.role = ROLE_OPAQUE}},
    {"c10::DeviceType", {.role = ROLE_DEVICE_TYPE}},
    {"{at,torch::headeronly::detail}::{,GenericPacked}TensorAccessor", {.role = ROLE_WRAPPED_POINTER}},
    {TENSOR "{{,const_,mutable_}data_ptr,data,accessor,generic_packed_accessor,packed_accessor{,32,64}}",
     {.role = ROLE_SHARES_TENSOR}},
    {"{" TENSOR ",at::}" TENSOR_VIEW, {.role = ROLE_SHARES_TENSOR}},
    {TENSOR
     "{contiguous,{view,expand}{,_as},reshape_as,operator[],{zero,fill,copy,resize,add,sub,mul,div,clamp,uniform,"
     "normal,random,squeeze,unsqueeze,transpose,requires_grad}_}",
     {.role = ROLE_SHARES_TENSOR}},
    {"{at,torch}::from_blob", {.role = ROLE_SHARES_TENSOR}},
    {"c10::TensorOptions::{dtype,layout,requires_grad,memory_format}", {.role = ROLE_SHARES_TENSOR}},
    {TENSOR "{to,toType,type_as,new_{empty{,_strided},zeros,ones,full}}", {.role = ROLE_PLACES_TENSOR}},
    {"{" TENSOR ",at::}" TENSOR_FUNCTION, {.role = ROLE_PLACES_TENSOR}},
    {"{at,torch}::{empty,zeros,ones,full,rand,randn}_like", {.role = ROLE_PLACES_TENSOR}},
    {TENSOR "{cuda,hip}", {ROLE_PLACES_TENSOR, .side = SIDE_DEVICE}},
    {TENSOR "cpu", {ROLE_PLACES_TENSOR, .side = SIDE_HOST}},
    {"{" TENSOR "pin_memory,c10::TensorOptions::pinned_memory}", {ROLE_PLACES_TENSOR, .side = SIDE_PINNED}},
    {"{at,torch}::{empty{,_strided},zeros,ones,full,rand,randn,randint,randperm,arange,eye,tensor,scalar_tensor}",
     {ROLE_MAKES_TENSOR, .side = SIDE_HOST}},
    {"c10::{device,dtype,layout,requires_grad,memory_format}", {ROLE_MAKES_TENSOR, .side = SIDE_UNNAMED}},
    {"c10::TensorOptions::device", {.role = ROLE_SETS_DEVICE}},
    {TENSOR "{options,device,type}", {.role = ROLE_DESCRIBES_TENSOR}},
    {"{" TENSOR ",c10::Device::,at::DeprecatedTypeProperties::}is_cuda", {ROLE_TESTS_TENSOR, .side = SIDE_DEVICE}},
    {"{" TENSOR ",c10::Device::}is_cpu", {ROLE_TESTS_TENSOR, .side = SIDE_HOST}},
    {"c10::Device::type", {.role = ROLE_TESTS_TENSOR}},
    {"{" TENSOR "{is_pinned,set_data,set_,reset},torch::nn::Module::register_{buffer,parameter}}",
     {.role = ROLE_FORGETS_TENSOR}},

    /* AMReX, RMM, CUTLASS, Thrust and ggml */
    {"amrex::{{,Device,Async}ArenaAllocator,Gpu::{AsyncArray,Buffer,DeviceScalar}}", DEVICE_MEMORY},
    {"rmm::{device_{buffer,scalar,uvector},mr::thrust_allocator}", DEVICE_MEMORY},
    {"rmm::mr::{{managed,system,sam_headroom,pinned{,_host}}_memory_resource,cuda_async_managed_memory_resource}::*",
     {.role = ROLE_SHARES_POOLS}},
    {"cutlass::{DeviceAllocation,device_memory::allocation,HostTensor::device_data{,_ptr_offset}}", DEVICE_MEMORY},
    {"thrust::device_malloc", DEVICE_MEMORY},
    {"ggml_cuda_pool{::alloc,_alloc{,::alloc}}", DEVICE_MEMORY},
    {"ggml_cuda_kernel_launch", {ROLE_BY_LETTERS, "K.x*", .home = DEFINED_ANYWHERE}},
};

const size_t memory_row_count = COUNT_OF(memory_table);
