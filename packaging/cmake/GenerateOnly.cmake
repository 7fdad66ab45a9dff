# For the lint preset: a build runs moc, protoc and the like, but compiles and links nothing.
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE true)
set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK true)
