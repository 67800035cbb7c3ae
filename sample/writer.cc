#include "sample/writer.h"

#include <numeric>

namespace ftprove::sample {

FileBytes Joined(std::span<const Bytes> pieces) {
  Writer out;
  for (const Bytes piece : pieces) out.Raw(piece);
  return std::move(out.bytes);
}

std::vector<uint32_t> Random::Permutation(uint32_t size) {
  std::vector<uint32_t> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (uint32_t left = size; left > 1; --left) std::swap(numbers[left - 1], numbers[Below(left)]);
  return numbers;
}

std::vector<uint32_t> Random::Split(uint32_t total, uint32_t parts) {
  std::vector<uint32_t> sizes(parts);
  for (uint32_t i = 0; i < parts; ++i) sizes[i] = total / parts + (i < total % parts ? 1 : 0);
  for (uint32_t i = 0; i + 1 < parts; i += 2) {
    const uint32_t moved = Below(sizes[i] * 2 / 3 + 1);
    sizes[i] -= moved;
    sizes[i + 1] += moved;
  }
  return sizes;
}

std::pair<float, float> Random::Turn() {
  // From the tangent of half the angle, since sin and cos differ between systems.
  const float tangent = Between(0.05F, 3);
  const float square = tangent * tangent;
  return {(1 - square) / (1 + square), 2 * tangent / (1 + square)};
}

Writer& Writer::Raw(Bytes raw) {
  bytes.insert(bytes.end(), raw.begin(), raw.end());
  return *this;
}

Writer& Writer::RandomWords(Random& random, size_t words) {
  for (size_t i = 0; i < words; ++i) Put(random.Word());
  return *this;
}

FileBytes Writer::Blank(const Layout& layout) {
  FileBytes blank(layout.size);
  for (const FieldInfo& field : layout.fields) {
    for (size_t element = 0; field.allowed_count > 0 && element < field.count; ++element) {
      std::memcpy(&blank[field.OffsetOf(element)], field.allowed.data(), field.size);
    }
  }
  return blank;
}

}  // namespace ftprove::sample
