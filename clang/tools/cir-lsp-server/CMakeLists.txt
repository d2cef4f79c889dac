strut_add_tool(cir-lsp-server
  cir-lsp-server.cpp
  LINK StrutCIRTools StrutShared
  )
