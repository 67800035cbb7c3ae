#pragma once

#include "readers/core/list.h"
#include "readers/core/list_info.h"
#include "readers/ppr/rules.h"

// The groups, leaves and curves of a .ppr file. Each Read() is that entry's layout.
namespace ftprove::ppr {

enum class LeafType : uint8_t {
  kBoolean,
  kInteger,
  kNumber,
  kText,
  kPair,
  kCurve,
  kColourCurve,
  kQuad
};

struct Root : Record<2> {
  static constexpr auto kName =
      Field<uint16_t>{"name_index", 0, rules::kRoot, {0}}.ResolvingAs("name");
  static constexpr auto kFields = FieldTable(kName);
};

struct GroupHead : Record<12> {
  static constexpr auto kKind = Field<uint16_t>{"kind_index", 0}.ResolvingAs("kind");
  static constexpr Field<float> kUnknown02{"unknown_0x02", 2};
  static constexpr Field<float> kUnknown06{"unknown_0x06", 6};
  static constexpr auto kLabel = Field<uint16_t>{"label_index", 10}.ResolvingAs("label");
  static constexpr auto kFields = FieldTable(kKind, kUnknown02, kUnknown06, kLabel);
};

struct LeafHead : Record<5> {
  static constexpr Field<uint8_t> kType{"type", 0};
  static constexpr auto kName = Field<uint16_t>{"name_index", 1}.ResolvingAs("name");
  static constexpr auto kId = Field<uint16_t>{"id_index", 3}.ResolvingAs("id");
  static constexpr auto kFields = FieldTable(kType, kName, kId);
};

struct BooleanValue : Record<4> {
  static constexpr Field<int32_t> kValue{"boolean", 0, rules::kLeafBoolean, {0, 1}};
  static constexpr auto kFields = FieldTable(kValue);
};

struct IntegerValue : Record<4> {
  static constexpr Field<int32_t> kValue{"integer", 0};
  static constexpr auto kFields = FieldTable(kValue);
};

struct NumberValue : Record<4> {
  static constexpr Field<float> kValue{"number", 0};
  static constexpr auto kFields = FieldTable(kValue);
};

struct TextValue : Record<2> {
  static constexpr auto kValue = Field<uint16_t>{"text_index", 0}.ResolvingAs("text");
  static constexpr auto kFields = FieldTable(kValue);
};

struct PairValue : Record<8> {
  static constexpr Field<float, 2> kValue{"pair", 0};
  static constexpr auto kFields = FieldTable(kValue);
};

struct QuadValue : Record<16> {
  static constexpr Field<float, 4> kValue{"quad", 0};
  static constexpr auto kFields = FieldTable(kValue);
};

inline constexpr Field<float> kKeyTime{"time", 0};

struct ScalarKey : Record<8> {
  static constexpr auto kFields = FieldTable(kKeyTime, Field<float>{"value", 4});
};

struct ColourKey : Record<20> {
  static constexpr Field<float> kFourth{"fourth", 16};
  static constexpr auto kFields = FieldTable(kKeyTime, Field<float, 3>{"colour", 4}, kFourth);
};

// The key of a component with flag 1. Version 3 adds a fifth value.
struct WideKey : Record<20> {
  static constexpr Field<float, 4> kUnknown04{"unknown_0x04", 4};
  static constexpr auto kFields = FieldTable(kKeyTime, kUnknown04);
};

struct WiderKey : Record<24> {
  static constexpr auto kFields =
      FieldTable(kKeyTime, WideKey::kUnknown04, Field<float>{"unknown_0x14", 20});
};

// One curve of a leaf. Its keys each have a time and one, four or five values.
struct Component {
  static constexpr size_t kMinSize = 5;
  const uint8_t* at = nullptr;  // Of its flag, which its key count follows.
  uint8_t flag = 0;
  uint8_t value_count = 0;
  uint32_t key_count = 0;

  // `key` is below key_count, and `value` below value_count.
  const uint8_t* key_at(size_t key) const {
    assert(key < key_count);
    return at + kMinSize + key * sizeof(float) * (1U + value_count);
  }
  float Time(size_t key) const { return Load<float>(key_at(key)); }
  float Value(size_t key, size_t value = 0) const {
    assert(value < value_count);
    return Load<float>(key_at(key) + sizeof(float) * (1 + value));
  }

 protected:
  template <class Key, class W>
  Table<Key> ReadKeys(W& w) {
    const Table<Key> keys = w.template Rows<Key>("keys");
    value_count = Key::kSize / sizeof(float) - 1;
    key_count = keys.size();
    return keys;
  }

  template <class W>
  void ReadFlag(W& w, int highest) {
    at = w.at();
    flag = w.template Number<uint8_t>("flag");
    w.Require(flag <= highest, rules::kCurveFlag, at,
              "flag %d has no known key layout in this type of curve", flag);
  }
};

struct ScalarComponent : Component {
  template <class W>
  static ScalarComponent Read(W& w) {
    ScalarComponent component;
    component.ReadFlag(w, 1);
    if (w.When(component.flag == 0)) component.ReadKeys<ScalarKey>(w);
    if (w.When(component.flag == 1 && w.context.version == 2)) component.ReadKeys<WideKey>(w);
    if (w.When(component.flag == 1 && w.context.version == 3)) component.ReadKeys<WiderKey>(w);
    return component;
  }
};

struct ColourComponent : Component {
  template <class W>
  static ColourComponent Read(W& w) {
    ColourComponent component;
    component.ReadFlag(w, 0);
    const Table<ColourKey> keys = component.ReadKeys<ColourKey>(w);
    if constexpr (W::kChecks) {
      for (const ColourKey key : keys) {
        const float fourth = key[ColourKey::kFourth];
        w.Expect(fourth == 0, rules::kColourFourthZero, key.at(ColourKey::kFourth),
                 "expected 0, found %g", fourth);
      }
    }
    return component;
  }
};

template <class W, class R>
void CheckName(W& w, R record, const Field<uint16_t>& field) {
  w.Expect(record[field] < w.context.name_count, rules::kNameRange, record.at(field),
           "is %d, but there are %d names", record[field], w.context.name_count);
}

// A property. Of the two lists, at most the one that goes with its type has entries.
struct Leaf {
  static constexpr size_t kMinSize = LeafHead::kSize + TextValue::kSize;
  LeafHead head;
  List<ScalarComponent> curve;
  List<ColourComponent> colour_curve;

  LeafType type() const { return static_cast<LeafType>(head[LeafHead::kType]); }
  uint16_t name() const { return head[LeafHead::kName]; }
  uint16_t id() const { return head[LeafHead::kId]; }

  // Each has a value only for a leaf of its type.
  auto boolean() const { return ValueIf<BooleanValue>(LeafType::kBoolean); }
  auto integer() const { return ValueIf<IntegerValue>(LeafType::kInteger); }
  auto number() const { return ValueIf<NumberValue>(LeafType::kNumber); }
  auto text() const { return ValueIf<TextValue>(LeafType::kText); }
  auto pair() const { return ValueIf<PairValue>(LeafType::kPair); }
  auto quad() const { return ValueIf<QuadValue>(LeafType::kQuad); }

  uint32_t component_count() const { return curve.size() + colour_curve.size(); }

  template <class Visit>
  void ForEachComponent(Visit visit) const {
    for (const Component& component : curve) visit(component);
    for (const Component& component : colour_curve) visit(component);
  }

  template <class W>
  static Leaf Read(W& w) {
    Leaf leaf{w.template Fixed<LeafHead>(), {}, {}};
    const LeafType type = leaf.type();
    w.Require(type <= LeafType::kQuad, rules::kLeafType, leaf.head.bytes,
              "type %d has no known layout", static_cast<int>(type));
    CheckName(w, leaf.head, LeafHead::kName);
    CheckName(w, leaf.head, LeafHead::kId);
    if (w.When(type == LeafType::kCurve))
      leaf.curve = w.template Entries<ScalarComponent>("components");
    if (w.When(type == LeafType::kBoolean)) w.template Fixed<BooleanValue>();
    if (w.When(type == LeafType::kInteger)) w.template Fixed<IntegerValue>();
    if (w.When(type == LeafType::kNumber)) w.template Fixed<NumberValue>();
    if (w.When(type == LeafType::kText))
      CheckName(w, w.template Fixed<TextValue>(), TextValue::kValue);
    if (w.When(type == LeafType::kPair)) w.template Fixed<PairValue>();
    if (w.When(type == LeafType::kColourCurve))
      leaf.colour_curve = w.template Entries<ColourComponent>("components");
    if (w.When(type == LeafType::kQuad)) w.template Fixed<QuadValue>();
    return leaf;
  }

 private:
  template <class R>
  std::optional<decltype(R{}[R::kValue])> ValueIf(LeafType wanted) const {
    if (type() != wanted) return std::nullopt;
    return R{{head.bytes + LeafHead::kSize}}[R::kValue];
  }
};

struct Group {
  static constexpr size_t kMinSize = GroupHead::kSize + 4;
  GroupHead head;
  List<Leaf> leaves;

  uint16_t kind() const { return head[GroupHead::kKind]; }
  uint16_t label() const { return head[GroupHead::kLabel]; }

  template <class W>
  static Group Read(W& w) {
    const auto head = w.template Fixed<GroupHead>();
    CheckName(w, head, GroupHead::kKind);
    CheckName(w, head, GroupHead::kLabel);
    return {head, w.template Entries<Leaf>("leaves")};
  }
};

inline constexpr std::array kLists = {
    EncodingList("names"),
    ListInfo{"groups", "kind label"},
    ListInfo{.path = "groups.leaves",
             .key = "name",
             .value_fields = "boolean integer number text pair quad"},
    ListInfo{.path = "groups.leaves.components.keys", .kind = ListInfo::Kind::kCurve},
};

}  // namespace ftprove::ppr
