/* The contest's field: board.py and plans.py. Ids are relative to a side, except in a Position. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 15, SIZE = 225, TURNS = 192, RECOVERY_TURNS = 20, VISION = 5, NOBODY = 8, FOG = 9 };
enum { OUT_OF_RANGE, TWO_TURNS, ONE_STEP, NO_STEP };
enum { NO_STRIKE = -1, UNSEEN = -1, HIDE = 9, SHOW = 10, MOST_PLANS = 160 };

#define FOR(index, count) for (int index = 0; index < (count); index++)
/* Over a list of squares, which ends with -1. */
#define EACH(square, list) \
    for (const short *square##_at = (list), *square = square##_at; *square >= 0; square++)

/* Filled in by twin.py from the engine's own tables. */
typedef struct {
    double remoteness[SIZE], homeliness[SIZE], bearings[SIZE][2];
    short homes[6], actors[12];
    short neighbours[SIZE][5], step_codes[SIZE][5], walks[SIZE][26], sights[SIZE][62], struck[3][4 * SIZE][8];
    short distance[SIZE][SIZE], range[3][SIZE][SIZE];
} Board;

typedef struct {
    int8_t x, y, hidden, recovery;
} Samurai;
typedef struct {
    uint8_t owners[SIZE];
    Samurai samurai[6];
} Position;
typedef struct {
    int turn, recovery, squares[6], hidden[6];
    uint8_t field[SIZE];
} Snapshot;
/* `codes` holds one in each four bits, the first lowest. */
typedef struct {
    int square, hidden, strike, codes, code_count;
} Plan;

static const short NO_SQUARES[] = {-1};

static inline double least(double one, double other) { return one < other ? one : other; }
static inline double most(double one, double other) { return one > other ? one : other; }
static inline int actor_of(const Board *board, int turn) { return board->actors[turn % 12]; }

static inline int has(const short *list, int wanted) {
    EACH (square, list)
        if (*square == wanted) return 1;
    return 0;
}

static inline int is_home(const Board *board, int square) {
    FOR (who, 6)
        if (board->homes[who] == square) return 1;
    return 0;
}

static inline const short *struck_by(const Board *board, int weapon, int strike) {
    return strike == NO_STRIKE ? NO_SQUARES : board->struck[weapon][strike];
}

static void blur(const double *values, double decay, double *blurred) {
    memcpy(blurred, values, SIZE * sizeof(double));
    double kept = 1 - decay * decay;
    for (int along = 1, across = WIDTH; along <= WIDTH; along *= WIDTH, across = 1) {
        for (int at = 1; at < WIDTH; at++)
            FOR (line, WIDTH) {
                double *square = blurred + at * along + line * across;
                *square += square[-along] * decay;
            }
        for (int at = WIDTH - 2; at >= 0; at--)
            FOR (line, WIDTH) {
                double *square = blurred + at * along + line * across;
                *square = *square * kept + square[along] * decay;
            }
    }
}

static void take_snapshot(const Board *board, const Position *position, int seat, int turn, Snapshot *view) {
    int first = seat / 3 * 3;
    view->turn = turn, view->recovery = position->samurai[seat].recovery;
    memset(view->field, FOG, SIZE);
    FOR (who, 6) {
        Samurai samurai = position->samurai[(who + first) % 6];
        int stand = samurai.y * WIDTH + samurai.x;
        if (who < 3)
            EACH (square, board->sights[stand]) {
                int owner = position->owners[*square];
                view->field[*square] = owner == NOBODY ? NOBODY : (owner + first) % 6;
            }
        int unseen = who >= 3 && (samurai.hidden || view->field[stand] == FOG);
        view->squares[who] = unseen ? UNSEEN : stand, view->hidden[who] = unseen || samurai.hidden;
    }
}

static int is_filled(const Snapshot *view, int me, int square, const short *struck) {
    FOR (who, 6)
        if (who != me && view->squares[who] == square && !view->hidden[who] &&
            (who < 3 || !has(struck, square)))
            return 1;
    return 0;
}

static inline Plan extended(Plan plan, int code, int square, int hidden, int strike) {
    return (Plan){square, hidden, strike, plan.codes | code << 4 * plan.code_count, plan.code_count + 1};
}

static int legal_plans(const Board *board, int me, const Snapshot *view, Plan *plans) {
    static Plan by_cost[8][4 * MOST_PLANS];
    int counts[8] = {1}, found = 0, keys[MOST_PLANS];
    by_cost[0][0] = (Plan){view->squares[me], view->hidden[me], NO_STRIKE, 0, 0};
#define ADD(extra, ...) by_cost[cost + extra][counts[cost + extra]++] = extended(plan, __VA_ARGS__)
#define COVERED(square) (view->field[square] < 3 || has(struck, square))
    FOR (cost, 8)
        FOR (index, counts[cost]) {
            Plan plan = by_cost[cost][index];
            int key = (plan.strike * SIZE + plan.square) * 2 + plan.hidden, repeated = 0;
            FOR (earlier, found) repeated |= keys[earlier] == key;
            if (repeated) continue;
            keys[found] = key, plans[found++] = plan;
            const short *struck = struck_by(board, me, plan.strike);
            if (cost < 7 && (plan.hidden ? !is_filled(view, me, plan.square, struck) : COVERED(plan.square)))
                ADD(1, plan.hidden ? SHOW : HIDE, plan.square, !plan.hidden, plan.strike);
            if (cost <= 5)
                EACH (to, board->neighbours[plan.square]) {
                    int closed = *to != board->homes[me] && is_home(board, *to);
                    if (!closed && (plan.hidden ? COVERED(*to) : !is_filled(view, me, *to, struck)))
                        ADD(2, board->step_codes[plan.square][to - to_at], *to, plan.hidden, plan.strike);
                }
            if (cost <= 3 && !plan.hidden)
                FOR (way, 4) ADD(4, 1 + way, plan.square, 0, 4 * plan.square + way);
        }
    return found;
}
