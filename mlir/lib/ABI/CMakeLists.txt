strut_add_library(StrutABI
  Classification.cpp
  TestTarget.cpp
  )
