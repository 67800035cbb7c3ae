#include "invariants/user/claims_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <cmath>
#include <set>

#include "base/matching.h"
#include "base/safe_text.h"
#include "invariants/claims/built_in.h"
#include "invariants/user/sql_claim.h"
#include "invariants/user/toml.h"
#include "invariants/user/user_claim.h"

namespace ftprove {
namespace {

template <class T>
T ValueOr(absl::StatusOr<T> value, const toml::node& where) {
  if (!value.ok()) Refuse(where, std::string(value.status().message()));
  return *std::move(value);
}

constexpr std::array kTestKeys = {"equals", "one_of",   "none_of",   "min",
                                  "max",    "bits_set", "bits_clear"};
constexpr std::array kRuleKeys = {"equals_field", "index_into", "sorted", "unique", "count"};
constexpr std::array kFieldKeys = {"field", "where", "none"};
constexpr std::array kOtherKeys = {"id",      "confidence", "statement", "source",
                                   "reading", "expect",     "sql"};

// A statement may be written over several lines.
std::string ReadProse(const toml::node& node) {
  std::string text = ReadString(node);
  std::ranges::replace_if(
      text, [](char c) { return absl::ascii_isspace(static_cast<uint8_t>(c)); }, ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  return SafeText(text);
}

std::string ReadChoice(const toml::node& node, std::string_view what,
                       const std::vector<std::string>& choices) {
  return Chosen(node, Lower(ReadString(node)), what, choices);
}

Key ReadNumber(const toml::node& node, const FieldRef& field) {
  const std::string subject =
      absl::StrFormat("%s, of type %s,", field.field.path(), TypeName(field.type()));
  if (field.type() == Type::kText) Refuse(node, subject + " is not a number");
  return WithType(field.type(), [&]<class T>(T /*zero*/) -> Key {
    if constexpr (std::is_same_v<T, uint64_t>) {
      uint64_t hash = 0;
      if (!node.is_string())
        return KeyOf(static_cast<uint64_t>(ReadInteger(node, 0, INT64_MAX, subject)));
      if (const std::string text = ReadString(node);
          !text.starts_with("0x") || !absl::SimpleHexAtoi(text, &hash))
        Refuse(node, subject + " takes a number such as \"0x1F\"");
      return KeyOf(hash);
    } else if constexpr (std::is_integral_v<T>) {
      return ReadInteger(node, std::numeric_limits<T>::min(), std::numeric_limits<T>::max(),
                         subject);
    } else {
      const double number = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                              : node.value_or(std::nan(""));
      if (std::isnan(number)) Refuse(node, subject + " takes a number other than nan");
      return KeyOf(static_cast<float>(number));
    }
  });
}

Constant ReadConstant(const toml::node& node, const FieldRef& field) {
  if (field.type() != Type::kText) return ReadNumber(node, field);
  if (!node.is_string()) Refuse(node, field.field.path() + " takes text in quotes");
  return node.as_string()->get();
}

std::vector<Constant> ReadConstants(const toml::node& node, const FieldRef& field) {
  if (!node.is_array() || node.as_array()->empty())
    Refuse(node, "expected a list of values, such as [0, 1]");
  std::vector<Constant> constants;
  for (const toml::node& entry : *node.as_array()) constants.push_back(ReadConstant(entry, field));
  return constants;
}

void RequireInteger(const toml::node& where, const FieldRef& field) {
  if (ClassOf(field.type()) != ValueClass::kInteger) {
    Refuse(where, absl::StrFormat("this needs an integer of up to 32 bits, and %s has type %s",
                                  field.field.path(), TypeName(field.type())));
  }
}

void RequireSingle(const toml::node& where, const FieldRef& field) {
  if (field.is_whole_array())
    Refuse(where, absl::StrFormat("this needs one element of the array, such as %s[0]",
                                  field.field.info.name));
}

uint64_t ReadBits(const toml::node* node, const FieldRef& field) {
  if (node == nullptr) return 0;
  RequireInteger(*node, field);
  return static_cast<uint64_t>(
      ReadInteger(*node, 1, (int64_t{1} << 8 * field.field.info.size) - 1, "a mask of this field"));
}

ValueTest ReadTest(const toml::table& table, const FieldRef& field) {
  ValueTest test;
  if (const toml::node* node = table.get("one_of")) test.one_of = ReadConstants(*node, field);
  if (const toml::node* node = table.get("equals")) {
    if (!test.one_of.empty()) Refuse(*node, "give equals or one_of, not both");
    test.one_of = {ReadConstant(*node, field)};
  }
  if (const toml::node* node = table.get("none_of")) test.none_of = ReadConstants(*node, field);
  if (const toml::node* node = table.get("min")) test.min = ReadNumber(*node, field);
  if (const toml::node* node = table.get("max")) test.max = ReadNumber(*node, field);
  if (test.min && test.max && *test.min > *test.max) Refuse(*table.get("max"), "max is below min");
  test.bits_set = ReadBits(table.get("bits_set"), field);
  test.bits_clear = ReadBits(table.get("bits_clear"), field);
  if ((test.bits_set & test.bits_clear) != 0)
    Refuse(*table.get("bits_clear"), "a bit cannot be both set and clear");
  return test;
}

std::vector<Condition> ReadConditions(const toml::node& where, const FieldRef& subject) {
  if (!where.is_table() || where.as_table()->empty())
    Refuse(where, "expected fields and values, such as { parent = -1 }");
  std::vector<Condition> conditions;
  for (const auto& [name, node] : *where.as_table()) {
    Condition& condition =
        conditions.emplace_back(Condition{ValueOr(subject.FindSibling(name.str()), node), {}});
    RequireSingle(node, condition.field);
    if (const toml::table* test = node.as_table()) {
      if (test->empty()) Refuse(node, "the condition is empty");
      RefuseUnknownKeys(*test, kTestKeys);
      condition.test = ReadTest(*test, condition.field);
    } else {
      condition.test.one_of = node.is_array() ? ReadConstants(node, condition.field)
                                              : std::vector{ReadConstant(node, condition.field)};
    }
  }
  return conditions;
}

EqualsField ReadEqualsField(const toml::node& node, const FieldRef& field) {
  FieldRef other = ValueOr(field.FindSibling(ReadString(node)), node);
  RequireSingle(node, other);
  if (ClassOf(other.type()) != ClassOf(field.type())) {
    Refuse(node, absl::StrFormat("a field of type %s cannot equal one of type %s",
                                 TypeName(field.type()), TypeName(other.type())));
  }
  return {std::move(other)};
}

void ReadKind(const toml::table& table, UserClaim& claim) {
  const auto has = [&](const char* key) { return table.contains(key); };
  const auto kinds =
      std::ranges::count_if(kRuleKeys, has) + (std::ranges::any_of(kTestKeys, has) ? 1 : 0);
  if (kinds != 1) {
    Refuse(table,
           "a claim needs exactly one of: a test of the value (equals, one_of, none_of, min, max, "
           "bits_set, bits_clear), equals_field, index_into, sorted, unique, count");
  }
  if (has("none") && !has("index_into"))
    Refuse(*table.get("none"), "none only goes with index_into");
  if (has("expect") && !has("count")) Refuse(*table.get("expect"), "expect only goes with count");

  const FieldRef& field = claim.field;
  if (const toml::node* other = table.get("equals_field")) {
    claim.kind = ReadEqualsField(*other, field);
  } else if (const toml::node* target = table.get("index_into")) {
    RequireInteger(*target, field);
    claim.kind = IndexInto{
        ReadChoice(*target, "table", field.Tables()),
        has("none") ? std::optional(ReadNumber(*table.get("none"), field)) : std::nullopt};
  } else if (const toml::node* sorted = table.get("sorted")) {
    RequireSingle(*sorted, field);
    if (field.type() == Type::kText) Refuse(*sorted, "only numbers can be sorted");
    if (sorted->value_exact<bool>() != true && sorted->value_exact<std::string>() != "strictly")
      Refuse(*sorted, "expected true or \"strictly\"");
    claim.kind = Sorted{sorted->is_string()};
  } else if (const toml::node* unique = table.get("unique")) {
    RequireSingle(*unique, field);
    if (unique->value_exact<bool>() != true) Refuse(*unique, "expected true");
    claim.kind = Unique{};
  } else if (const toml::node* count = table.get("count")) {
    claim.kind = Counting{ReadChoice(*count, "count", {"records", "values"}) == "values"};
    if (has("expect"))
      claim.expected = ReadInteger(*table.get("expect"), 0, int64_t{1} << 53, "expect");
  } else {
    claim.kind = ReadTest(table, field);
  }
}

DeclaredClaim ReadDeclaration(const toml::table& table, std::set<std::string>& taken) {
  RefuseUnknownKeys(table, kOtherKeys, kFieldKeys, kTestKeys, kRuleKeys);
  DeclaredClaim claim;
  const toml::node& id = Required(table, "id", "the claim");
  claim.id = ReadString(id);
  const auto fits_id = [](char c) {
    return absl::ascii_isalnum(static_cast<uint8_t>(c)) || c == '.' || c == '-' || c == '_';
  };
  if (!std::ranges::all_of(claim.id, fits_id))
    Refuse(id, "an id has only letters, digits, dots, dashes and underscores");
  if (!taken.insert(Lower(claim.id)).second) {
    std::string free = "my." + claim.id;
    while (taken.contains(Lower(free))) free += "-2";
    Refuse(id, absl::StrFormat("the id %s is taken; %s is free", claim.id, free));
  }
  const std::string confidence = ReadChoice(Required(table, "confidence", "the claim"),
                                            "confidence", {"proven", "observed", "inferred"});
  if (confidence == "proven") claim.confidence = Confidence::kProven;
  if (confidence == "inferred") claim.confidence = Confidence::kInferred;
  claim.statement = ReadProse(Required(table, "statement", "the claim"));
  if (const toml::node* source = table.get("source")) claim.source = ReadProse(*source);
  if (const toml::node* reading = table.get("reading")) claim.reading = ReadProse(*reading);
  return claim;
}

Claim ReadFieldClaim(const toml::table& table, DeclaredClaim declared, const FieldIndex& fields) {
  UserClaim claim;
  static_cast<DeclaredClaim&>(claim) = std::move(declared);
  if (!table.contains("field")) Refuse(table, "the claim has no field or sql");
  const toml::node& field = *table.get("field");
  claim.field = ValueOr(fields.Find(ReadString(field)), field);
  if (const toml::node* where = table.get("where"))
    claim.conditions = ReadConditions(*where, claim.field);
  ReadKind(table, claim);
  return MakeClaim(std::move(claim));
}

// One value, or a table of them by name.
std::vector<ExpectedFigure> ReadExpected(const toml::node& expect) {
  std::vector<ExpectedFigure> figures;
  const auto add = [&](std::string_view name, const toml::node& node) {
    const double number = node.value_or(std::nan(""));
    if (!node.is_string() && !(node.is_number() && std::isfinite(number)))
      Refuse(node, "expected a number or a text");
    figures.push_back(
        {std::string(kInstallScope), SafeText(name),
         node.is_string() ? Value(SafeText(node.as_string()->get())) : Value(number)});
  };
  if (!expect.is_table()) {
    add({}, expect);
    return figures;
  }
  for (const auto& [name, node] : *expect.as_table()) add(name.str(), node);
  if (figures.empty()) Refuse(expect, "expected names and values, such as { Sky = 203 }");
  return figures;
}

Claim ReadSqlClaim(const toml::table& table, DeclaredClaim declared,
                   std::shared_ptr<const sql::Tables> tables) {
  for (const auto& [key, value] : table) {
    if (!std::ranges::contains(kOtherKeys, key.str()))
      Refuse(value, absl::StrFormat("%s does not go with sql", key.str()));
  }
  const toml::node& sql = *table.get("sql");
  Claim claim = ValueOr(MakeSqlClaim(std::move(declared), ReadString(sql), std::move(tables)), sql);
  if (const toml::node* expect = table.get("expect")) {
    if (claim.kind != ClaimKind::kFigure) Refuse(*expect, "expect only goes with a figure");
    claim.expected = ReadExpected(*expect);
  }
  return claim;
}

std::vector<Claim> ReadClaims(std::string_view text, const FieldIndex& fields,
                              const std::vector<Claim>& earlier,
                              std::span<const std::string> reserved) {
  const toml::table document = ParseToml(text);
  RefuseUnknownKeys(document, std::array{"claim"});
  const toml::node* list = document.get("claim");
  if (list == nullptr || !list->is_array_of_tables())
    throw Mistake{list != nullptr ? list->source().begin.line : 1,
                  "each claim starts with a line [[claim]]"};
  std::set<std::string> taken(reserved.begin(), reserved.end());
  for (const std::string& id : BuiltIn().IdsWith(earlier)) taken.insert(Lower(id));
  std::vector<Claim> claims;
  std::shared_ptr<const sql::Tables> tables;
  for (const toml::node& entry : *list->as_array()) {
    const toml::table& table = *entry.as_table();
    DeclaredClaim declared = ReadDeclaration(table, taken);
    if (table.contains("sql") && !tables) tables = std::make_shared<const sql::Tables>(fields);
    claims.push_back(table.contains("sql") ? ReadSqlClaim(table, std::move(declared), tables)
                                           : ReadFieldClaim(table, std::move(declared), fields));
  }
  return claims;
}

}  // namespace

absl::Status ParseClaimsFile(std::string_view text, std::vector<Claim>& claims,
                             const FieldIndex& fields, std::span<const std::string> reserved) {
  try {
    std::ranges::move(ReadClaims(text, fields, claims, reserved), std::back_inserter(claims));
    return absl::OkStatus();
  } catch (const Mistake& mistake) {
    return mistake.AsStatus();
  }
}

}  // namespace ftprove
