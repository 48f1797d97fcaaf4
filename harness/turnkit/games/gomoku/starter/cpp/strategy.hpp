// What the entry asks of the strategy.
#pragma once

#include <chrono>

#include "board.hpp"

using Deadline = std::chrono::steady_clock::time_point;

int choose(Board &board, Content stone, Deadline deadline);
