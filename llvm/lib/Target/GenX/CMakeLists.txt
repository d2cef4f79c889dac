strut_add_library(StrutGenX
  CollapseReads.cpp
  CollapseWrites.cpp
  GenXLowerRegions.cpp
  GenXPasses.cpp
  GenXRegionCollapsing.cpp
  Region.cpp
  RegionBuilder.cpp
  RegionCall.cpp
  RegionRewrites.cpp
  RewriteQueue.cpp
  SimplifyRegions.cpp
  VolatileGlobals.cpp
  PCH GenXPCH.h
  )
