strut_add_unittest(GenXRegionTests
  Target/GenX/RegionTest.cpp
  LINK StrutGenX
  )
