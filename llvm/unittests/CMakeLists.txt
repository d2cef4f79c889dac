strut_add_unittest(GenXRegionTests
  Target/GenX/RegionTest.cpp
  LINK StrutGenX
  )

strut_add_unittest(FoldingSetTableTests
  Support/FoldingSetTableTest.cpp
  LINK StrutFoldingSet
  )
