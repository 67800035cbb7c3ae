#include "invariants/claims/ppr/ppr_type.h"

namespace ftprove {
namespace {

Properties CollectProperties(Bytes file, Sink& sink, const ReadOptions& options) {
  return Properties(ppr::CollectPpr(file, sink, options));
}

Answer HasRootName(const Item& item, std::initializer_list<std::string_view> names) {
  const ppr::Ppr& ppr = item.as<Properties>().file();
  const std::optional<Text> root = ppr.root_name();
  if (!root) return Answer::kCannotTell;
  const auto is_wanted = [names](std::string_view name) {
    return std::ranges::any_of(names, [name](auto each) { return EqualsIgnoringCase(name, each); });
  };
  if (is_wanted(*root)) return Answer::kYes;
  // The root should be the first name. If it is another, either may be what is wrong.
  return is_wanted(ppr.names.front()) ? Answer::kCannotTell : Answer::kNo;
}

Answer IsTimeOfDay(const Item& item) { return HasRootName(item, {"TimeOfDay", "TimeOfDay_Brio"}); }
Answer IsBrio(const Item& item) { return HasRootName(item, {"TimeOfDay_Brio"}); }

std::vector<Claim> PprClaims() {
  return JoinClaims(ppr::kFormat, [](const Rule& /*rule*/) -> const Role& { return kPpr; },
                    {PropertyRules, PropertyFigures, SkyFigures});
}

}  // namespace

constinit const FileType kPprType{
    .name = ".ppr",
    .claims = PprClaims,
    .read = ReadWith<CollectProperties>,
    .format = &ppr::kFormat,
    .role_with_section = [](std::string_view /*section*/) -> const Role& { return kPpr; }};

constinit const Role kPpr{.type = &kPprType, .name = ".ppr file"};
constinit const Role kTimeOfDay{.type = &kPprType,
                                .name = ".ppr file with the root name TimeOfDay or TimeOfDay_Brio",
                                .by_content = IsTimeOfDay};
constinit const Role kBrio{
    .type = &kPprType, .name = ".ppr file with the root name TimeOfDay_Brio", .by_content = IsBrio};

Claim PropertyClaim(ClaimKind kind, const Role& role, std::string_view id, Confidence confidence,
                    std::string_view fields, std::string_view statement,
                    void (*check)(const Item&, const Properties&, Judge&)) {
  return {{id, confidence, ppr::rules::kPage, fields, statement}, kind, {&role}, OnEachItem(check)};
}

}  // namespace ftprove
