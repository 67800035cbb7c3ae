#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>

namespace ftprove {

// A figure that has a value for each name stops at about this many, so that a report stays small.
inline constexpr size_t kMostFigureNames = 1000;

inline std::string TooManyNames(std::string_view what) {
  return "there are more different " + std::string(what) + " than it can count";
}

// A hash map with texts of files as its keys, which owns them.
template <class T>
struct TextMap : absl::flat_hash_map<std::string, T> {
  // Null if it has none.
  const T* Find(std::string_view key) const {
    const auto found = this->find(absl::string_view(key.data(), key.size()));
    return found != this->end() ? &found->second : nullptr;
  }
  T& At(std::string_view key) { return (*this)[absl::string_view(key.data(), key.size())]; }
};

// A long name counts as several.
inline size_t WeightOfName(std::string_view name) { return 1 + name.size() / 128; }

// Sums by name, whose memory does not grow with the number of files. Whether it overflows does not
// depend on how the names were shared out and merged.
template <class Sum, size_t MostNames>
class ByName {
 public:
  void Add(std::string_view name, const Sum& sum) {
    if (overflowed()) return;
    const size_t before = sums_.size();
    sums_.At(name) += sum;
    if (sums_.size() > before) weight_ += WeightOfName(name);
  }

  void Merge(const ByName& other) {
    for (const auto& [name, sum] : other.sums_) Add(name, sum);
  }

  size_t weight() const { return weight_; }
  bool overflowed() const { return weight_ > MostNames; }
  const TextMap<Sum>& sums() const { return sums_; }

 private:
  TextMap<Sum> sums_;
  size_t weight_ = 0;
};

}  // namespace ftprove
