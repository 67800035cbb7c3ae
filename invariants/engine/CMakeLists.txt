ftprove_library(engine PUBLIC ftprove::corpus_manifest ftprove::files PRIVATE absl::strings)
