#include "layouts/outline.h"

#include <absl/strings/str_split.h>

#include <map>
#include <mutex>

namespace ftprove {
namespace {

class OutlineGuide final : public Guide {
 public:
  explicit OutlineGuide(Outline& outline) : outline_(outline) {}

  bool takes_every_alternative() const override { return true; }
  const uint8_t* at() const override { return kZeroBytes.data(); }

  bool OpenSection(std::string_view name) override {
    section_ = name;
    return true;
  }
  void CloseSection() override {}

  void OpenRecord() override { Open(Step::Kind::kRecord, section_); }
  void CloseRecord() override { open_.pop_back(); }

  void OpenList(std::string_view name, std::optional<uint32_t> /*count*/,
                size_t /*min_size*/) override {
    Open(Step::Kind::kList, name);
    is_before_entry_ = true;
  }

  bool NextEntry() override {
    if (std::exchange(is_before_entry_, false)) return true;
    open_.pop_back();
    return false;
  }

  void Rows(std::string_view name, const Layout& row, std::optional<uint32_t> /*count*/) override {
    Add(Step::Kind::kTable, name, &row).fields.assign(row.fields.begin(), row.fields.end());
  }

  const uint8_t* Fields(const Layout& run) override {
    Add(Step::Kind::kFields, {}, &run).fields.assign(run.fields.begin(), run.fields.end());
    return at();
  }

  const uint8_t* Number(const FieldInfo& field) override {
    Add(Step::Kind::kFields, field.name, nullptr).fields = {field};
    return at();
  }

  void String(std::string_view name, size_t length_size) override {
    Number({name, 0, Type::kText, static_cast<uint8_t>(length_size)});
  }

  void Stop(const Rule& /*rule*/, const uint8_t* /*where*/, std::string /*reason*/) override {}
  void End() override {}

 private:
  Step& NewStep(Step::Kind kind, std::string record) {
    const size_t section = outline_.sections.size() - (open_.empty() ? 0 : 1);
    return outline_.steps.emplace_back(
        Step{kind, outline_.steps.size(), section, std::move(record)});
  }

  const Step* NewGap(Anchor anchor) {
    Step& gap = NewStep(Step::Kind::kGap, open_.back()->record);
    gap.gap = std::move(anchor);
    return &gap;
  }

  // Alternatives that read a list of the same name share its step.
  Step& Add(Step::Kind kind, std::string_view name, const Layout* run) {
    std::vector<const Step*>& siblings = open_.empty() ? outline_.sections : open_.back()->children;
    for (const Step* sibling : siblings) {
      if (IsStepOf(*sibling, name, run)) return outline_.steps[sibling->number];
    }
    std::string record = open_.empty() ? "" : open_.back()->record;
    if (kind != Step::Kind::kFields) record.append(open_.empty() ? "" : ".").append(name);
    Step& step = NewStep(kind, std::move(record));
    step.name = name;
    step.run = run;
    siblings.push_back(&step);
    if (kind != Step::Kind::kFields && !open_.empty()) {
      step.gap_before = NewGap({std::string(name), false});
      step.gap_after = NewGap({std::string(name), true});
    }
    return step;
  }

  void Open(Step::Kind kind, std::string_view name) {
    Step& step = Add(kind, name, nullptr);
    open_.push_back(&step);
    if (step.gap_at_end == nullptr) step.gap_at_end = NewGap({});
  }

  Outline& outline_;
  std::string_view section_;
  std::vector<Step*> open_;
  bool is_before_entry_ = false;
};

}  // namespace

const Step* Outline::SectionNamed(std::string_view name) const {
  const auto found = std::ranges::find(sections, name, &Step::name);
  return found != sections.end() ? *found : nullptr;
}

const Outline& OutlineOf(const Format& format) {
  static std::mutex mutex;
  static std::map<const Format*, Outline> outlines;
  const std::lock_guard lock(mutex);
  Outline& outline = outlines[&format];
  if (outline.format != nullptr) return outline;
  OutlineGuide guide(outline);
  format.guided->walk(guide, {});
  const std::vector<std::string> essential =
      absl::StrSplit(std::string(format.guided->essential_fields), ' ');
  for (const Step& step : outline.steps)
    outline.known_shapes.push_back(KnownShape(step, essential));
  outline.format = &format;
  return outline;
}

}  // namespace ftprove
