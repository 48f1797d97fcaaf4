/* territory.py and habits.py. */

/* In the order of HABITS in twin.py. An array of two is for a shown target and a hidden one. */
typedef struct {
    double gain, remoteness, homeliness, richness, hide, unveiled;
    struct {
        double hit, brave, lurk, watched, stalk;
    } target[2];
    double step_first, step_after, pop_up, creep, walk_hidden, walk[4], walk_with[3];
} Habits;

typedef struct {
    uint8_t owners[SIZE];
    double ours[SIZE], theirs[SIZE];
} Territory;
typedef struct {
    double shown[SIZE], hidden[SIZE];
} Spread;
typedef struct {
    int square, hidden;
} Ally;
typedef struct {
    double cover[SIZE], square_appeal[SIZE], place_appeal[SIZE];
} Landscape;

typedef struct {
    const Board *board;
    const short (*struck)[8];
    double square_appeal[SIZE], end_shown[SIZE], end_hidden[SIZE], strike_appeal[4 * SIZE],
        origin_appeal[SIZE];
    double walk_hidden, step_first, step_after, pop_up, creep, walk_appeal[4], walking[SIZE];
    Spread staying, leaving;
} EnemyTurn;

static double spread_total(const Spread *spread) {
    double total = 0;
    FOR (square, SIZE) total += spread->shown[square] + spread->hidden[square];
    return total;
}

static double spread_take(Spread *spread, int square, double share) {
    double amount = (spread->shown[square] + spread->hidden[square]) * share;
    spread->shown[square] *= 1 - share, spread->hidden[square] *= 1 - share;
    return amount;
}

static void gains_for(const Board *board, const double *held, const double *opposed, double *gains) {
    FOR (square, SIZE) gains[square] = 1 - held[square] + opposed[square];
    FOR (who, 6) gains[board->homes[who]] = 0;
}

/* The caller has filled in the cover. */
static void survey(const Board *board, const Habits *habits, const Territory *territory, Landscape *land) {
    double gains[SIZE], richness[SIZE];
    FOR (who, 6) land->cover[board->homes[who]] = 0;
    gains_for(board, territory->theirs, territory->ours, gains);
    blur(gains, 0.6, richness);
    FOR (at, SIZE) land->square_appeal[at] = exp(habits->gain * gains[at]);
    FOR (at, SIZE)
        land->place_appeal[at] =
            exp(habits->remoteness * board->remoteness[at] + habits->homeliness * board->homeliness[at] +
                habits->richness / 16 * richness[at]);
}

static void begin_turn(EnemyTurn *turn, const Board *board, const Habits *habits, const Landscape *land,
                       int enemy, const Ally *allies, int left_out) {
    turn->board = board, turn->struck = board->struck[enemy - 3];
    double hide = exp(habits->hide);
    FOR (at, SIZE) {
        turn->square_appeal[at] = land->square_appeal[at], turn->origin_appeal[at] = 0;
        turn->end_shown[at] = land->place_appeal[at];
        turn->end_hidden[at] = hide * land->cover[at] * land->place_appeal[at];
    }
    FOR (ally, 3)
        if (ally != left_out) {
            int square = allies[ally].square, hidden = allies[ally].hidden;
            double brave = exp(habits->target[hidden].brave), lurk = exp(habits->target[hidden].lurk);
            double watched = exp(habits->target[hidden].watched), stalk = exp(habits->target[hidden].stalk);
            turn->square_appeal[square] *= exp(habits->target[hidden].hit);
            EACH (near, board->sights[square]) {
                turn->end_shown[*near] *= watched;
                if (board->range[ally][square][*near] >= ONE_STEP)
                    turn->end_shown[*near] *= brave, turn->end_hidden[*near] *= lurk;
                if (board->range[enemy - 3][square][*near] >= ONE_STEP) turn->end_hidden[*near] *= stalk;
            }
        }
    FOR (other, 6)
        if (other != enemy) turn->end_shown[board->homes[other]] = 0;
    turn->walk_hidden = exp(habits->walk_hidden), turn->pop_up = exp(habits->pop_up),
    turn->creep = exp(habits->creep);
    turn->step_first = exp(habits->step_first), turn->step_after = exp(habits->step_after);
    FOR (length, 4) turn->walk_appeal[length] = exp(habits->walk_with[enemy - 3] + habits->walk[length]);
}

static inline double origin_appeal(EnemyTurn *turn, int origin) {
    if (!turn->origin_appeal[origin])
        FOR (way, 4) {
            double appeal = 1;
            EACH (square, turn->struck[4 * origin + way]) appeal *= turn->square_appeal[*square];
            turn->origin_appeal[origin] += turn->strike_appeal[4 * origin + way] = appeal;
        }
    return turn->origin_appeal[origin];
}

/* Takes the spread's weight on the squares that are `wanted`, or on all if that is NULL. */
static void set_out(EnemyTurn *turn, const Spread *spread, const char *wanted) {
    const Board *board = turn->board;
    Spread *staying = &turn->staying, *leaving = &turn->leaving;
    *staying = *leaving = (Spread){0};
    memset(turn->walking, 0, sizeof turn->walking);
    FOR (square, SIZE) {
        double shown = spread->shown[square], hidden = spread->hidden[square];
        if (!(shown + hidden) || (wanted && !wanted[square])) continue;
        double here = origin_appeal(turn, square), step_shown = 0, step_hidden = 0, walk = 0;
        EACH (to, board->neighbours[square]) {
            double either_order = turn->step_first * origin_appeal(turn, *to) + turn->step_after * here;
            step_shown += either_order * turn->end_shown[*to],
                step_hidden += either_order * turn->end_hidden[*to];
        }
        EACH (to, board->walks[square])
            walk += turn->walk_appeal[board->distance[square][*to]] *
                    (turn->end_shown[*to] + turn->walk_hidden * turn->end_hidden[*to]);
        double stand = here * (turn->end_shown[square] + turn->end_hidden[square]);
        shown /= stand + step_shown + step_hidden + walk;
        hidden /= stand * turn->pop_up + step_shown + walk * turn->creep;
        staying->shown[square] += shown + hidden * turn->pop_up,
            staying->hidden[square] += shown + hidden * turn->pop_up;
        EACH (to, board->neighbours[square])
            staying->shown[*to] += turn->step_first * (shown + hidden),
                staying->hidden[*to] += turn->step_first * shown;
        leaving->shown[square] = turn->step_after * (shown + hidden),
        leaving->hidden[square] = turn->step_after * shown;
        turn->walking[square] = shown + hidden * turn->creep;
    }
}

static void walk_into(const EnemyTurn *turn, Spread *into) {
    double arriving[SIZE] = {0};
    FOR (square, SIZE)
        if (turn->walking[square])
            EACH (to, turn->board->walks[square])
                arriving[*to] +=
                    turn->walking[square] * turn->walk_appeal[turn->board->distance[square][*to]];
    FOR (at, SIZE) {
        into->shown[at] += arriving[at] * turn->end_shown[at];
        into->hidden[at] += arriving[at] * turn->end_hidden[at] * turn->walk_hidden;
    }
}

/* The strikes at `origin` in the `ways`, a bit for each. */
static inline void strike_into(const EnemyTurn *turn, int origin, int ways, const double *likelihoods,
                               Spread *into, double *paint) {
    double weights[4] = {0}, appeal = 0;
    FOR (way, 4)
        if (ways >> way & 1) {
            double weight = turn->strike_appeal[4 * origin + way];
            if (likelihoods)
                EACH (square, turn->struck[4 * origin + way]) weight *= likelihoods[*square];
            appeal += weights[way] = weight;
        }
    if (!appeal) return;
    double shown = turn->staying.shown[origin] * turn->end_shown[origin];
    double hidden = turn->staying.hidden[origin] * turn->end_hidden[origin], flow = shown + hidden;
    into->shown[origin] += appeal * shown, into->hidden[origin] += appeal * hidden;
    EACH (to, turn->board->neighbours[origin]) {
        shown = turn->leaving.shown[origin] * turn->end_shown[*to];
        hidden = turn->leaving.hidden[origin] * turn->end_hidden[*to];
        into->shown[*to] += appeal * shown, into->hidden[*to] += appeal * hidden, flow += shown + hidden;
    }
    FOR (way, 4)
        if (weights[way])
            EACH (square, turn->struck[4 * origin + way]) paint[*square] += weights[way] * flow;
}
