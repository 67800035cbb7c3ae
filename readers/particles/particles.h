#pragma once

#include "readers/grub/grub.h"
#include "readers/particles/rules.h"

// Reads .particlebin files: placed particle effects, in a Grub bundle.
namespace ftprove::particles {

inline constexpr uint32_t kNull = 0xFFFFFFFF;
inline constexpr uint32_t kBlobTag = grub::Tag("PCLB");

// A version as one number, as --assume-version takes it. Version 7.0 is 7.
constexpr uint32_t VersionNumber(uint32_t major, uint32_t minor) { return major | minor << 8; }

struct Header : Record<16> {
  static constexpr Field<uint32_t> kEight{"eight", 0, rules::kHeader, {8}};
  static constexpr Field<uint32_t> kCount{"particle_count", 4};
  static constexpr Field<uint32_t> kSixteen{"sixteen", 8, rules::kHeader, {16}};
  static constexpr Field<uint32_t> kFirst{"first", 12};
  static constexpr auto kFields = FieldTable(kEight, kCount, kSixteen, kFirst);
};

// Links and string offsets count from the start of the blob.
struct Particle : Record<129> {
  static constexpr auto kName = Field<uint32_t>{"name_offset", 0}.ResolvingAs("name");
  static constexpr auto kNameLink = Field<uint32_t>{"name_link", 4}.AsEncoding();
  static constexpr auto kEffect = Field<uint32_t>{"effect_offset", 8}.ResolvingAs("effect");
  static constexpr auto kEffectLink = Field<uint32_t>{"effect_link", 12}.AsEncoding();
  static constexpr Field<uint32_t> kOne{"one", 16, rules::kConstants, {1}};
  static constexpr Field<uint32_t, 3> kZeros{"zeros", 20, rules::kConstants, {0}};
  static constexpr Field<float> kOneFloat{"one_float", 32, rules::kConstants, {1.0F}};
  static constexpr Field<float, 3> kPosition{"position", 36};
  static constexpr Field<float, 4> kRotation{"rotation", 48};
  static constexpr Field<float, 3> kExtent{"extent", 64};
  static constexpr Field<uint32_t> kNullAfterExtent{
      "null_after_extent", 76, rules::kConstants, {kNull}};
  static constexpr Field<float> kDistance{"distance", 80};
  static constexpr Field<uint32_t> kZero{"zero", 84, rules::kConstants, {0}};
  static constexpr Field<uint32_t> kNullSlot{"null_slot", 88, rules::kConstants, {kNull}};
  static constexpr auto kNullLink = Field<uint32_t>{"null_link", 92}.AsEncoding();
  static constexpr Field<uint32_t> kLastSlot{"last_slot", 96, rules::kConstants, {kNull}};
  static constexpr auto kNext = Field<uint32_t>{"next", 100}.AsEncoding();
  static constexpr auto kTag = Field<uint32_t>{"tag_offset", 104}.ResolvingAs("tag");
  static constexpr auto kTagLink = Field<uint32_t>{"tag_link", 108}.AsEncoding();
  static constexpr auto kRoute = Field<uint32_t>{"route_offset", 112}.ResolvingAs("route");
  static constexpr auto kRouteLink = Field<uint32_t>{"route_link", 116}.AsEncoding();
  static constexpr Field<uint8_t> kFlag{"flag", 120, rules::kFlag, {0, 1}};
  static constexpr auto kGroup = Field<uint32_t>{"group_offset", 121}.ResolvingAs("group");
  static constexpr auto kGroupLink = Field<uint32_t>{"group_link", 125}.AsEncoding();
  static constexpr auto kFields =
      FieldTable(kName, kNameLink, kEffect, kEffectLink, kOne, kZeros, kOneFloat, kPosition,
                 kRotation, kExtent, kNullAfterExtent, kDistance, kZero, kNullSlot, kNullLink,
                 kLastSlot, kNext, kTag, kTagLink, kRoute, kRouteLink, kFlag, kGroup, kGroupLink);

  // The slots in the order of their chain. Each is followed by the link to the next.
  static constexpr std::array kChain = {kName, kEffect, kRoute, kTag, kGroup, kNullSlot, kLastSlot};
  static constexpr size_t kStringSlots = 5;  // The first of kChain.
};

inline constexpr std::array kLists = {
    EncodingList("header"),           EncodingList("blobs"),
    EncodingList("metadata"),         EncodingList("header_padding"),
    EncodingList("particles_header"), ListInfo{"particles", "name"},
    EncodingList("strings"),          EncodingList("padding"),
};

// Views of a file, which the caller's bytes must outlive. What the walk did not reach is empty.
struct Particles {
  bool complete = false;  // The walk kept its place to the end.
  grub::Bundle bundle;    // Without `data`.
  Header header;
  Table<Particle> particles;
  Bytes blob;
  size_t strings_offset = 0;  // In the blob.

  bool IsStringStart(uint32_t offset) const {
    return offset >= strings_offset && offset < blob.size() &&
           (offset == strings_offset || blob[offset - 1] == 0);
  }

  // The string that starts at `offset`, if one does, cut to `max_size` bytes.
  std::optional<std::string_view> StringAt(uint32_t offset,
                                           size_t max_size = std::string_view::npos) const;
};

// The strict call: fails with the first finding.
absl::StatusOr<Particles> ReadParticles(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Particles CollectParticles(Bytes file, Sink& sink, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::particles
