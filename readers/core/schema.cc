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
    if (depth() == 1 && !std::ranges::contains(schema.sections, scope.name))
      schema.sections.emplace_back(scope.name);
    if (scope.is_list) schema.AddList(FieldPath());
  }

  void Value(const FieldInfo& field, const uint8_t* /*record*/) override {
    schema.AddField(FieldPath(), field);
  }

  void String(std::string_view name, Text /*text*/, const uint8_t* /*end*/) override {
    schema.AddField(FieldPath(), {name, 0, Type::kText});
  }

  void Payload(std::string_view name, Bytes /*payload*/) override {
    schema.AddField(FieldPath(), Field<uint64_t>{name, 0});
  }

  Schema schema;
};

}  // namespace

void Schema::AddList(const std::string& path) {
  if (!std::ranges::contains(lists, path)) lists.push_back(path);
}

void Schema::AddField(const std::string& record, const FieldInfo& field) {
  const auto is_it = [&](const SchemaField& known) {
    return known.info.name == field.name && known.record == record;
  };
  if (std::ranges::any_of(fields, is_it)) return;
  fields.push_back({record, field});
  if (field.resolves_as.empty()) return;
  FieldInfo text{field.resolves_as, 0, Type::kText};
  text.none = field.none;
  fields.push_back({record, text, field.name});
}

Schema SchemaOf(const Format& format) {
  SchemaObserver observer;
  format.observe(kZeroBytes, observer, {});
  return std::move(observer.schema);
}

std::vector<std::string_view> SplitFields(std::string_view fields) {
  std::vector<std::string_view> names;
  for (const auto field : std::views::split(fields, ' '))
    names.emplace_back(field.begin(), field.end());
  return names;
}

}  // namespace ftprove
