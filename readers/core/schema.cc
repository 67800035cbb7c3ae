#include "readers/core/schema.h"

#include <ranges>

#include "readers/core/path.h"
#include "readers/core/record.h"

namespace ftprove {
namespace {

class SchemaObserver final : public PathObserver {
 public:
  Extent extent() const override { return Extent::kSchema; }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    if (depth() == 1) AddOnce(schema.sections, FieldPath());
    if (scope.is_list) AddOnce(schema.lists, FieldPath());
  }

  void Value(const FieldInfo& field, const uint8_t* /*record*/) override {
    Add({FieldPath(), field});
    if (!field.resolves_as.empty()) {
      FieldInfo text{field.resolves_as, 0, Type::kText};
      text.none = field.none;
      Add({FieldPath(), text, field.name});
    }
  }

  void String(std::string_view name, Text /*text*/, const uint8_t* /*end*/) override {
    Add({FieldPath(), {name, 0, Type::kText}});
  }

  Schema schema;

 private:
  static void AddOnce(std::vector<std::string>& names, std::string name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
  }

  void Add(SchemaField field) {
    const auto is_it = [&](const SchemaField& known) {
      return known.info.name == field.info.name && known.record == field.record;
    };
    if (std::ranges::none_of(schema.fields, is_it)) schema.fields.push_back(std::move(field));
  }
};

}  // namespace

Schema SchemaOf(const Format& format) {
  SchemaObserver observer;
  format.observe(kZeroBytes, observer, {});
  return std::move(observer.schema);
}

std::vector<std::string_view> FieldsOf(const Rule& rule) {
  std::vector<std::string_view> fields;
  for (const auto field : std::views::split(rule.fields, ' ')) {
    fields.emplace_back(field.begin(), field.end());
  }
  return fields;
}

}  // namespace ftprove
