foreach(name actions labels mcts mcts_reference observations slots stepping)
  morris_test(batch_${name} ${name}.c fixture.c)
endforeach()
