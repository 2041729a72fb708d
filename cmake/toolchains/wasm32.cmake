# WebAssembly, from Debian's clang, lld, wasi-libc, libc++-dev-wasm32 and libclang-rt-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(MATH_ENGINE_STATIC ON CACHE BOOL "WebAssembly has no shared libraries")
