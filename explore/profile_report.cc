#include "explore/profile_report.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <cmath>

#include "base/phrases.h"
#include "base/safe_text.h"
#include "corpus_manifest/json_document.h"

namespace ftprove {
namespace {

constexpr size_t kCommonest = 10;
constexpr size_t kBins = 16;
constexpr size_t kMostTargets = 4;

ValueClass ClassOf(const Profile& profile) { return ftprove::ClassOf(profile.field.type()); }
std::string Show(const Profile& profile, Key key) {
  return KeyText(key, profile.field.type(), profile.texts);
}

std::vector<Profile::Use> Commonest(const Profile& profile) {
  std::vector<Profile::Use> top(std::min(kCommonest, profile.uses.size()));
  std::ranges::partial_sort_copy(profile.uses, top,
                                 [](const Profile::Use& a, const Profile::Use& b) {
                                   return std::tie(b.count, a.key) < std::tie(a.count, b.key);
                                 });
  return top;
}

struct Bin {
  double from;
  double to;
  uint64_t count;
};

// Of the finite numbers, unless the commonest values already show them all.
std::vector<Bin> Histogram(const Profile& profile) {
  const bool integer = ClassOf(profile) == ValueClass::kInteger;
  if (profile.uses.size() <= kCommonest || (!integer && ClassOf(profile) != ValueClass::kReal))
    return {};
  const auto number = [integer](Key key) {
    return integer ? static_cast<double>(key) : FloatOfKey(key);
  };
  double low = INFINITY;
  double high = -low;
  for (const Profile::Use& use : profile.uses) {
    if (!std::isfinite(number(use.key))) continue;
    low = std::min(low, number(use.key));
    high = std::max(high, number(use.key));
  }
  const double width = integer ? std::ceil((high - low + 1) / kBins) : (high - low) / kBins;
  std::vector<Bin> bins;
  for (size_t i = 0; i < kBins && low + static_cast<double>(i) * width <= high; ++i) {
    const double from = low + static_cast<double>(i) * width;
    bins.push_back({from, std::min(high, from + width - (integer ? 1 : 0)), 0});
  }
  for (const Profile::Use& use : profile.uses) {
    if (std::isfinite(number(use.key)))
      bins[std::min(static_cast<size_t>((number(use.key) - low) / width), bins.size() - 1)].count +=
          use.count;
  }
  return bins;
}

std::string Bars(std::string_view title,
                 const std::vector<std::pair<std::string, uint64_t>>& rows) {
  constexpr uint64_t kLongestBar = 40;
  if (rows.empty()) return {};
  size_t width = 0;
  uint64_t most = 1;
  for (const auto& [label, count] : rows) {
    width = std::max(width, label.size());
    most = std::max(most, count);
  }
  std::string text = absl::StrFormat("\n%s\n", title);
  for (const auto& [label, count] : rows) {
    absl::StrAppendFormat(&text, "  %*s %11s%s", width, label, Grouped(count),
                          count > 0 ? " " : "");
    for (uint64_t i = 0; i < (count * kLongestBar + most - 1) / most; ++i) text += "█";
    text += "\n";
  }
  return text;
}

// The value in TOML, if it can be written there exactly.
std::optional<std::string> Literal(const Profile& profile, Key key) {
  if (ClassOf(profile) == ValueClass::kText) {
    const std::string_view text = profile.texts.TextOf(key);
    const bool plain = text.size() <= 200 && std::ranges::all_of(AsBytes(text), [](uint8_t byte) {
                         return IsPrintable(byte);
                       });
    return plain ? std::optional(JsonOut(text).dump()) : std::nullopt;
  }
  if (ClassOf(profile) != ValueClass::kReal) return Show(profile, key);
  if (key == kNaNKey) return std::nullopt;
  return absl::StrReplaceAll(Show(profile, key), {{"Infinity", "inf"}});
}

// The values, if they are few and each can be written.
std::vector<std::string> FewValues(const Profile& profile) {
  constexpr size_t kMostListed = 8;
  if (profile.uses.size() > kMostListed) return {};
  std::vector<Profile::Use> uses = profile.uses;
  std::ranges::sort(uses, {}, &Profile::Use::key);
  std::vector<std::string> literals;
  for (const Profile::Use& use : uses) {
    const std::optional<std::string> literal = Literal(profile, use.key);
    if (!literal) return {};
    literals.push_back(*literal);
  }
  return literals;
}

JsonOut KeyToJson(const Profile& profile, Key key) {
  switch (ClassOf(profile)) {
    case ValueClass::kText:
      return SafeText(profile.texts.TextOf(key));
    case ValueClass::kHash:
      return JsonOut::parse(Show(profile, key));
    case ValueClass::kReal:
      return ValueToJson(ValueOfFloat(FloatOfKey(key)));
    case ValueClass::kInteger:
      break;
  }
  return key;
}

std::span<const Profile::Target> BestTargets(const Profile& profile) {
  return std::span(profile.targets).first(std::min(kMostTargets, profile.targets.size()));
}

std::string TomlText(const std::string& text) {
  return JsonOut(text).dump(-1, ' ', false, JsonOut::error_handler_t::replace);
}

// `keys` are the lines that say what is claimed.
std::string ClaimText(const Profile& profile, std::string_view ending, const std::string& predicate,
                      const std::string& keys) {
  const std::string name = profile.field.name();
  return absl::StrFormat(
      "[[claim]]\nid = \"my.%s.%s\"\nconfidence = \"observed\"\nstatement = %s\n%s\n",
      absl::StrReplaceAll(name, {{":", "."}, {"[", "-"}, {"]", ""}}), ending,
      TomlText(name + " " + predicate + "."), keys);
}

// A value that Literal() gave, in SQL.
std::string SqlLiteral(const std::string& literal) {
  if (!literal.starts_with('"')) return absl::StrReplaceAll(literal, {{"inf", "9e999"}});
  return "'" + absl::StrReplaceAll(JsonIn::parse(literal).get<std::string>(), {{"'", "''"}}) + "'";
}

// The simple forms cannot have a condition in SQL.
std::string SuggestSqlClaim(const Profile& profile, const Profile::Filter& filter) {
  const std::string& first = filter.columns.front();
  const std::string where = " where " + filter.condition;
  const auto with_sql = [&](const std::string& columns, bool is_in_all) {
    return "sql = " + TomlText(absl::StrFormat(
                          "SELECT %s FROM %s WHERE %s%s", columns, filter.table,
                          is_in_all ? "" : first + " IS NOT NULL AND ", filter.enclosed()));
  };
  const auto rule = [&](const std::string& test) {
    const auto add = [&](std::string* out, const std::string& column) {
      *out += column + " " + test;
    };
    return with_sql("_file, _offset, " + absl::StrJoin(filter.columns, " AND ", add) + " AS holds",
                    filter.records == profile.records);
  };
  if (std::vector<std::string> few = FewValues(profile); !few.empty()) {
    const std::string predicate = "is one of " + absl::StrJoin(few, ", ") + where;
    std::ranges::transform(few, few.begin(), SqlLiteral);
    return ClaimText(profile, "values", predicate, rule("IN (" + absl::StrJoin(few, ", ") + ")"));
  }
  if (profile.range && profile.nans == 0) {
    const std::string low = Literal(profile, profile.range->first).value_or("");
    const std::string high = Literal(profile, profile.range->second).value_or("");
    return ClaimText(profile, "range", absl::StrFormat("lies from %s to %s%s", low, high, where),
                     rule(absl::StrFormat("BETWEEN %s AND %s", SqlLiteral(low), SqlLiteral(high))));
  }
  return ClaimText(
      profile, "census", "is in a known number of records" + where,
      absl::StrFormat("%s\nexpect = %d", with_sql("'records' AS name, count(*) AS value", true),
                      filter.records));
}

}  // namespace

std::string SuggestClaims(const Profile& profile) {
  if (profile.filter) return SuggestSqlClaim(profile, *profile.filter);
  std::vector<std::string> claims;
  const auto suggest = [&](std::string_view ending, const std::string& predicate,
                           const std::string& rule) {
    claims.push_back(ClaimText(profile, ending, predicate,
                               absl::StrFormat("field = \"%s\"\n%s", profile.field.name(), rule)));
  };
  const std::vector<std::string> few = FewValues(profile);
  if (few.size() == 1) {
    suggest("constant", "is always " + few[0], "equals = " + few[0]);
  } else if (!few.empty()) {
    suggest("values", "is one of " + absl::StrJoin(few, ", "),
            "one_of = [" + absl::StrJoin(few, ", ") + "]");
  }
  // A handful of values would fit many a table by chance, unless they reach its very end.
  if (!profile.targets.empty() && (few.empty() || profile.targets.front().fill == 1)) {
    const Profile::Target& target = profile.targets.front();
    suggest("index",
            "is an index into " + target.table +
                (target.none ? absl::StrFormat(", or %d for none", *target.none) : ""),
            absl::StrFormat("index_into = \"%s\"%s", target.table,
                            target.none ? absl::StrFormat("\nnone = %d", *target.none) : ""));
  } else if (few.empty() && profile.range && profile.nans == 0) {
    const std::string low = Literal(profile, profile.range->first).value_or("");
    const std::string high = Literal(profile, profile.range->second).value_or("");
    suggest("range", absl::StrFormat("lies from %s to %s", low, high),
            absl::StrFormat("min = %s\nmax = %s", low, high));
  }
  if (profile.sorted && profile.uses.size() > 1) {
    suggest("order", profile.unique ? "always rises" : "never goes down",
            profile.unique ? "sorted = \"strictly\"" : "sorted = true");
  } else if (profile.unique) {
    suggest("unique", "is different in each record of a list", "unique = true");
  }
  if (claims.empty())
    suggest("census", "has a known number of different values",
            absl::StrFormat("count = \"values\"\nexpect = %d", profile.uses.size()));
  return absl::StrJoin(claims, "\n");
}

std::string RenderProfile(const Profile& profile) {
  std::string text =
      absl::StrFormat("%s (%s): %s in %s\n\n", profile.field.name(), TypeName(profile.field.type()),
                      Counted(profile.records, "record"), Counted(profile.files, "file"));
  const auto line = [&](std::string_view name, const std::string& value) {
    absl::StrAppendFormat(&text, "%-17s %s\n", name, value);
  };
  if (profile.filter) line("where", SafeText(profile.filter->condition));
  for (const std::string& file : profile.unread) line("left out", file);
  if (profile.range)
    line("range",
         Show(profile, profile.range->first) + " to " + Show(profile, profile.range->second));
  if (profile.nans > 0) line("NaN", Grouped(profile.nans));
  line("different values", Grouped(profile.uses.size()));
  if (ClassOf(profile) == ValueClass::kInteger) {
    line("bits always 0",
         absl::StrFormat("0x%0*X", 2 * profile.field.field.info.size, profile.bits_always_clear));
    line("bits always 1",
         absl::StrFormat("0x%0*X", 2 * profile.field.field.info.size, profile.bits_always_set));
  }
  line("sorted", profile.sorted ? "yes, within each list" : "no");
  line("unique", profile.unique ? "yes, within each list" : "no");
  for (const Profile::Target& target : BestTargets(profile)) {
    line("fits as an index",
         absl::StrFormat("into %s, reaching %.1f%% of it%s", target.table, 100 * target.fill,
                         target.none ? absl::StrFormat(", with %d for none", *target.none) : ""));
  }
  std::vector<std::pair<std::string, uint64_t>> rows;
  for (const Profile::Use& use : Commonest(profile))
    rows.emplace_back(Show(profile, use.key), use.count);
  text += Bars("Commonest values", std::exchange(rows, {}));
  const int digits = ClassOf(profile) == ValueClass::kInteger ? 10 : 5;
  for (const Bin& bin : Histogram(profile))
    rows.emplace_back(absl::StrFormat("%.*g to %.*g", digits, bin.from, digits, bin.to), bin.count);
  return text + Bars("Histogram", rows) +
         "\n# Claims that this data supports, to paste into a file for --claims:\n\n" +
         SuggestClaims(profile);
}

std::string RenderProfileJson(const Profile& profile) {
  DocumentWriter out("profile");
  out.Add("field", profile.field.name());
  out.Add("type", TypeName(profile.field.type()));
  if (profile.filter) out.Add("where", SafeText(profile.filter->condition));
  out.Add("files", profile.files);
  out.Add("records", profile.records);
  out.Add("left_out", profile.unread);
  out.Add("min", profile.range ? KeyToJson(profile, profile.range->first) : JsonOut());
  out.Add("max", profile.range ? KeyToJson(profile, profile.range->second) : JsonOut());
  out.Add("nans", profile.nans);
  out.Add("different_values", profile.uses.size());
  if (ClassOf(profile) == ValueClass::kInteger) {
    out.Add("bits_always_0", profile.bits_always_clear);
    out.Add("bits_always_1", profile.bits_always_set);
  }
  out.Add("sorted", profile.sorted);
  out.Add("unique", profile.unique);
  out.AddArray("fits_as_index", BestTargets(profile), [](const Profile::Target& target) {
    return JsonOut{{"table", target.table},
                   {"none", target.none ? JsonOut(*target.none) : JsonOut()},
                   {"reach", target.fill}};
  });
  out.AddArray("commonest", Commonest(profile), [&](const Profile::Use& use) {
    return JsonOut{{"value", KeyToJson(profile, use.key)}, {"count", use.count}};
  });
  out.AddArray("histogram", Histogram(profile), [](const Bin& bin) {
    return JsonOut{
        {"from", ValueToJson(bin.from)}, {"to", ValueToJson(bin.to)}, {"count", bin.count}};
  });
  out.Add("suggested_claims", SuggestClaims(profile));
  return std::move(out).Finish();
}

}  // namespace ftprove
