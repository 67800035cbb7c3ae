#pragma once

#include "readers/core/format.h"
#include "sample/writer.h"

// Mutations that know the layout, and so get past the counts and links that stop most random ones.
namespace ftprove::fuzz {

// Sets one field to a value on the edge of something.
void MutateField(const Format& format, sample::FileBytes& file, sample::Random& random);

// Adds or removes an entry or a character, and keeps its count in step. In a .pvs and a
// .particlebin, it also keeps in step the other counts and the links that depend on it, and in a
// .modelbin the container.
void MutateShape(const Format& format, sample::FileBytes& file, sample::Random& random);

}  // namespace ftprove::fuzz
