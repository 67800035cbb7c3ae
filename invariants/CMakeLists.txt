add_subdirectory(engine)
add_subdirectory(claims)
add_subdirectory(user)
add_subdirectory(details)

ftprove_test(invariants LIBRARIES ftprove::testing)
