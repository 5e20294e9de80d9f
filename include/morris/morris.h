/** @file morris.h
 * Includes the whole API. */
#ifndef MORRIS_MORRIS_H
#define MORRIS_MORRIS_H

#include <morris/base.h>
#include <morris/batch.h>
#include <morris/engine.h>
#include <morris/explore.h>
#include <morris/game.h>
#include <morris/mcts.h>
#include <morris/node.h>
#include <morris/picture.h>
#include <morris/puzzle.h>
#include <morris/record.h>
#include <morris/review.h>
#include <morris/rules.h>
#include <morris/solver.h>
#include <morris/tables.h>
#include <morris/turn.h>

#endif
