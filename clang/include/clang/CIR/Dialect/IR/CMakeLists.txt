strut_tablegen(CIRDialect.h.inc CIRDialect.td -gen-dialect-decls -dialect=cir)
strut_tablegen(CIRDialect.cpp.inc CIRDialect.td -gen-dialect-defs -dialect=cir)
strut_tablegen(CIRTypes.h.inc CIRTypes.td -gen-typedef-decls -typedefs-dialect=cir)
strut_tablegen(CIRTypes.cpp.inc CIRTypes.td -gen-typedef-defs -typedefs-dialect=cir)
strut_tablegen(CIREnums.h.inc CIREnums.td -gen-enum-decls)
strut_tablegen(CIREnums.cpp.inc CIREnums.td -gen-enum-defs)
strut_tablegen(CIRAttrs.h.inc CIRAttrs.td -gen-attrdef-decls -attrdefs-dialect=cir)
strut_tablegen(CIRAttrs.cpp.inc CIRAttrs.td -gen-attrdef-defs -attrdefs-dialect=cir)
strut_tablegen(CIROps.h.inc CIROps.td -gen-op-decls)
strut_tablegen(CIROps.cpp.inc CIROps.td -gen-op-defs)

add_custom_target(CIRIncGen DEPENDS
  CIRDialect.h.inc CIRDialect.cpp.inc CIRTypes.h.inc CIRTypes.cpp.inc
  CIREnums.h.inc CIREnums.cpp.inc CIRAttrs.h.inc CIRAttrs.cpp.inc
  CIROps.h.inc CIROps.cpp.inc)
