// What libFuzzer calls.
#include "fuzz/mutator.h"
#include "fuzz/targets.h"

// The build writes one for each target.
const char* TargetName();

namespace {

const ftprove::fuzz::Target& OwnTarget() {
  static const ftprove::fuzz::Target& target = ftprove::fuzz::TargetNamed(TargetName());
  return target;
}

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  OwnTarget().run({data, size});
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  ftprove::sample::Random random(seed);
  const ftprove::Format* format = OwnTarget().format;
  if (format == nullptr || random.OneIn(2)) return LLVMFuzzerMutate(data, size, max_size);
  ftprove::sample::FileBytes file(data, data + size);
  (random.OneIn(3) ? ftprove::fuzz::MutateShape : ftprove::fuzz::MutateField)(*format, file,
                                                                              random);
  return static_cast<size_t>(std::copy_n(file.begin(), std::min(file.size(), max_size), data) -
                             data);
}
}
