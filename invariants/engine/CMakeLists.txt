ftprove_library(engine PUBLIC ftprove::corpus_manifest ftprove::files ftprove::tables PRIVATE absl::strings)
