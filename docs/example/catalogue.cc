// Prints the model that each catalogue copy of a world draws up close.
#include <fstream>
#include <iostream>
#include <vector>

#include "readers/pvs/pvs.h"

int main(int argc, char** argv) {
  std::ifstream in(argc > 1 ? argv[1] : "brio_00.pvs", std::ios::binary);
  const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(in), {});

  const absl::StatusOr<ftprove::pvs::Pvs> world = ftprove::pvs::ReadPvs(bytes);
  if (!world.ok()) {
    std::cerr << world.status() << '\n';
    return 1;
  }
  for (uint32_t i = 0; i < world->instances.size(); ++i) {
    const std::optional<uint32_t> model = world->ModelInBand(i, 0);
    if (world->instances[i].is_catalogue_copy() && model) {
      std::cout << "instance " << i << " draws model " << *model << '\n';
    }
  }
}
