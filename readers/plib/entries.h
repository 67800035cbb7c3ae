#pragma once

#include "readers/core/list.h"
#include "readers/core/list_info.h"
#include "readers/plib/records.h"

// The entries of a .plib file. Each Read() is that entry's layout.
namespace ftprove::plib {

struct Slot {
  static constexpr size_t kMinSize = 4 + SlotTail::kSize;
  Table<Range> ranges;
  SlotTail tail;

  template <class W>
  static Slot Read(W& w) {
    return {w.template CheckedRows<Range>("ranges"), w.template Fixed<SlotTail>()};
  }
};

struct Behaviour {
  static constexpr size_t kMinSize = 4 + BehaviourHead::kSize + kSlots * Slot::kMinSize;
  Text name;
  BehaviourHead head;
  List<Slot> slots;

  template <class W>
  static Behaviour Read(W& w) {
    return {w.String("name"), w.template Fixed<BehaviourHead>(),
            w.template Entries<Slot>("slots", {kSlots})};
  }
};

struct ModelPath {
  static constexpr size_t kMinSize = 4;
  Text path;

  template <class W>
  static ModelPath Read(W& w) {
    return {w.String("path")};
  }
};

struct Lod {
  static constexpr size_t kMinSize = LodHead::kSize + 4;
  LodHead head;
  Table<Scalar<uint32_t>> ids;

  template <class W>
  static Lod Read(W& w) {
    return {w.template Fixed<LodHead>(), w.template Rows<Scalar<uint32_t>>("ids")};
  }
};

struct LodSet {
  static constexpr size_t kMinSize = 4;
  List<Lod> lods;

  template <class W>
  static LodSet Read(W& w) {
    return {w.template Entries<Lod>("lods")};
  }
};

struct ModelTemplate {
  static constexpr size_t kMinSize = 8 + TemplateBox::kSize + 4 + SlotSets::kSize + 4 + 1;
  Text name;
  Text behaviour;
  TemplateBox box;
  List<ModelPath> paths;
  SlotSets slot_sets;
  List<LodSet> lod_sets;

  template <class W>
  static ModelTemplate Read(W& w) {
    const ModelTemplate entry{w.String("name"),
                              w.String("behaviour"),
                              w.template Fixed<TemplateBox>(),
                              w.template Entries<ModelPath>("paths"),
                              w.template Fixed<SlotSets>(),
                              w.template Entries<LodSet>("lod_sets")};
    w.template Fixed<TemplateEnd>();
    if constexpr (W::kChecks) {
      CheckCopy(w.report, entry.box, TemplateBox::kMinX, TemplateBox::kMin);
      CheckCopy(w.report, entry.box, TemplateBox::kMaxX, TemplateBox::kMax);
      w.Judged(rules::kTemplateXRange);
      CheckSets(w.report, entry.slot_sets, entry.lod_sets);
      w.Judged(rules::kTemplateLodSets);
    }
    return entry;
  }

 private:
  static void CheckCopy(Reporter report, TemplateBox box, const Field<float>& copy,
                        const Field<float, 3>& corner) {
    if (Load<uint32_t>(box.at(copy)) != Load<uint32_t>(box.at(corner))) [[unlikely]] {
      report(rules::kTemplateXRange, box.at(copy), "is %.9g, but the box has %.9g", box[copy],
             box[corner][0]);
    }
  }

  static void CheckSets(Reporter report, SlotSets slots, List<LodSet> sets) {
    if (sets.empty()) [[unlikely]] {
      report(rules::kTemplateLodSets, sets.count_at(), "there is no set 0");
      return;
    }
    if (const List<Lod> first = sets.front().lods; !first.empty()) [[unlikely]] {
      report(rules::kTemplateLodSets, first.count_at(), "set 0 has %d LODs", first.size());
    }
    const Bytes named(slots.at(SlotSets::kSets), kSlots);
    uint8_t highest = 0;
    for (const uint8_t set : named) highest = std::max(highest, set);
    if (highest < sets.size()) [[likely]]
      return;
    for (const uint8_t& set : named) {
      if (set >= sets.size())
        report(rules::kTemplateLodSets, &set, "is %d, but there are %d sets", set, sets.size());
    }
  }
};

struct Tailor {
  static constexpr size_t kMinSize = 28;
  Text name;
  Text uv;
  ZeroAfterUv after_uv;
  Text scale;
  ZerosAfterScale after_scale;
  Text density;

  template <class W>
  static Tailor Read(W& w) {
    return {w.String("name"),
            w.String("uv"),
            w.template Fixed<ZeroAfterUv>(),
            w.String("scale"),
            w.template Fixed<ZerosAfterScale>(),
            w.String("density")};
  }
};

// A UV, scale or density entry.
template <size_t N>
struct NamedFloats {
  static constexpr size_t kMinSize = 4 + 4 * N;
  Text name;
  Floats<N> values;

  template <class W>
  static NamedFloats Read(W& w) {
    return {w.String("name"), w.template Fixed<Floats<N>>()};
  }
};

struct Material {
  static constexpr size_t kMinSize = 8 + MaterialWords::kSize;
  Text name;
  Text material;
  MaterialWords words;

  template <class W>
  static Material Read(W& w) {
    return {w.String("name"), w.String("material"), w.template Fixed<MaterialWords>()};
  }
};

struct PlacementTemplate {
  static constexpr size_t kMinSize = 32 + PlacementTail::kSize;
  Text name;
  Text proxy_path;
  uint32_t unknown_0x08;
  Text billboard_template;
  Text billboard_tailor;
  Text model_template;
  Text model_tailor;
  Text material;
  PlacementTail tail;

  template <class W>
  static PlacementTemplate Read(W& w) {
    return {w.String("name"),
            w.String("proxy_path"),
            w.template Number<uint32_t>("unknown_0x08"),
            w.String("billboard_template"),
            w.String("billboard_tailor"),
            w.String("model_template"),
            w.String("model_tailor"),
            w.String("material"),
            w.template Fixed<PlacementTail>()};
  }
};

// The rest belongs to version 9.
struct Item {
  static constexpr size_t kMinSize = 4 + ItemValues::kSize;
  Text placement;
  ItemValues values;

  template <class W>
  static Item Read(W& w) {
    return {w.String("placement"), w.template Fixed<ItemValues>()};
  }
};

struct Group {
  static constexpr size_t kMinSize = 12;
  Text name;
  float unknown_0x08;
  List<Item> items;

  template <class W>
  static Group Read(W& w) {
    const Text name = w.String("name");
    const uint8_t* count_at = w.at();
    const Count count{w.template EncodingNumber<uint32_t>("item_count"), count_at,
                      sizeof(uint32_t)};
    return {name, w.template Number<float>("unknown_0x08"),
            w.template Entries<Item>("items", count)};
  }
};

struct GroupSet {
  static constexpr size_t kMinSize = 8;
  Text name;
  List<Name> groups;

  template <class W>
  static GroupSet Read(W& w) {
    return {w.String("name"), w.template Entries<Name>("groups")};
  }
};

inline constexpr std::array kLists = {
    ListInfo{"behaviours", "name"},
    ListInfo{"templates", "name"},
    ListInfo{"tailors", "name"},
    ListInfo{"uv_entries", "name"},
    ListInfo{"scale_entries", "name"},
    ListInfo{"density_entries", "name"},
    ListInfo{"materials", "name"},
    ListInfo{"placements", "name"},
    ListInfo{"names", "name"},
    ListInfo{"groups", "name"},
    ListInfo{"groups.items", "placement"},
    ListInfo{"sets", "name"},
};

}  // namespace ftprove::plib
