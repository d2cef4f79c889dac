# For a program that links StrutStatic. In an archive, MLIR's own might win.
add_library(StrutStorageUniquer OBJECT StorageUniquer.cpp)
