ftprove_library(details PUBLIC ftprove::user_claims)
ftprove_embed(ftprove_details details.toml kDetailsToml)
