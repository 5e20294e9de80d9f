foreach(name calls limits proofs signature situations strength tables)
  morris_test(engine_${name} ${name}.c engine_helpers.c)
endforeach()
