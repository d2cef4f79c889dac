strut_add_library(StrutCalls
  ByVal.cpp
  MarkOnlyCalls.cpp
  Pipeline.cpp
  )
