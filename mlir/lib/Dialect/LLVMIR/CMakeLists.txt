strut_add_library(StrutLLVMLayout
  ByteRanges.cpp
  LayoutExtension.cpp
  LivePadding.cpp
  SlotPromotion.cpp
  SlotSplitting.cpp
  TypeLayout.cpp
  PCH ../../Precompiled.h
  )
