# CPack runs this on the staged files, to link /usr/bin and /usr/share/doc to
# the package's prefix.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
file(MAKE_DIRECTORY ${usr}/bin ${usr}/share/doc)
file(GLOB names RELATIVE ${usr}/lib/strut/bin ${usr}/lib/strut/bin/strut-*)
foreach(name ${names})
  file(CREATE_LINK ../lib/strut/bin/${name} ${usr}/bin/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../lib/strut/share/strut ${usr}/share/doc/strut SYMBOLIC)
