ftprove_header_library(json nlohmann/json.hpp)

ftprove_library(corpus_manifest PUBLIC ftprove::base headers::json PRIVATE absl::strings)
ftprove_embed(ftprove_corpus_manifest reference_build.json kReferenceBuildJson)
