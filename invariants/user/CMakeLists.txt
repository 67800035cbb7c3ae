ftprove_header_library(toml toml++/toml.h)

ftprove_library(user_claims PUBLIC ftprove::sql
  PRIVATE absl::flat_hash_set absl::strings headers::toml headers::utf8)
