#include "readers/model/mesh_checks.h"

#include <absl/container/inlined_vector.h>

#include "readers/model/index_bounds.h"
#include "readers/model/slots.h"

namespace ftprove::model {
namespace {

// kSkipped is for a mesh that another rule's finding leaves without meaning.
enum class Verdict : uint8_t { kKept, kBroken, kSkipped };

struct Shared {
  Reporter report;
  const BlobsById& blobs;
  const Model& model;
  std::vector<SlotNeeds> needs;  // Of each vertex layout.
};

// What a skin or morph buffer must be like.
struct Deformer {
  const Rule& rule;
  const Field<int32_t>& id;
  ValueFormat format;
  const FieldInfo& amount;  // The mesh's field that its values follow from.
  uint32_t values_for_each;
};

constexpr Deformer kSkinning{rules::kSkin, DeformerIds::kSkinBuffer, kHalf2,
                             MeshFields::kSkinInfluences, 1};
constexpr Deformer kMorphing{rules::kMorph, DeformerIds::kMorphBuffer, kHalf4,
                             MeshFields::kMorphTargets, 2};

// Takes one mesh through its rules. Each rule's findings lie in the mesh, so that they name it.
class MeshChecker {
 public:
  MeshChecker(const Shared& shared, Mesh& mesh)
      : shared_(shared), mesh_(mesh), fields_(mesh.fields) {}

  // Returns the indices whose bounds Finish() needs.
  IndexRun Start() {
    Count(rules::kMeshMaterial, CheckMaterials());
    Count(rules::kMeshReferences, ResolveReferences());
    const bool has_width = Count(rules::kIndexWidth, CheckIndexWidth());
    const bool is_bound = Count(rules::kBindings, CheckBindings());
    has_indices_ = Count(rules::kIndexRange, CheckIndexRange(has_width));
    const auto if_drawn = [count = fields_[MeshFields::kIndexCount]](auto check) {
      return count > 0 ? check() : count == 0 ? Verdict::kKept : Verdict::kSkipped;
    };
    has_elements_ = Count(rules::kElements, if_drawn([&] { return CheckElements(is_bound); }));
    Count(rules::kSkin, if_drawn([&] { return CheckDeformer(kSkinning, skin_); }));
    Count(rules::kMorph, if_drawn([&] { return CheckDeformer(kMorphing, morph_); }));
    return indices_;
  }

  void Finish(IndexBounds bounds) {
    if (fields_[MeshFields::kIndexCount] == 0) mesh_.geometry.emplace();
    Count(rules::kVertexRange, mesh_.geometry                  ? Verdict::kKept
                               : has_indices_ && has_elements_ ? CheckVertexRange(bounds)
                                                               : Verdict::kSkipped);
  }

 private:
  struct Bound {
    uint32_t slot;
    Binding binding;
    const DataBuffer* buffer;  // Null if its id leads to no one buffer.
  };

  // Returns whether the mesh kept the rule.
  bool Count(const Rule& rule, Verdict verdict) const {
    shared_.report.Judged(rule, 1, verdict == Verdict::kSkipped ? 1 : 0);
    return verdict == Verdict::kKept;
  }

  template <class... Args>
  Verdict Break(const Rule& rule, const uint8_t* at, const absl::FormatSpec<Args...>& format,
                Args... args) const {
    shared_.report.operator()<Args...>(rule, at, format, args...);
    return Verdict::kBroken;
  }

  // Null unless the id is that of one blob. `verdict` is only ever made worse.
  template <class T, class R, class Id>
  const T* Resolve(const Rule& rule, R record, const Field<Id>& field, Kind kind,
                   const std::vector<T>& among, Verdict& verdict) const {
    const BlobsById::Found found = shared_.blobs.Find(kind, record[field]);
    if (found.is_missing) {
      verdict =
          Break(rule, record.at(field), "no %s has the id %d", InfoOf(kind).tag, record[field]);
    } else if (!found.is_there && verdict == Verdict::kKept) {
      verdict = Verdict::kSkipped;
    }
    return found.number ? &among[*found.number] : nullptr;
  }

  Verdict CheckMaterials() const {
    Verdict verdict = Verdict::kKept;
    for (const MaterialGroup group : mesh_.groups) {
      for (const Field<int16_t>& season : MaterialGroup::kSeasons) {
        if (group[season] == kNoId) continue;
        Resolve(rules::kMeshMaterial, group, season, Kind::kMaterial, shared_.model.materials,
                verdict);
      }
    }
    return verdict;
  }

  Verdict ResolveReferences() {
    using enum Kind;
    const Model& model = shared_.model;
    Verdict verdict = Verdict::kKept;
    const auto resolve = [&](auto record, const Field<int32_t>& id, Kind kind, const auto& among) {
      return Resolve(rules::kMeshReferences, record, id, kind, among, verdict);
    };
    index_buffer_ = resolve(fields_, MeshFields::kIndexBuffer, kIndexBuffer, model.index_buffers);
    if (const VertexLayout* layout =
            resolve(mesh_.layout_id, LayoutId::kLayout, kVertexLayout, model.vertex_layouts))
      mesh_.layout = layout->number;
    for (const Binding binding : mesh_.bindings) {
      bound_.push_back({binding[Binding::kSlot], binding,
                        resolve(binding, Binding::kBuffer, kVertexBuffer, model.vertex_buffers)});
    }
    std::ranges::sort(bound_, {},
                      [](const Bound& each) { return std::pair(each.slot, each.binding.bytes); });
    if (Names(kMorphing))
      morph_ = resolve(mesh_.deformers, kMorphing.id, kMorphBuffer, model.morph_buffers);
    if (Names(kSkinning))
      skin_ = resolve(mesh_.deformers, kSkinning.id, kSkinBuffer, model.skin_buffers);
    return verdict;
  }

  bool Names(const Deformer& deformer) const { return mesh_.deformers[deformer.id] != kNoId; }

  Verdict CheckIndexWidth() const {
    const uint8_t is_wide = fields_[MeshFields::kHasWideIndices];
    if (index_buffer_ == nullptr || is_wide > 1) return Verdict::kSkipped;
    const uint16_t stride = index_buffer_->fields[BufferFields::kStride];
    const uint32_t format = index_buffer_->fields[BufferFields::kFormat];
    if (is_wide == 1 ? stride == 4 && format == kIndex32 : stride == 2 && format == kIndex16)
      return Verdict::kKept;
    return Break(rules::kIndexWidth, fields_.at(MeshFields::kHasWideIndices),
                 "is %d, but index_buffers[%d] has stride %d and format %d", is_wide,
                 index_buffer_->number, stride, format);
  }

  Verdict CheckBindings() const {
    Verdict verdict = Verdict::kKept;
    for (const Bound* before = nullptr; const Bound& each : bound_) {
      const auto& [slot, binding, buffer] = each;
      if (before != nullptr && before->slot == slot) {
        verdict = Break(rules::kBindings, binding.at(Binding::kSlot),
                        "an earlier binding has slot %d as well", slot);
      }
      before = &each;
      if (buffer == nullptr) {
        if (verdict == Verdict::kKept) verdict = Verdict::kSkipped;
      } else if (binding[Binding::kStride] != buffer->fields[BufferFields::kStride]) {
        verdict = Break(rules::kBindings, binding.at(Binding::kStride),
                        "is %d, but vertex_buffers[%d] has stride %d", binding[Binding::kStride],
                        buffer->number, buffer->fields[BufferFields::kStride]);
      }
    }
    return verdict;
  }

  Verdict CheckIndexRange(bool has_width) {
    for (const Field<int32_t>* field :
         {&MeshFields::kIndexByteOffset, &MeshFields::kFirstIndex, &MeshFields::kIndexCount}) {
      if (fields_[*field] < 0)
        return Break(rules::kIndexRange, fields_.at(*field), "is %d", fields_[*field]);
    }
    if (!has_width) return Verdict::kSkipped;
    const uint32_t width = index_buffer_->fields[BufferFields::kStride];
    const int64_t start =
        fields_[MeshFields::kIndexByteOffset] + int64_t{fields_[MeshFields::kFirstIndex]} * width;
    const auto count = static_cast<uint32_t>(fields_[MeshFields::kIndexCount]);
    const Bytes payload = index_buffer_->payload;
    if (const int64_t end = start + int64_t{count} * width; end > std::ssize(payload)) {
      return Break(rules::kIndexRange, fields_.at(MeshFields::kIndexCount),
                   "%d indices from byte %d end at byte %d, but index_buffers[%d] has %d", count,
                   start, end, index_buffer_->number, payload.size());
    }
    indices_ = {payload.data() + start, count, width};
    return Verdict::kKept;
  }

  const Bound* BoundTo(uint32_t slot) const {
    const auto* found = std::ranges::lower_bound(bound_, slot, {}, &Bound::slot);
    return found != bound_.end() && found->slot == slot ? found : nullptr;
  }

  // It stops at the first fault, so it goes through no more slots than the mesh has bindings.
  Verdict CheckElements(bool is_bound) {
    if (!mesh_.layout) return Verdict::kSkipped;
    const uint32_t layout = *mesh_.layout;
    needs_ = &shared_.needs[layout];
    const uint8_t* at = mesh_.layout_id.bytes;
    if (const std::optional<uint32_t> index = needs_->wrong_element) {
      const FieldInfo& field = *needs_->wrong_field;
      const Element element = shared_.model.vertex_layouts[layout].elements[*index];
      const std::string value = ValueText(field.type, element.at(field));
      return Break(rules::kElements, at, "vertex_layouts[%d].elements[%d] cannot have the %s %s",
                   layout, *index, field.name, std::string_view(value));
    }
    if (!is_bound) return Verdict::kSkipped;
    for (const auto& [slot, element, end] : needs_->slots) {
      const Bound* bound = BoundTo(slot);
      if (bound == nullptr) {
        return Break(rules::kElements, at,
                     "vertex_layouts[%d].elements[%d] is in slot %d, which has no binding", layout,
                     element, slot);
      }
      if (const uint32_t stride = bound->binding[Binding::kStride]; end > stride) {
        return Break(rules::kElements, bound->binding.at(Binding::kStride),
                     "is %d, but vertex_layouts[%d].elements[%d] ends at byte %d", stride, layout,
                     element, end);
      }
    }
    return Verdict::kKept;
  }

  Verdict CheckDeformer(const Deformer& deformer, const DataBuffer* buffer) const {
    if (buffer == nullptr) return Names(deformer) ? Verdict::kSkipped : Verdict::kKept;
    const uint32_t amount = deformer.amount.BitsAt(fields_.at(deformer.amount));
    const uint64_t values = uint64_t{amount} * deformer.values_for_each;
    const uint64_t stride = values * ElementSize(deformer.format);
    const BufferFields own = buffer->fields;
    if (own[BufferFields::kFormat] == deformer.format && own[BufferFields::kValues] == values &&
        own[BufferFields::kStride] == stride)
      return Verdict::kKept;
    return Break(
        deformer.rule, mesh_.deformers.at(deformer.id),
        "%s[%d] has format %d, %d values and stride %d, where %s of %d needs %d, %d and %d",
        InfoOf(buffer->kind).section, buffer->number, own[BufferFields::kFormat],
        own[BufferFields::kValues], own[BufferFields::kStride], deformer.amount.name, amount,
        static_cast<int>(deformer.format), values, stride);
  }

  Verdict CheckDeformerRange(const Deformer& deformer, const DataBuffer* buffer,
                             uint64_t last) const {
    if (buffer == nullptr) return Names(deformer) ? Verdict::kSkipped : Verdict::kKept;
    if (buffer->fields[BufferFields::kValues] == 0) return Verdict::kKept;
    if (!buffer->fields.has_sound_size()) return Verdict::kSkipped;
    if (last < buffer->fields[BufferFields::kElements]) return Verdict::kKept;
    return Break(rules::kVertexRange, mesh_.deformers.at(deformer.id),
                 "the indices lead to vertex %d, but %s[%d] has %d", last,
                 InfoOf(buffer->kind).section, buffer->number,
                 buffer->fields[BufferFields::kElements]);
  }

  // Where a slot has a vertex, in the payload of its buffer.
  static uint64_t OffsetOf(const Bound& bound, uint64_t vertex) {
    return bound.binding[Binding::kByteOffset] + vertex * bound.binding[Binding::kStride];
  }

  Verdict CheckVertexRange(IndexBounds bounds) {
    const int64_t base = fields_[MeshFields::kBaseVertex];
    if (base + bounds.lowest < 0) {
      return Break(rules::kVertexRange, fields_.at(MeshFields::kBaseVertex),
                   "is %d, but the lowest index is %d", base, bounds.lowest);
    }
    const auto first = static_cast<uint64_t>(base + bounds.lowest);
    const auto last = static_cast<uint64_t>(base + bounds.highest);
    for (const SlotNeeds::Slot& slot : needs_->slots) {
      const Bound& bound = *BoundTo(slot.number);
      const uint64_t end = OffsetOf(bound, last) + slot.end;
      if (end <= bound.buffer->payload.size()) continue;
      return Break(rules::kVertexRange, bound.binding.at(Binding::kBuffer),
                   "index %d leads to vertex %d, which ends at byte %d, but vertex_buffers[%d] "
                   "has %d",
                   bounds.highest, last, end, bound.buffer->number, bound.buffer->payload.size());
    }
    Verdict verdict = CheckDeformerRange(kSkinning, skin_, last);
    if (verdict == Verdict::kKept) verdict = CheckDeformerRange(kMorphing, morph_, last);
    if (verdict != Verdict::kKept) return verdict;

    Geometry& geometry =
        mesh_.geometry.emplace(Geometry{indices_, bounds.lowest, last - first + 1});
    if (const std::optional<SlotNeeds::Place> place = needs_->position) {
      const Bound& bound = *BoundTo(place->slot);
      geometry.positions = {bound.buffer->payload.data() + OffsetOf(bound, first) + place->offset,
                            bound.binding[Binding::kStride], static_cast<uint32_t>(geometry.span),
                            mesh_.scales[MeshScales::kPositionScale],
                            mesh_.scales[MeshScales::kPositionOffset]};
    }
    return verdict;
  }

  const Shared& shared_;
  Mesh& mesh_;
  MeshFields fields_;
  const DataBuffer* index_buffer_ = nullptr;
  const DataBuffer* skin_ = nullptr;
  const DataBuffer* morph_ = nullptr;
  absl::InlinedVector<Bound, 4> bound_;  // By slot.
  const SlotNeeds* needs_ = nullptr;
  IndexRun indices_;
  bool has_indices_ = false;   // They are where they can be read.
  bool has_elements_ = false;  // Each has a buffer with room for it.
};

}  // namespace

void CheckMeshes(Reporter report, const BlobsById& blobs, Bytes file, Model& model) {
  Shared shared{report, blobs, model, {}};
  shared.needs.reserve(model.vertex_layouts.size());
  std::ranges::transform(model.vertex_layouts, std::back_inserter(shared.needs), NeedsOf);
  std::vector<MeshChecker> checkers;
  std::vector<IndexRun> runs;
  checkers.reserve(model.meshes.size());
  runs.reserve(model.meshes.size());
  for (Mesh& mesh : model.meshes) runs.push_back(checkers.emplace_back(shared, mesh).Start());
  const std::vector<IndexBounds> bounds = BoundsOfEach(runs, file);
  for (size_t mesh = 0; mesh < checkers.size(); ++mesh) checkers[mesh].Finish(bounds[mesh]);
}

}  // namespace ftprove::model
