strut_add_library(StrutObject
  MergedObject.cpp
  MergeObjects.cpp
  )
