/* evidence.py and beliefs.py. Nobody is disqualified in sparring. */

#define REPAINTED 0.03
#define NO_STRIKE_WEIGHT 8.0
#define FOG_DRIFT 0.01
#define FOG_COVER 0.3
#define LEAST_WEIGHT 1e-9
enum { READY_TURNS = TURNS + RECOVERY_TURNS, MOST_LAYERS = 256 };

typedef struct {
    Spread spread;
    double resting[READY_TURNS], support;
} Belief;

typedef struct {
    const Board *board;
    const Habits *habits;
    int me, turn;
    Territory territory;
    Belief enemies[3];
    Ally allies[3];
} Beliefs;

/* Each samurai's fresh squares are numbered, so that a set of them fits an int. */
typedef struct {
    int all[6], bits[6][SIZE], squares[6][32];
} Fresh;
/* An enemy's weight, by the fresh paint that it still has to explain. */
typedef struct {
    int count, owed[MOST_LAYERS];
    Spread spreads[MOST_LAYERS];
} Layers;
/* What rests since the last view owes all the fresh paint; what is `injured` since owes none. */
typedef struct {
    Layers sides[2], *active;
    double injured[READY_TURNS];
} Histories;

static double resting_total(const double *resting) {
    double total = 0;
    FOR (ready, READY_TURNS) total += resting[ready];
    return total;
}

static double wake(double *resting, int turn) {
    double woken = 0;
    FOR (ready, turn + 1) woken += resting[ready], resting[ready] = 0;
    return woken;
}

static void start_beliefs(Beliefs *beliefs, const Board *board, const Habits *habits, int me) {
    *beliefs = (Beliefs){board, habits, me, -1};
    memset(beliefs->territory.owners, NOBODY, SIZE);
    FOR (who, 3) beliefs->enemies[who].resting[0] = 1, beliefs->allies[who].square = board->homes[who];
}

static void add_fresh(Fresh *fresh, int who, int square) {
    if (fresh->bits[who][square]) return;
    fresh->squares[who][__builtin_popcount(fresh->all[who])] = square;
    fresh->all[who] |= fresh->bits[who][square] = fresh->all[who] + 1;
}

static inline int left_after(const Board *board, const Fresh *fresh, int who, int strike, int owed) {
    if (owed)
        EACH (square, board->struck[who % 3][strike]) owed &= ~fresh->bits[who][*square];
    return owed;
}

/* Whether one strike explains `owed`. Marks the squares from which it can be made, unless `starts` is NULL.
 */
static int explain(const Board *board, const Fresh *fresh, int who, int owed, char *starts) {
    int found = 0, first = fresh->squares[who][__builtin_ctz(owed)];
    EACH (origin, board->sights[first])
        if (board->range[who - 3][first][*origin] == NO_STEP)
            FOR (way, 4) {
                if (left_after(board, fresh, who, 4 * *origin + way, owed)) continue;
                if (!starts) return 1;
                found = starts[*origin] = 1;
                EACH (from, board->neighbours[*origin]) starts[*from] = 1;
            }
    return found;
}

static void strike_likelihoods(const Beliefs *beliefs, const Snapshot *view, int turn, double unveiled,
                               double *out) {
    int actor = actor_of(beliefs->board, turn), could_repaint[FOG] = {0};
    for (int later = turn + 1; later < view->turn; later++)
        could_repaint[actor_of(beliefs->board, later)] = 1;
    FOR (square, SIZE) {
        int owner = view->field[square], before = beliefs->territory.owners[square];
        if (owner == actor)
            out[square] = before == FOG ? 1 + unveiled * (1 - beliefs->territory.theirs[square]) : 1;
        else if (owner == FOG)
            out[square] = 1;
        else
            out[square] = !could_repaint[owner] ? 0 : before == owner ? REPAINTED : before == FOG ? 0.3 : 1;
    }
}

static Spread *layer(Layers *layers, int owed) {
    FOR (index, layers->count)
        if (layers->owed[index] == owed) return &layers->spreads[index];
    if (layers->count == MOST_LAYERS) abort();
    layers->owed[layers->count] = owed, layers->spreads[layers->count] = (Spread){0};
    return &layers->spreads[layers->count++];
}

static void mate_turn(const Beliefs *beliefs, const Snapshot *view, const Fresh *fresh, int turn,
                      Histories *histories) {
    const Board *board = beliefs->board;
    int mate = actor_of(board, turn), start = beliefs->allies[mate].square, end = view->squares[mate];
    int sent_home = end == board->homes[mate];
    if (!sent_home && board->distance[start][end] > 1) return;
    double likelihoods[SIZE], hits[SIZE] = {0}, total = fresh->all[mate] ? 0 : NO_STRIKE_WEIGHT;
    strike_likelihoods(beliefs, view, turn, 0, likelihoods);
    EACH (origin, board->walks[start])
        FOR (way, 4) {
            if (sent_home ? board->distance[start][*origin] > 1 : *origin != start && *origin != end)
                continue;
            double weight = !left_after(board, fresh, mate, 4 * *origin + way, fresh->all[mate]);
            EACH (square, board->struck[mate][4 * *origin + way]) weight *= likelihoods[*square];
            total += weight;
            EACH (square, board->struck[mate][4 * *origin + way]) hits[*square] += weight;
        }
    EACH (square, board->sights[start])
        if (hits[*square])
            FOR (enemy, 3) {
                Layers *active = histories[enemy].active;
                FOR (index, active->count) {
                    double taken =
                        spread_take(&active->spreads[index], *square, least(1, hits[*square] / total));
                    if (!active->owed[index]) histories[enemy].injured[turn + RECOVERY_TURNS] += taken;
                }
            }
}

static void enemy_turn(Beliefs *beliefs, const Snapshot *view, const Fresh *fresh, const Landscape *land,
                       int turn, Histories *history, double *paint) {
    const Board *board = beliefs->board;
    int who = actor_of(board, turn), acts_again = 0;
    for (int later = turn + 1; later < view->turn; later++) acts_again |= actor_of(board, later) == who;
    Belief *belief = &beliefs->enemies[who - 3];
    double likelihoods[SIZE], painted[SIZE] = {0}, woken = wake(belief->resting, turn);
    EnemyTurn moves;
    strike_likelihoods(beliefs, view, turn, beliefs->habits->unveiled, likelihoods);
    begin_turn(&moves, board, beliefs->habits, land, who, beliefs->allies, -1);
    Layers *active = history->active, *after = history->sides + (active == history->sides);
    if (woken) layer(active, fresh->all[who])->shown[board->homes[who]] += woken;
    after->count = 0;
    FOR (index, active->count) {
        int owed = active->owed[index], last_chance = owed && !acts_again;
        char starts[SIZE] = {0};
        int explicable = !owed || explain(board, fresh, who, owed, starts);
        set_out(&moves, &active->spreads[index], last_chance ? starts : NULL);
        if (!last_chance && explicable) walk_into(&moves, layer(after, owed));
        FOR (origin, SIZE)
            if (moves.staying.shown[origin]) {
                if (!owed)
                    strike_into(&moves, origin, 15, likelihoods, layer(after, 0), painted);
                else
                    FOR (way, 4) {
                        int left = left_after(board, fresh, who, 4 * origin + way, owed);
                        if (!left || (!last_chance &&
                                      (left == owed ? explicable : explain(board, fresh, who, left, NULL))))
                            strike_into(&moves, origin, 1 << way, likelihoods, layer(after, left), painted);
                    }
            }
    }
    history->active = after;
    double total = resting_total(history->injured) + (fresh->all[who] ? 0 : resting_total(belief->resting));
    FOR (index, after->count) total += spread_total(&after->spreads[index]);
    if (total)
        FOR (square, SIZE) paint[square] += painted[square] / total;
}

static void match_view(Belief *belief, const Snapshot *view, int seen, int home) {
    FOR (square, SIZE) {
        int owner = view->field[square];
        if (seen == UNSEEN ? owner != FOG : square != seen) belief->spread.shown[square] = 0;
        if (seen != UNSEEN || owner < 3 || owner == NOBODY) belief->spread.hidden[square] = 0;
    }
    if (seen == UNSEEN ? view->field[home] != FOG : seen != home)
        memset(belief->resting, 0, sizeof belief->resting);
    double total = belief->support = spread_total(&belief->spread) + resting_total(belief->resting);
    if (!total) abort();
#define NORMALISE(weight) weight = weight ? most(LEAST_WEIGHT, weight / total) : 0
    FOR (square, SIZE) NORMALISE(belief->spread.shown[square]), NORMALISE(belief->spread.hidden[square]);
    FOR (ready, READY_TURNS) NORMALISE(belief->resting[ready]);
}

static void observe(Beliefs *beliefs, const Snapshot *view) {
    static Histories histories[3];
    const Board *board = beliefs->board;
    Territory *territory = &beliefs->territory;
    Fresh fresh = {0};
    Landscape land;
    double paint[SIZE] = {0};
    FOR (square, SIZE) {
        int owner = view->field[square], before = territory->owners[square];
        double theirs = territory->theirs[square];
        if (owner < 6 && before != owner && before != FOG) add_fresh(&fresh, owner, square);
        land.cover[square] = owner == FOG                              ? theirs + (1 - theirs) * FOG_COVER
                             : owner == NOBODY || owner == beliefs->me ? 0
                             : owner >= 3                              ? 1
                                                                       : most(theirs, REPAINTED);
    }
    int injured_at = view->turn + view->recovery - RECOVERY_TURNS;
    if (view->recovery && injured_at > beliefs->turn)
        add_fresh(&fresh, actor_of(board, injured_at), beliefs->allies[beliefs->me].square);
    survey(board, beliefs->habits, territory, &land);
    FOR (enemy, 3) {
        Histories *history = &histories[enemy];
        history->active = history->sides, history->active->count = 0;
        *layer(history->active, fresh.all[enemy + 3]) = beliefs->enemies[enemy].spread;
        memset(history->injured, 0, sizeof history->injured);
    }
    for (int turn = beliefs->turn + 1; turn < view->turn; turn++) {
        int who = actor_of(board, turn);
        if (who >= 3) {
            enemy_turn(beliefs, view, &fresh, &land, turn, &histories[who - 3], paint);
            continue;
        }
        mate_turn(beliefs, view, &fresh, turn, histories);
        if (view->squares[who] != board->homes[who])
            beliefs->allies[who] = (Ally){view->squares[who], view->hidden[who]};
    }
    FOR (enemy, 3) {
        Belief *belief = &beliefs->enemies[enemy];
        belief->spread = *layer(histories[enemy].active, 0);
        FOR (ready, READY_TURNS)
            belief->resting[ready] =
                (fresh.all[enemy + 3] ? 0 : belief->resting[ready]) + histories[enemy].injured[ready];
        match_view(belief, view, view->squares[enemy + 3], board->homes[enemy + 3]);
    }
    FOR (square, SIZE) {
        int owner = territory->owners[square] = view->field[square];
        double taken = least(0.9, paint[square] + FOG_DRIFT), *ours = territory->ours,
               *theirs = territory->theirs;
        if (owner == FOG)
            ours[square] *= 1 - taken, theirs[square] += (1 - theirs[square]) * taken;
        else
            ours[square] = owner < 3, theirs[square] = owner >= 3 && owner < 6;
    }
    FOR (who, 6) territory->theirs[board->homes[who]] = 0;
    FOR (who, 3) beliefs->allies[who] = (Ally){view->squares[who], view->hidden[who]};
    beliefs->turn = view->turn;
}

static void acted(Beliefs *beliefs, Plan plan) {
    Territory *territory = &beliefs->territory;
    beliefs->allies[beliefs->me] = (Ally){plan.square, plan.hidden};
    EACH (square, struck_by(beliefs->board, beliefs->me, plan.strike)) {
        territory->owners[*square] = beliefs->me, territory->ours[*square] = 1,
        territory->theirs[*square] = 0;
        FOR (enemy, 3) {
            Belief *belief = &beliefs->enemies[enemy];
            belief->resting[beliefs->turn + RECOVERY_TURNS] += spread_take(&belief->spread, *square, 1);
        }
    }
}
