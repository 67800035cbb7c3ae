#pragma once

#include "readers/core/list.h"
#include "readers/core/list_info.h"
#include "readers/pvs/records.h"

// The entries of a .pvs file that vary in size. Each Read() is that entry's layout.
namespace ftprove::pvs {

struct MegatextureName {
  static constexpr size_t kMinSize = 12;
  Text name;
  uint32_t unknown_0x04;
  uint32_t unknown_0x08;

  template <class W>
  static MegatextureName Read(W& w) {
    return {w.String("name"), w.template Number<uint32_t>("unknown_0x04"),
            w.template Number<uint32_t>("unknown_0x08")};
  }
};

enum class Season : uint8_t { kSpring, kSummer, kAutumn, kWinter };

struct GameplayRecord {
  static constexpr size_t kMinSize = 7;
  uint8_t season_mask;
  Table<Scalar<uint16_t>> routes;
  int32_t link;
  Text tag;

  bool HiddenIn(Season season) const { return (season_mask >> static_cast<int>(season) & 1) != 0; }

  template <class W>
  static GameplayRecord Read(W& w) {
    const uint8_t* start = w.at();
    const auto route_count = w.template EncodingNumber<uint8_t>("route_count");
    const auto mask = w.template Number<uint8_t>("season_mask");
    w.Expect(mask >> 4 == (mask & 0xF), rules::kGameplaySeasonMask, start + 1,
             "the nibbles of 0x%02X differ", mask);
    bool terminated = false;
    const GameplayRecord record{
        mask, w.template Rows<Scalar<uint16_t>>("routes", {route_count, start, 1}),
        w.template Number<int32_t>("link"), w.TerminatedString("tag", terminated)};
    w.Require(terminated, rules::kLayout, record.tag.at, "the file ends inside the tag");
    return record;
  }
};

struct IndexTable {
  static constexpr size_t kMinSize = 8;
  const uint8_t* at;
  uint32_t own_index;
  Table<Scalar<int32_t>> entries;

  template <class W>
  static IndexTable Read(W& w) {
    return {w.at(), w.template EncodingNumber<uint32_t>("own_index"),
            w.template Rows<Scalar<int32_t>>("entries")};
  }
};

// A shader or material has a 32-bit hash, and a clip file a 64-bit one.
template <class Hash>
struct HashedPath {
  static constexpr size_t kMinSize = sizeof(Hash) + 4;
  Hash hash;
  Text path;

  template <class W>
  static HashedPath Read(W& w) {
    return {w.template Number<Hash>("hash"), w.String("path")};
  }
};

using Asset = HashedPath<uint32_t>;
using ClipFile = HashedPath<uint64_t>;

struct DependencyBlock {
  static constexpr size_t kMinSize = 4;
  Table<WordPair> entries;

  template <class W>
  static DependencyBlock Read(W& w) {
    FetchAhead<1024>(w.at());
    return {w.template Rows<WordPair>("entries")};
  }
};

struct LodGroup {
  static constexpr size_t kMinSize = 4;
  Table<LodProfile> profiles;

  template <class W>
  static LodGroup Read(W& w) {
    return {w.template CheckedRows<LodProfile>("profiles")};
  }
};

struct ModelBound {
  static constexpr size_t kMinSize = 4 + Box::kSize;
  Table<Scalar<uint32_t>> words;
  Box box;

  template <class W>
  static ModelBound Read(W& w) {
    FetchAhead<128>(w.at());
    return {w.template Rows<Scalar<uint32_t>>("words"), w.template Fixed<Box>()};
  }
};

inline constexpr std::array kLists = {
    ListInfo{"megatexture_names", "name"},
    ListInfo{.path = "pgeo_words", .kind = ListInfo::Kind::kById},
    ListInfo{.path = "pgeo_bytes", .kind = ListInfo::Kind::kById},
    ListInfo{"shaders", "path"},
    ListInfo{"materials", "path"},
    ListInfo{.path = "models", .kind = ListInfo::Kind::kNumbered},
    ListInfo{"lod_rows", "instance"},
    ListInfo{.path = "model_bounds", .parallel_to = "models"},
    ListInfo{"clip_names", "name"},
    ListInfo{"clip_files", "path"},
};

}  // namespace ftprove::pvs
