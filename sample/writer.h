#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "readers/core/record.h"

namespace ftprove::sample {

using FileBytes = std::vector<uint8_t>;

FileBytes Joined(std::span<const Bytes> pieces);

// Gives the same numbers on every system, which the standard distributions do not.
class Random {
 public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : engine_(seed * 1'000'003 + stream) {}

  uint32_t Word() { return static_cast<uint32_t>(engine_()); }
  // From 0 to `limit` - 1.
  uint32_t Below(uint64_t limit) { return static_cast<uint32_t>(Word() * limit >> 32); }
  bool OneIn(uint32_t chances) { return Below(chances) == 0; }
  float Between(float low, float high) {
    return low + (high - low) * static_cast<float>(Below(1 << 24)) * 0x1p-24F;
  }

  template <class T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  // The numbers below `size`, shuffled.
  std::vector<uint32_t> Permutation(uint32_t size);
  // `parts` numbers of about equal size that add up to `total`.
  std::vector<uint32_t> Split(uint32_t total, uint32_t parts);
  // The cosine and sine of some angle.
  std::pair<float, float> Turn();

 private:
  std::mt19937_64 engine_;
};

// A fixed record in the file being written.
class RecordWriter {
 public:
  RecordWriter(FileBytes& file, size_t start) : file_(file), start_(start) {}

  template <class T>
  const RecordWriter& Set(const Field<T>& field, std::type_identity_t<T> value) const {
    return Set(field, std::array{value});
  }

  template <class T, size_t N>
  const RecordWriter& Set(const Field<T, N>& field, const std::array<T, N>& values) const {
    for (size_t i = 0; i < N; ++i)
      std::memcpy(&file_[start_ + field.OffsetOf(i)], &values[i], sizeof(T));
    return *this;
  }

  template <size_t N>
  const RecordWriter& SetHalves(const Field<Half, N>& field,
                                const std::array<float, N>& values) const {
    std::array<Half, N> halves{};
    std::ranges::transform(values, halves.begin(), ToHalf);
    return Set(field, halves);
  }

 private:
  FileBytes& file_;
  size_t start_;
};

class Writer {
 public:
  template <class T>
  Writer& Put(T value) {
    return Raw({reinterpret_cast<const uint8_t*>(&value), sizeof value});
  }

  Writer& Count(size_t count) { return Put(static_cast<uint32_t>(count)); }
  Writer& String(std::string_view text) { return Count(text.size()).Raw(AsBytes(text)); }
  Writer& Raw(Bytes raw);
  Writer& RandomWords(Random& random, size_t words);

  // Adds a record of zeros, except that a field with allowed values gets the first of them.
  template <class R>
  RecordWriter Add() {
    static const FileBytes kBlank = Blank(kLayoutOf<R>);
    Raw(kBlank);
    return {bytes, bytes.size() - R::kSize};
  }

  uint32_t size() const { return static_cast<uint32_t>(bytes.size()); }

  FileBytes bytes;

 private:
  static FileBytes Blank(const Layout& layout);
};

}  // namespace ftprove::sample
