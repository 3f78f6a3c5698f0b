set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Designated initialisers leave members out on purpose, to keep their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Multiplies and adds are fused only where a kernel asks, so that plain code rounds alike everywhere.
add_compile_options(-fno-math-errno -ffp-contract=off)

# Of Highway's x86 targets, SSE4, AVX2 and AVX-512 are built, over the baseline that any x86-64 has.
# On Arm it is NEON: kernels keep registers in structs, which SVE does not allow.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_NEON_BF16)")
else()
  add_compile_definitions(
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)
elseif(RIGWRIGHT_LIBRARY)
  # One flag for programs and libraries alike, so that they share their precompiled headers.
  add_compile_options(-fPIC -fno-semantic-interposition)
endif()

if(RIGWRIGHT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # Checking each pointer before its use, beside AddressSanitizer's check of the use itself, makes
  # the build half as long again. The fuzzer keeps it all, and the binary readers keep the part
  # that guards their offsets.
  if(NOT RIGWRIGHT_FUZZ)
    add_compile_options(-fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
