#include "invariants/user/user_claim.h"

#include <absl/strings/str_join.h>

#include "invariants/user/scan.h"
#include "invariants/word_set.h"

namespace ftprove {
namespace {

using Marks = std::array<uint8_t, Batch::kCapacity>;

// A ValueTest whose constants are all keys.
class Matcher {
 public:
  Matcher(const ValueTest& test, Type type, TextPool& texts)
      : test_(test),
        type_(type),
        texts_(texts),
        one_of_(KeysOf(test.one_of, texts)),
        none_of_(KeysOf(test.none_of, texts)) {}

  // Clears the marks of the rows that fail. One part at a time keeps each loop free of branches.
  void Keep(std::span<const Key> keys, Marks& marks) const {
    const auto keep_if = [&](auto passes) {
      for (size_t row = 0; row < keys.size(); ++row)
        marks[row] &= static_cast<uint8_t>(passes(keys[row]));
    };
    if (!one_of_.empty()) KeepMembers(one_of_, true, keep_if);
    if (!none_of_.empty()) KeepMembers(none_of_, false, keep_if);
    if (test_.min || test_.max) {
      const auto low = static_cast<uint64_t>(test_.min.value_or(std::numeric_limits<Key>::min()));
      const auto high = static_cast<uint64_t>(
          test_.max.value_or(ClassOf(type_) == ValueClass::kReal ? kNaNKey - 1 : kNaNKey));
      keep_if([low, high](Key key) { return static_cast<uint64_t>(key) - low <= high - low; });
    }
    if (const uint64_t tested = test_.bits_set | test_.bits_clear; tested != 0) {
      keep_if([tested, set = test_.bits_set](Key key) {
        return (static_cast<uint64_t>(key) & tested) == set;
      });
    }
  }

  // "0 or 1", "at least 2 and at most 7"
  std::string Text() const {
    static constexpr size_t kMostShown = 12;
    const auto list = [this](std::span<const Key> keys) {
      const auto append = [this](std::string* out, Key key) {
        *out += KeyText(key, type_, texts_);
      };
      return absl::StrJoin(keys.first(std::min(keys.size(), kMostShown)), " or ", append) +
             (keys.size() > kMostShown ? " or ..." : "");
    };
    std::vector<std::string> parts;
    if (!one_of_.empty()) parts.push_back(list(one_of_));
    if (!none_of_.empty()) parts.push_back("anything but " + list(none_of_));
    if (test_.min) parts.push_back("at least " + KeyText(*test_.min, type_, texts_));
    if (test_.max) parts.push_back("at most " + KeyText(*test_.max, type_, texts_));
    if (test_.bits_set != 0) parts.push_back(absl::StrFormat("bits 0x%X set", test_.bits_set));
    if (test_.bits_clear != 0)
      parts.push_back(absl::StrFormat("bits 0x%X clear", test_.bits_clear));
    return absl::StrJoin(parts, " and ");
  }

 private:
  static std::vector<Key> KeysOf(const std::vector<Constant>& constants, TextPool& texts) {
    std::vector<Key> keys;
    for (const Constant& constant : constants) {
      const auto* text = std::get_if<std::string>(&constant);
      keys.push_back(text != nullptr ? texts.Intern(*text) : std::get<Key>(constant));
    }
    std::ranges::sort(keys);
    return keys;
  }

  template <class KeepIf>
  static void KeepMembers(std::span<const Key> set, bool wanted, KeepIf keep_if) {
    if (set.size() <= 2)
      return keep_if([wanted, a = set.front(), b = set.back()](Key key) {
        return (std::min(key ^ a, key ^ b, Unsigned) == 0) == wanted;
      });
    keep_if([set, wanted](Key key) {
      // A binary search without branches, since valid values come in any order.
      const Key* first = set.data();
      for (size_t size = set.size(); size > 1; size -= size / 2)
        first += first[size / 2] <= key ? size / 2 : 0;
      return (*first == key) == wanted;
    });
  }

  static bool Unsigned(Key a, Key b) { return static_cast<uint64_t>(a) < static_cast<uint64_t>(b); }

  const ValueTest& test_;
  Type type_;
  const TextPool& texts_;
  std::vector<Key> one_of_;
  std::vector<Key> none_of_;
};

// A value as an argument of a message. It is only formatted if the finding gets listed.
struct Shown {
  Key key;
  Type type;
  const TextPool* texts;

  friend absl::FormatConvertResult<absl::FormatConversionCharSet::kString> AbslFormatConvert(
      const Shown& shown, const absl::FormatConversionSpec& /*spec*/, absl::FormatSink* sink) {
    sink->Append(KeyText(shown.key, shown.type, *shown.texts));
    return {true};
  }
};

// One run of one claim. Column 0 is its field; the conditions' follow, and then any other field.
class Run {
 public:
  Run(const UserClaim& claim, Findings& findings)
      : claim_(claim), findings_(findings), columns_{claim.field} {
    for (const Condition& condition : claim.conditions) {
      columns_.push_back(condition.field);
      conditions_.emplace_back(condition.test, condition.field.type(), texts_);
    }
    if (const auto* rule = std::get_if<EqualsField>(&claim.kind)) columns_.push_back(rule->other);
    if (const auto* test = std::get_if<ValueTest>(&claim.kind))
      expected_ = values_.emplace(*test, claim.field.type(), texts_).Text();
  }

  void Over(const Install& install) {
    for (const File& file : install.files) {
      if ((file.inputs & claim_.field.input()) == 0 || !file.content) continue;
      file_ = &file;
      first_element_ = true;
      for (const FieldRef& element : claim_.field.Elements()) {
        columns_[0] = element;
        Scan(file, columns_, texts_, [this](const Batch& batch) { Take(batch); });
        first_element_ = false;
      }
    }
    findings_.records_examined = matched_;
    if (matched_ == 0 && !claim_.conditions.empty())
      findings_.CannotCheck("no record matches its condition");
    if (const auto* counting = std::get_if<Counting>(&claim_.kind)) {
      Census(findings_).Count(counting->different_values ? "different values" : "records",
                              counting->different_values ? seen_.size() : matched_);
    }
  }

 private:
  void Take(const Batch& batch) {
    batch_ = &batch;
    std::fill_n(selected_.begin(), batch.size, 1);
    for (size_t i = 0; i < conditions_.size(); ++i) conditions_[i].Keep(Column(i + 1), selected_);
    for (size_t column = 0; column < columns_.size(); ++column) {
      if (columns_[column].field.resolved_from.empty()) continue;
      for (size_t row = 0; row < batch.size; ++row)
        selected_[row] &= static_cast<uint8_t>(batch.columns[column][row] != kNoTextKey);
    }
    if (first_element_)
      matched_ +=
          conditions_.empty() && claim_.field.type() != Type::kText ? batch.size : CountSelected();
    std::visit([this](const auto& kind) { Apply(kind); }, claim_.kind);
  }

  size_t CountSelected() const {
    uint32_t count = 0;
    for (size_t row = 0; row < batch_->size; ++row) count += selected_[row];
    return count;
  }

  std::span<const Key> Column(size_t column) const {
    return std::span(batch_->columns[column]).first(batch_->size);
  }
  Shown Show(Key key) const { return {key, claim_.field.type(), &texts_}; }
  bool IsNaN(Key key) const {
    return key == kNaNKey && ClassOf(claim_.field.type()) == ValueClass::kReal;
  }

  template <class Visit>
  void ForEachSelected(Visit visit) {
    const std::span<const Key> keys = Column(0);
    for (size_t row = 0; row < keys.size(); ++row) {
      if (selected_[row] != 0) visit(row, keys[row]);
    }
  }

  // Asks only "is anything wrong?" until something is.
  template <class Fails, class Report>
  void ForEachFailing(Fails fails, Report report) {
    const std::span<const Key> keys = Column(0);
    for (size_t row = 0; row < keys.size(); ++row) {
      if ((selected_[row] & static_cast<uint8_t>(fails(row, keys[row]))) != 0) [[unlikely]] {
        report(batch_->At(row), row, keys[row]);
      }
    }
  }

  void Apply(const ValueTest& /*test*/) {
    Marks passed = selected_;
    if (values_) values_->Keep(Column(0), passed);
    if (std::equal(passed.begin(), passed.begin() + batch_->size, selected_.begin())) return;
    ForEachFailing([&](size_t row, Key /*key*/) { return passed[row] == 0; },
                   [&](const uint8_t* at, size_t /*row*/, Key key) {
                     findings_.Add(*file_, at, "expected %s, found %s", expected_, Show(key));
                   });
  }

  void Apply(const EqualsField& rule) {
    const std::span<const Key> others = Column(columns_.size() - 1);
    ForEachFailing([&](size_t row, Key key) { return key != others[row] || IsNaN(key); },
                   [&](const uint8_t* at, size_t row, Key key) {
                     findings_.Add(*file_, at, "is %s, but %s is %s", Show(key),
                                   rule.other.field.info.name, Show(others[row]));
                   });
  }

  void Apply(const IndexInto& rule) {
    const std::optional<uint32_t> size = TableSize(*file_, rule.table);
    if (!size) {
      const std::string reason =
          absl::StrFormat("%s has no %s table", file_->entry.path, rule.table);
      if (file_->whole() && std::ranges::count(findings_.obstacles, reason) == 0)
        findings_.CannotCheck(reason);
      return;
    }
    const uint64_t limit = *size;
    const Key none = rule.none.value_or(kNaNKey);
    ForEachFailing(
        [=](size_t /*row*/, Key key) {
          return static_cast<uint64_t>(key) >= limit ? key != none : false;
        },
        [&](const uint8_t* at, size_t /*row*/, Key key) {
          findings_.Add(*file_, at, "is %d, but there are %d %s", key, limit, rule.table);
        });
  }

  void Apply(const Sorted& rule) {
    if (batch_->starts_list) previous_.reset();
    std::optional<Key> previous = previous_;
    ForEachSelected([&](size_t row, Key key) {
      if (IsNaN(key)) return findings_.Add(*file_, batch_->At(row), "NaN has no place in an order");
      if (previous && (rule.strictly ? key <= *previous : key < *previous)) {
        findings_.Add(*file_, batch_->At(row), "%s follows %s", Show(key), Show(*previous));
      }
      previous = key;
    });
    previous_ = previous;
  }

  void Apply(const Unique& /*rule*/) {
    if (batch_->starts_list) seen_ = {};
    ForEachSelected([&](size_t row, Key key) {
      if (!seen_.Insert(static_cast<uint64_t>(key)))
        findings_.Add(*file_, batch_->At(row), "an earlier record has %s too", Show(key));
    });
  }

  void Apply(const Counting& counting) {
    if (counting.different_values)
      ForEachSelected([&](size_t /*row*/, Key key) { seen_.Insert(static_cast<uint64_t>(key)); });
  }

  const UserClaim& claim_;
  Findings& findings_;
  TextPool texts_;
  std::vector<FieldRef> columns_;
  std::vector<Matcher> conditions_;
  std::optional<Matcher> values_;
  std::string expected_;

  const File* file_ = nullptr;
  const Batch* batch_ = nullptr;
  bool first_element_ = true;
  Marks selected_{};
  uint64_t matched_ = 0;
  std::optional<Key> previous_;
  WordSet seen_;
};

}  // namespace

Claim MakeClaim(UserClaim declared) {
  const auto own = std::make_shared<const UserClaim>(std::move(declared));
  Claim claim{
      {own->id, own->confidence, own->source, own->field_name, own->statement},
      own->field.input(),
      std::holds_alternative<Counting>(own->kind) ? ClaimKind::kFigure : ClaimKind::kRule,
      [own](const Install& install, Findings& findings) { Run(*own, findings).Over(install); }};
  if (own->expected) claim.expected = static_cast<double>(*own->expected);
  return claim;
}

}  // namespace ftprove
