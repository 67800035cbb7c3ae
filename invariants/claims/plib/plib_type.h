#pragma once

#include "invariants/engine/claim.h"
#include "readers/plib/plib.h"

// .plib files, whose content is a plib::Plib.
namespace ftprove {

extern const FileType kPlibType;

extern const Role kPlib;
extern const Role kTemplates;
extern const Role kSummerTemplates;
extern const Role kGrassGroups;

// The name of a model template that is a model and not a billboard ends with this.
inline constexpr std::string_view k3dEnding = "_3D";

// The topics, a file each.
std::vector<Claim> LibraryRules();
std::vector<Claim> FolderRules();
std::vector<Claim> MirrorRules();
std::vector<Claim> LibraryFigures();

}  // namespace ftprove
