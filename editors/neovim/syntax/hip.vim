" HIP is CUDA's language with a runtime of its own.
if exists('b:current_syntax')
  finish
endif

runtime! syntax/cuda.vim

syntax keyword hipType hipError_t hipStream_t hipEvent_t hipDeviceProp_t hipMemcpyKind
syntax keyword hipConstant hipSuccess __HIP_DEVICE_COMPILE__ __HIPCC__
syntax keyword hipConstant hipMemcpyHostToDevice hipMemcpyDeviceToHost hipMemcpyDeviceToDevice hipMemcpyDefault
syntax keyword hipMacro hipLaunchKernelGGL HIP_KERNEL_NAME HIP_SYMBOL
syntax match hipVariable /\<hip\%(ThreadIdx\|BlockIdx\|BlockDim\|GridDim\)_[xyz]\>/

highlight default link hipType Type
highlight default link hipConstant Constant
highlight default link hipMacro Macro
highlight default link hipVariable Identifier

let b:current_syntax = 'hip'
