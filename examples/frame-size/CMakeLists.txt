cmake_minimum_required(VERSION 3.25)
project(FrameSize LANGUAGES CXX)

find_package(Strut 0.1 REQUIRED)

add_library(FrameSizePass OBJECT FrameSize.cpp)
target_link_libraries(FrameSizePass PUBLIC Strut::Headers)
set_target_properties(FrameSizePass PROPERTIES POSITION_INDEPENDENT_CODE ON)

# A plugin links no library of Strut's: it takes the dialect from cir-opt.
add_library(FrameSize MODULE)
target_link_libraries(FrameSize PRIVATE FrameSizePass)
set_target_properties(FrameSize PROPERTIES PREFIX "")

add_executable(frame-size main.cpp)
target_link_libraries(frame-size PRIVATE FrameSizePass Strut::CIR)

add_library(PaddingLeaks MODULE PaddingLeaks.cpp)
target_link_libraries(PaddingLeaks PRIVATE Strut::Headers)
set_target_properties(PaddingLeaks PROPERTIES PREFIX "")
