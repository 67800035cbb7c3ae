#include "invariants/user/user_claim.h"

#include <absl/container/flat_hash_set.h>

#include "base/word_set.h"
#include "invariants/claims/built_in.h"
#include "invariants/user/matcher.h"

namespace ftprove {
namespace {

// What a user's figure has counted.
struct Matches {
  uint64_t records = 0;
  WordSet numbers = {};
  absl::flat_hash_set<std::string> texts = {};

  void Merge(Matches&& other) {
    records += other.records;
    numbers.Merge(other.numbers);
    texts.merge(other.texts);
  }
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

// One claim on one item. Column 0 is its field; the conditions' follow, and then any other field.
class FieldCheck {
 public:
  FieldCheck(const UserClaim& claim, const Item& item, Judge& judge)
      : claim_(claim), item_(item), file_(item.walked()), judge_(judge), columns_{claim.field} {
    for (const Condition& condition : claim.conditions) {
      columns_.push_back(condition.field);
      conditions_.emplace_back(condition.test, condition.field.type(), texts_);
    }
    if (const auto* rule = std::get_if<EqualsField>(&claim.kind)) columns_.push_back(rule->other);
    if (const auto* test = std::get_if<ValueTest>(&claim.kind))
      expected_ = values_.emplace(*test, claim.field.type(), texts_).Text();
  }

  Matches Run() && {
    for (const FieldRef& element : claim_.field.Elements()) {
      columns_[0] = element;
      Scan(file_, columns_, texts_, [this](const Batch& batch) { Take(batch); });
      first_element_ = false;
    }
    if (lacks_table_ && item_.whole()) {
      judge_.CannotCheck(absl::StrFormat("%s has no %s table", item_.name(),
                                         std::get<IndexInto>(claim_.kind).table));
    }
    return std::move(matches_);
  }

 private:
  void Take(const Batch& batch) {
    batch_ = &batch;
    const size_t skipped = Select();
    if (first_element_) {
      const size_t selected =
          static_cast<size_t>(std::count(selected_.begin(), selected_.begin() + batch.size, 1));
      // A figure judges a record also by finding that it does not count.
      const bool is_figure = std::holds_alternative<Counting>(claim_.kind);
      judge_.AddCounts(is_figure ? batch.size - skipped : selected, skipped);
      matches_.records += selected;
    }
    std::visit([this](const auto& kind) { Apply(kind); }, claim_.kind);
  }

  // Marks the rows that the claim covers. Returns how many others it may cover, but for a name that
  // is out of range.
  size_t Select() {
    std::fill_n(selected_.begin(), batch_->size, 1);
    Marks unknown{};
    bool has_names = false;
    for (size_t column = 0; column < columns_.size(); ++column) {
      const Matcher* condition =
          column >= 1 && column <= conditions_.size() ? &conditions_[column - 1] : nullptr;
      if (columns_[column].field.resolved_from.empty()) {
        if (condition != nullptr) condition->Keep(Column(column), selected_);
        continue;
      }
      has_names = true;
      Marks passed = selected_;
      if (condition != nullptr) condition->Keep(Column(column), passed);
      for (size_t row = 0; const Key key : Column(column)) {
        if (key == kBadTextKey) {
          unknown[row] = 1;
        } else {
          selected_[row] = key == kNoTextKey ? 0 : passed[row];
        }
        ++row;
      }
    }
    size_t skipped = 0;
    for (size_t row = 0; has_names && row < batch_->size; ++row) {
      if (unknown[row] != 0) skipped += std::exchange(selected_[row], 0);
    }
    return skipped;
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
                     judge_.Report(item_, at, "expected %s, found %s", expected_, Show(key));
                   });
  }

  void Apply(const EqualsField& rule) {
    const std::span<const Key> others = Column(columns_.size() - 1);
    ForEachFailing([&](size_t row, Key key) { return key != others[row] || IsNaN(key); },
                   [&](const uint8_t* at, size_t row, Key key) {
                     judge_.Report(item_, at, "is %s, but %s is %s", Show(key),
                                   rule.other.field.info.name, Show(others[row]));
                   });
  }

  void Apply(const IndexInto& rule) {
    const std::optional<uint32_t> size = TableSize(file_, rule.table);
    if (!size) {
      lacks_table_ = true;
      return;
    }
    const uint64_t limit = *size;
    const Key none = rule.none.value_or(kNaNKey);
    ForEachFailing(
        [=](size_t /*row*/, Key key) {
          return static_cast<uint64_t>(key) >= limit ? key != none : false;
        },
        [&](const uint8_t* at, size_t /*row*/, Key key) {
          judge_.Report(item_, at, "is %d, but there are %d %s", key, limit, rule.table);
        });
  }

  void Apply(const Sorted& rule) {
    if (batch_->starts_list) previous_.reset();
    std::optional<Key> previous = previous_;
    ForEachSelected([&](size_t row, Key key) {
      if (IsNaN(key)) return judge_.Report(item_, batch_->At(row), "NaN has no place in an order");
      if (previous && (rule.strictly ? key <= *previous : key < *previous)) {
        judge_.Report(item_, batch_->At(row), "%s follows %s", Show(key), Show(*previous));
      }
      previous = key;
    });
    previous_ = previous;
  }

  void Apply(const Unique& /*rule*/) {
    if (batch_->starts_list) seen_ = {};
    ForEachSelected([&](size_t row, Key key) {
      if (!seen_.Insert(static_cast<uint64_t>(key)))
        judge_.Report(item_, batch_->At(row), "an earlier record has %s too", Show(key));
    });
  }

  void Apply(const Counting& counting) {
    if (!counting.different_values) return;
    ForEachSelected([&](size_t /*row*/, Key key) {
      // The key of a text means nothing in another item.
      if (claim_.field.type() != Type::kText) {
        matches_.numbers.Insert(static_cast<uint64_t>(key));
      } else if (seen_.Insert(static_cast<uint64_t>(key))) {
        matches_.texts.emplace(texts_.TextOf(key));
      }
    });
  }

  const UserClaim& claim_;
  const Item& item_;
  WalkedFile file_;
  Judge& judge_;
  TextPool texts_;
  std::vector<FieldRef> columns_;
  std::vector<Matcher> conditions_;
  std::optional<Matcher> values_;
  std::string expected_;

  const Batch* batch_ = nullptr;
  bool first_element_ = true;
  bool lacks_table_ = false;
  Marks selected_{};
  std::optional<Key> previous_;
  WordSet seen_;
  Matches matches_;
};

std::string FieldsReadBy(const UserClaim& claim) {
  std::vector<const FieldRef*> read = {&claim.field};
  for (const Condition& condition : claim.conditions) read.push_back(&condition.field);
  if (const auto* rule = std::get_if<EqualsField>(&claim.kind)) read.push_back(&rule->other);
  std::string fields;
  for (const FieldRef* field : read) {
    const std::string path = field->stored_path();
    if (!std::ranges::contains(SplitFields(fields), path))
      fields += (fields.empty() ? "" : " ") + path;
  }
  return fields;
}

}  // namespace

Claim MakeClaim(UserClaim declared) {
  declared.fields = FieldsReadBy(declared);
  const auto own = std::make_shared<const UserClaim>(std::move(declared));
  const auto check_item = [own](const Item& item, Judge& judge) {
    return FieldCheck(*own, item, judge).Run();
  };
  const auto measure = [own](const Matches& matches, Judge& judge) {
    const auto* counting = std::get_if<Counting>(&own->kind);
    if (counting == nullptr) return;
    if (counting->different_values) {
      Census(judge).Count("different values", matches.numbers.size() + matches.texts.size());
    } else {
      Census(judge).Count("records", matches.records);
    }
  };
  Claim claim{own->rule(),
              std::holds_alternative<Counting>(own->kind) ? ClaimKind::kFigure : ClaimKind::kRule,
              {&RoleWith(own->field)},
              Fold(check_item, measure)};
  if (own->expected)
    claim.expected = {{std::string(kInstallScope), {}, static_cast<double>(*own->expected)}};
  claim.reading = own->reading;
  claim.is_users = true;
  return claim;
}

}  // namespace ftprove
