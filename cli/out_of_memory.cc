#include "cli/out_of_memory.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "cli/failure.h"

#ifdef FTPROVE_MIMALLOC
// mimalloc's own operator new aborts, where the program expects std::bad_alloc. Its malloc() and
// its operator delete serve as they are.
void* operator new(size_t size) {
  void* memory = std::malloc(size > 0 ? size : 1);
  if (memory != nullptr) return memory;
  ftprove::cli::ExitCleanlyWithoutMemory();  // This may be before main().
  throw std::bad_alloc();
}

void* operator new[](size_t size) { return operator new(size); }
#endif

namespace ftprove::cli {

namespace {

bool EndsForLackOfMemory() try {
  if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  return errno == ENOMEM;  // There was none even for the exception.
} catch (const std::bad_alloc&) {
  return true;
} catch (...) {
  return false;
}

}  // namespace

void ExitCleanlyWithoutMemory() {
  static const std::terminate_handler kUsual = std::set_terminate([] {
    if (!EndsForLackOfMemory()) kUsual();
    std::fwrite(kOutOfMemory.data(), 1, kOutOfMemory.size(), stderr);
    std::_Exit(kCannotRun);
  });
}

}  // namespace ftprove::cli
