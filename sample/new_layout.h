#pragma once

#include <map>

#include "readers/core/format.h"
#include "sample/writer.h"

// Gives a file another layout, as a patch would, without the code that reads layout files.
namespace ftprove::sample {

// Parts of a file, in its order.
using Places = std::vector<Bytes>;

struct FieldPlaces {
  std::optional<Type> type;      // Nothing for a section or an inner list.
  std::vector<Places> elements;  // One for a field that is no array. A text has its length.
};

// Where each field of a whole file is, by its path. A section or inner list is there too, as one
// element from its count to its end. It refers to `file`.
std::map<std::string, FieldPlaces> PlacesOfFields(const Format& format, Bytes file);
// Those of every element.
Places AllOf(const FieldPlaces& field);
// Those of the first element of one field.
Places PlacesOf(const Format& format, Bytes file, const std::string& path);

FileBytes ReplaceEach(Bytes file, const Places& places,
                      absl::FunctionRef<FileBytes(Bytes)> replace);

// By one. `format` is one that layout files cover.
void RaiseVersion(const Format& format, FileBytes& file);

}  // namespace ftprove::sample
