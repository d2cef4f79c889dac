// Stands in for what the training libraries' configure scripts would find.

#define BACKTRACE_ELF_SIZE 64
#define HAVE_DECL_BASENAME 1
#define HAVE_DECL_STRNLEN 1
#define HAVE_FCNTL_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_LIMITS_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STRING_H 1
#define HAVE_UNISTD_H 1
#define STDC_HEADERS 1
