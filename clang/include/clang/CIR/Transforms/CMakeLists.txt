strut_tablegen(Passes.h.inc Passes.td -gen-pass-decls -name CIR)
add_custom_target(CIRPassIncGen DEPENDS Passes.h.inc)
