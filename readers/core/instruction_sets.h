#pragma once

#include <vector>

// For a file of vector loops, which includes this before any header of Highway.
#define HWY_DISABLED_TARGETS HWY_SSSE3
#define HWY_IS_DEBUG_BUILD 0  // Its assertions would need the shared library: see below.

namespace ftprove {

// The compiler's own test of the processor, and not Highway's: that one is in a shared library
// which spends 4 ms on calibrating a timer as it loads, a third of a whole check of a world.
template <class Loops>
std::vector<Loops> AvailableLoops([[maybe_unused]] Loops (*avx3)(),
                                  [[maybe_unused]] Loops (*avx2)(),
                                  [[maybe_unused]] Loops (*sse4)(), Loops (*anywhere)()) {
  std::vector<Loops> loops;
#ifdef __x86_64__
  __builtin_cpu_init();
  if (avx3 != nullptr && __builtin_cpu_supports("x86-64-v4")) loops.push_back(avx3());
  if (avx2 != nullptr && __builtin_cpu_supports("x86-64-v3")) loops.push_back(avx2());
  if (sse4 != nullptr && __builtin_cpu_supports("x86-64-v2")) loops.push_back(sse4());
#endif
  loops.push_back(anywhere());
  return loops;
}

}  // namespace ftprove

// What `MAKE()` gives for each instruction set that this processor has, the fastest first.
#define FTPROVE_AVAILABLE_LOOPS(MAKE)                                      \
  AvailableLoops<decltype(HWY_STATIC_DISPATCH(MAKE)())>(                   \
      HWY_CHOOSE_AVX3(MAKE), HWY_CHOOSE_AVX2(MAKE), HWY_CHOOSE_SSE4(MAKE), \
      &HWY_STATIC_DISPATCH(MAKE))
