#include "readers/particles/particles.h"

#include <absl/container/inlined_vector.h>

#include <cmath>

#include "readers/grub/walk.h"

namespace ftprove::particles {
namespace {

using grub::BlobRecord;

constexpr uint32_t kVersion = VersionNumber(7, 0);
constexpr uint32_t kEmptyVersion = VersionNumber(6, 0);
constexpr std::array kLayoutVersions = {kVersion};
constexpr Versions kVersions{
    "particles",
    &rules::kVersion,
    "7.0 (or 6.0 without instances)",
    kLayoutVersions,
    [](uint32_t version) { return absl::StrFormat("%d.%d", version & 0xFF, version >> 8); },
    0xFF};

// For each byte of the strings: whether an instance points at it.
using UsedStrings = absl::InlinedVector<uint8_t, 512>;

template <size_t N>
void CheckFinite(Reporter report, Particle particle, const Field<float, N>& field) {
  for (size_t element = 0; element < N; ++element) {
    const auto value = Load<float>(particle.at(field, element));
    if (!std::isfinite(value)) [[unlikely]] {
      report(rules::kFinite, particle.at(field, element), "is %g", value);
    }
  }
}

// Returns false if a part is not finite, so that the length cannot be judged.
bool CheckRotation(Reporter report, Particle particle) {
  constexpr double kTolerance = 0.00001;
  double squared = 0;
  for (const double part : particle[Particle::kRotation]) squared += part * part;
  if (squared >= (1 - kTolerance) * (1 - kTolerance) &&
      squared <= (1 + kTolerance) * (1 + kTolerance)) [[likely]]
    return true;
  // Only a part that is not finite makes the sum so, and that is the other rule's finding.
  CheckFinite(report, particle, Particle::kRotation);
  if (!std::isfinite(squared)) return false;
  report(rules::kRotation, particle.at(Particle::kRotation), "has length %.7g", std::sqrt(squared));
  return true;
}

void CheckLink(Reporter report, const Rule& rule, Particle particle, const FieldInfo& slot,
               uint32_t expected) {
  const uint8_t* link = particle.at(slot) + slot.size;
  if (Load<uint32_t>(link) != expected) [[unlikely]] {
    report(rule, link, "expected %d, found %d", expected, Load<uint32_t>(link));
  }
}

[[gnu::flatten, gnu::noinline]] void CheckParticles(Reporter report, const Particles& file,
                                                    uint8_t* __restrict used) {
  uint32_t offset = Header::kSize;
  size_t without_length = 0;
  for (const Particle particle : file.particles) {
    CheckAllowedValues(report, particle);
    CheckFinite(report, particle, Particle::kPosition);
    if (!CheckRotation(report, particle)) ++without_length;
    CheckFinite(report, particle, Particle::kExtent);
    CheckFinite(report, particle, Particle::kDistance);
#pragma GCC unroll 8
    for (size_t slot = 0; slot + 1 < Particle::kChain.size(); ++slot) {
      CheckLink(report, rules::kLinks, particle, Particle::kChain[slot],
                offset + Particle::kChain[slot + 1].offset);
    }
    offset += Particle::kSize;
    CheckLink(report, rules::kNext, particle, Particle::kChain.back(),
              offset == file.strings_offset ? kNull : offset);
#pragma GCC unroll 8
    for (size_t slot = 0; slot < Particle::kStringSlots; ++slot) {
      const uint32_t string = particle[Particle::kChain[slot]];
      if (file.IsStringStart(string)) [[likely]] {
        used[string - file.strings_offset] = 1;
      } else {
        report(rules::kStringRef, particle.at(Particle::kChain[slot]),
               "no string starts at offset %d of the blob", string);
      }
    }
  }
  if (report.sink->counts() == nullptr) return;
  const size_t count = file.particles.size();
  ForEachRuleOf<Particle>([&](const Rule& rule) { report.Judged(rule, count); });
  for (const Rule* rule : {&rules::kFinite, &rules::kLinks, &rules::kNext, &rules::kStringRef})
    report.Judged(*rule, count);
  report.Judged(rules::kRotation, count, without_length);
}

template <class W>
BlobRecord WalkContainer(W& w, grub::Bundle& bundle) {
  grub::WalkFrontMatter(w, bundle);
  w.Require(bundle.blobs.size() == 1, rules::kContainer, bundle.header.at(grub::Header::kBlobCount),
            "expected 1 blob, found %d", bundle.blobs.size());
  const BlobRecord blob = bundle.blobs.Find(0).value_or(BlobRecord{});
  w.Require(blob[BlobRecord::kTag] == kBlobTag, rules::kContainer, blob.at(BlobRecord::kTag),
            "expected the tag PCLB (0x%08X), found 0x%08X", kBlobTag, blob[BlobRecord::kTag]);
  w.Expect(bundle.metadata.empty(), rules::kContainer, blob.at(BlobRecord::kMetadataCount),
           "expected no metadata, found %d records", bundle.metadata.size());
  return blob;
}

template <class W>
void WalkBlob(W& w, Particles& file, BlobRecord blob, const ReadOptions& options) {
  const Bytes data(w.at(), w.remaining());
  const auto is_known = [&](uint32_t version) {
    const bool has_instances =
        data.size() >= Header::kSize && Header{{data.data()}}[Header::kCount] > 0;
    return version == kVersion || (version == kEmptyVersion && !has_instances);
  };
  ChooseLayout(w, kVersions, is_known,
               VersionNumber(blob[BlobRecord::kMajor], blob[BlobRecord::kMinor]),
               blob.at(BlobRecord::kMajor), options);
  w.FixedSection("particles_header", file.header);
  const Header header = file.header;
  const uint32_t first = header[Header::kCount] == 0 ? kNull : Header::kSize;
  w.Expect(header[Header::kFirst] == first, rules::kHeader, header.at(Header::kFirst),
           "expected %d, found %d", first, header[Header::kFirst]);
  w.TableSection("particles", file.particles,
                 Count{header[Header::kCount], header.at(Header::kCount), 4});
  file.blob = data;
  file.strings_offset = data.size() - w.remaining();

  UsedStrings used(W::kChecks ? w.remaining() : 0);
  if constexpr (W::kChecks) CheckParticles(w.report, file, used.data());
  const uint8_t* strings = w.at();
  w.SectionToEnd("strings", [&](uint32_t /*index*/) {
    bool terminated = false;
    const Text text = w.TerminatedString("text", terminated);
    w.Expect(terminated, rules::kStrings, text.at, "the last string has no closing zero byte");
    w.Judged(rules::kStringsUsed);
    if (W::kChecks && used[static_cast<size_t>(text.at - strings)] == 0) [[unlikely]] {
      w.report.sink->Report(rules::kStringsUsed, static_cast<size_t>(text.at - w.report.file),
                            [text] { return "no instance uses " + Quoted(text); });
    }
  });
}

template <class W>
void Walk(W& w, Particles& file, const ReadOptions& options) {
  const BlobRecord blob = WalkContainer(w, file.bundle);
  w.Within(grub::BeginData(w, blob), {&rules::kHeader, &rules::kStrings},
           [&] { WalkBlob(w, file, blob, options); });
  grub::WalkEnd(w);
}

void Observe(Bytes bytes, Observer& observer, const ReadOptions& options) {
  Particles file;
  RunWalk(bytes, grub::kWalkRules, observer, [&](auto& w) { Walk(w, file, options); });
}

NameLookup Strings(Bytes bytes, const ReadOptions& options) {
  Sink ignore;
  return [file = CollectParticles(bytes, ignore, options)](uint32_t offset, size_t max_size) {
    return file.StringAt(offset, max_size);
  };
}

}  // namespace

constinit const Format kFormat{"particles",
                               ".particlebin",
                               rules::kAll,
                               kLayoutVersions,
                               [](Bytes file, Sink& sink, const ReadOptions& options) {
                                 CollectParticles(file, sink, options);
                               },
                               Observe,
                               Strings,
                               {},
                               VersionNumber,
                               kLists};

std::optional<std::string_view> Particles::StringAt(uint32_t offset, size_t max_size) const {
  if (!IsStringStart(offset)) return std::nullopt;
  const std::string_view rest = AsText(blob).substr(offset, max_size);
  return rest.substr(0, rest.find('\0'));
}

Particles CollectParticles(Bytes file, Sink& sink, const ReadOptions& options) {
  Particles result;
  result.complete =
      RunWalk(file, grub::kWalkRules, sink, [&](auto& w) { Walk(w, result, options); });
  result.bundle.complete = result.complete;
  return result;
}

absl::StatusOr<Particles> ReadParticles(Bytes file) {
  return ReadStrictly(kFormat, file, CollectParticles);
}

}  // namespace ftprove::particles
