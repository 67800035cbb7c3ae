ftprove_library(changes PUBLIC ftprove::engine)
