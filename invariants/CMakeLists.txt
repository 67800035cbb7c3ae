add_subdirectory(engine)
add_subdirectory(claims)
add_subdirectory(user)

ftprove_test(invariants LIBRARIES ftprove::testing)
