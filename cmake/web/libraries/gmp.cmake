# GMP in portable C, with 64-bit limbs. Its tables come from small programs, which run on this machine.
set(gmp "${SOURCES}/gmp")
set(tables "${CMAKE_BINARY_DIR}/gmp")
file(MAKE_DIRECTORY "${tables}")

function(gmp_table file program)
  if(NOT EXISTS "${tables}/${program}")
    execute_process(COMMAND cc -w -O1 "${gmp}/${program}.c" -lm -o "${tables}/${program}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  execute_process(COMMAND "${tables}/${program}" ${ARGN} OUTPUT_FILE "${tables}/${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

gmp_table(fac_table.h gen-fac 64 0)
gmp_table(fib_table.h gen-fib header 64 0)
gmp_table(fib_table.c gen-fib table 64 0)
gmp_table(mp_bases.h gen-bases header 64 0)
gmp_table(mp_bases.c gen-bases table 64 0)
gmp_table(jacobitab.h gen-jacobitab)
gmp_table(perfsqr.h gen-psqr 64 0)
gmp_table(trialdivtab.h gen-trialdivtab 64 8000)

set(GMP_LIMB_BITS 64)
set(GMP_NAIL_BITS 0)
set(LIBGMP_DLL 0)
set(HAVE_HOST_CPU_FAMILY_power 0)
set(HAVE_HOST_CPU_FAMILY_powerpc 0)
configure_file("${gmp}/gmp-h.in" "${STAGE}/include/gmp.h" @ONLY)
headers(. "${gmp}" gmpxx.h)

library(gmp "${gmp}"
  FILES assert.c errno.c extract-dbl.c invalid.c memory.c mp_*.c nextprime.c primesieve.c tal-reent.c
        mpn/generic/*.c mpz/*.c mpq/*.c rand/*.c printf/*.c cxx/*.cc
  EXCEPT "sec_|logops_n|udiv_w_sdiv|div_qr_1._pi2|obprnt|obv?printf|repl-"
  DEFINE __GMP_WITHIN_GMP OPERATION_popcount $<$<COMPILE_LANGUAGE:CXX>:__GMP_WITHIN_GMPXX>
  INCLUDE "${gmp}" "${gmp}/mpn/generic" "${tables}"
  PACKAGES gmp gmpxx)
target_sources(gmp PRIVATE "${tables}/fib_table.c" "${tables}/mp_bases.c")
