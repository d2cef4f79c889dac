# Nothing refers to this object, so in an archive it would be left out.
add_library(StrutCrashMessage OBJECT CrashMessage.cpp)
