#include "invariants/claims/built_in.h"

#include "invariants/claims/model/model_type.h"
#include "invariants/claims/particles/particles_type.h"
#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/claims/pgzp/pgzp_type.h"
#include "invariants/claims/plib/plib_type.h"
#include "invariants/claims/ppr/ppr_type.h"
#include "invariants/claims/pvs/pvs_type.h"
#include "invariants/claims/track/asset_manifest_types.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "invariants/claims/track/find_tracks.h"
#include "invariants/claims/zip/zip_type.h"

namespace ftprove {

const Catalogue& BuiltIn() {
  // The one list of file types. Claims, help and messages follow its order.
  static const Catalogue kCatalogue(
      {
          &kPvsType,
          &kChunkMapType,
          &kContentsListType,
          &kLooseManifestType,
          &kArchivedManifestType,
          &kPlibType,
          &kPprType,
          &kParticlesType,
          &kZipType,
          &kChunkArchiveType,
          &kChunkEntryType,
          &kPgeoType,
          &kModelbinType,
      },
      FindTracks);
  return kCatalogue;
}

const FieldIndex& BuiltInFields() {
  static const FieldIndex kFields(BuiltIn().formats());
  return kFields;
}

const Role& RoleWith(const Format& format, const Schema& schema, std::string_view path) {
  // Any file may have a section that a layout adds, as any has the first.
  const std::string_view section = path.substr(0, path.find('.'));
  return BuiltIn().TypeWithFormat(format).role_with_section(
      std::ranges::contains(schema.sections, section) ? section : schema.sections.front());
}

}  // namespace ftprove
