// What the entry asks of the strategy.
#pragma once

#include <vector>

#include "rules.hpp"

Cell choose(const Board &board, const std::vector<Cell> &legal);
