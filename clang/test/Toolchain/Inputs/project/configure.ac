AC_INIT([pair], [1])
AC_PROG_CC
AC_CHECK_SIZEOF([long])
AC_SEARCH_LIBS([hypot], [m])
AC_CHECK_FUNCS([no_such_function])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
