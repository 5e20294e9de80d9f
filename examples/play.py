"""Plays a game between a weak and a strong engine, and prints it. Usage: play.py [GAME]"""

import sys

import morris

game = morris.Game(sys.argv[1] if len(sys.argv) > 1 else "nine-mens-morris")
engine = morris.Engine(game.rules)
levels = {morris.WHITE: 2, morris.BLACK: 7}

while game.outcome is None and game.turn_count < 300:
    game.play(engine.best_turn(game, level=levels[game.side], seed=1))

print(morris.Record(game, {"White": "Level 2", "Black": "Level 7"}))
print(game)
print(game.outcome or "Unfinished")
