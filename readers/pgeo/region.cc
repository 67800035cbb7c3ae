#include "readers/pgeo/region.h"

#include <cmath>

#include "readers/core/text.h"

namespace ftprove::pgeo {
namespace {

constexpr int64_t kLowestRank = INT32_MIN;
constexpr int64_t kBeyondRanks = int64_t{INT32_MAX} + 1;

double MetresAt(int64_t rank) {
  return Metres(static_cast<uint32_t>(RankOf(static_cast<uint32_t>(rank))));
}

// The first rank whose value is not below `metres`.
int64_t FirstRankFrom(double metres) {
  constexpr double kFarthest = 32768;
  if (!(metres > -kFarthest)) return kLowestRank;
  if (metres > kFarthest) return kBeyondRanks;
  // A guess that is a few ranks off at most. Only the steps after it decide.
  const double size = std::abs(metres);
  const auto whole = static_cast<int64_t>(size);
  const int64_t guess =
      (whole << 16) + static_cast<int64_t>((size - static_cast<double>(whole)) * 65535);
  int64_t rank = metres < 0 ? -guess - 1 : guess;
  while (rank > kLowestRank && MetresAt(rank - 1) >= metres) --rank;
  while (rank < kBeyondRanks && MetresAt(rank) < metres) ++rank;
  return rank;
}

// The ranks from `first` up to but not including `end`. A new region has none.
void SetRanks(Region& region, size_t axis, int64_t first, int64_t end) {
  if (first >= end) return;
  region.first[axis] = static_cast<int32_t>(first);
  region.last[axis] = static_cast<int32_t>(end - 1);
}

bool IsSlash(char c) { return c == '/' || c == '\\'; }

std::string_view TakeComponent(std::string_view& path) {
  const std::string_view component(path.begin(), std::ranges::find_if(path, IsSlash));
  path.remove_prefix(std::min(component.size() + 1, path.size()));
  return component;
}

// What follows the component "cellsize", if there is just one.
std::optional<std::string_view> AfterCellMark(std::string_view path) {
  constexpr std::string_view kMark = "cellsize";
  constexpr size_t kRareLetter = kMark.find('z');  // Which makes for the fastest search.
  std::optional<std::string_view> rest;
  for (const char letter : {'z', 'Z'}) {
    for (size_t found = kRareLetter; (found = path.find(letter, found)) != path.npos; ++found) {
      const size_t at = found - kRareLetter;
      const size_t end = at + kMark.size();
      if ((at > 0 && !IsSlash(path[at - 1])) || (end < path.size() && !IsSlash(path[end])) ||
          !EqualsIgnoringCase(path.substr(at, kMark.size()), kMark))
        continue;
      if (rest) return std::nullopt;
      rest = path.substr(std::min(end + 1, path.size()));
    }
  }
  return rest;
}

// Only in its shortest spelling.
std::optional<int64_t> ParseCellNumber(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  const std::string_view digits = text.substr(is_negative ? 1 : 0);
  const std::optional<uint32_t> number = ParseDecimal(digits);
  if (!number || (digits.front() == '0' && text.size() > 1)) return std::nullopt;
  return is_negative ? -int64_t{*number} : int64_t{*number};
}

}  // namespace

WidenedBox::WidenedBox(HeaderBox box) {
  constexpr double kStep = 1 / 65535.0;
  for (size_t axis = 0; axis < 3; ++axis) {
    min[axis] = std::nextafter(box[HeaderBox::kMin][axis], -INFINITY) - kStep;
    max[axis] = std::nextafter(box[HeaderBox::kMax][axis], INFINITY) + kStep;
  }
}

bool WidenedBox::Covers(const Region& region) const {
  bool covers = true;
  for (size_t axis = 0; axis < 3; ++axis)
    covers &=
        !(MetresAt(region.first[axis]) < min[axis]) && !(MetresAt(region.last[axis]) > max[axis]);
  return covers;
}

std::optional<Cell> CellOf(std::string_view path) {
  std::optional<std::string_view> rest = AfterCellMark(path);
  if (!rest) return std::nullopt;
  const std::optional<int64_t> size = ParseCellNumber(TakeComponent(*rest));
  const std::string_view place = TakeComponent(*rest);
  const size_t bar = place.find('_');
  if (!size || *size <= 0 || bar == std::string_view::npos || rest->empty()) return std::nullopt;
  const std::optional<int64_t> x = ParseCellNumber(place.substr(0, bar));
  const std::optional<int64_t> z = ParseCellNumber(place.substr(bar + 1));
  return x && z ? std::optional(Cell{static_cast<uint32_t>(*size), *x, *z}) : std::nullopt;
}

Region RegionOf(const Cell& cell) {
  const auto edge = [&](int64_t number) {
    return FirstRankFrom(static_cast<double>(number) * cell.size);
  };
  Region region;
  SetRanks(region, 0, edge(cell.x), edge(cell.x + 1));
  SetRanks(region, 1, kLowestRank, kBeyondRanks);
  SetRanks(region, 2, edge(cell.z), edge(cell.z + 1));
  return region;
}

}  // namespace ftprove::pgeo
