/* outlook.py. */

#define LEAST_CHANCE 0.002
enum { FURTHEST = 11, TURNS_LOST = 4 };

typedef struct {
    int turn_count, turns[2], ready_count, later_count;
    double stake, resting, chances[SIZE];
    short now[SIZE + 1];
    struct {
        int square;
        double chance, hidden, guarded, avenged;
    } ready[SIZE];
    struct {
        int square;
        double shown, hidden;
    } later[SIZE];
} Prospect;

typedef struct {
    const Beliefs *beliefs;
    int turns_left, first_turns[6];
    double paint[SIZE], seen[SIZE];
    Prospect prospects[3];
} Outlook;

static void mark_likely_near(const Beliefs *beliefs, const Spread *spread, char *near) {
    const short *distance = beliefs->board->distance[beliefs->allies[beliefs->me].square];
    FOR (at, SIZE)
        near[at] = spread->shown[at] + spread->hidden[at] > LEAST_CHANCE && distance[at] <= FURTHEST;
}

static void add_ready(const Outlook *outlook, Prospect *prospect, const Spread *spread, int square) {
    const Beliefs *beliefs = outlook->beliefs;
    const Board *board = beliefs->board;
    double chance = spread->shown[square] + spread->hidden[square], guarded = 0, avenged = 0;
    FOR (mate, 3)
        if (mate != beliefs->me && outlook->first_turns[mate] < TURNS) {
            int stand = beliefs->allies[mate].square;
            if (board->range[mate][stand][square] < ONE_STEP || stand == board->homes[mate] ||
                is_home(board, square))
                continue;
            if (outlook->first_turns[mate] < prospect->turns[0])
                guarded = chance * least(1, 2 * chance);
            else
                avenged = chance;
        }
    prospect->ready[prospect->ready_count++] =
        (__typeof__(*prospect->ready)){square, chance, spread->hidden[square], guarded, avenged};
}

static void forecast(Outlook *outlook, const Landscape *land, int enemy) {
    const Beliefs *beliefs = outlook->beliefs;
    Prospect *prospect = &outlook->prospects[enemy];
    Belief belief = beliefs->enemies[enemy];
    Spread *spread = &belief.spread;
    EnemyTurn moves;
    char near[SIZE];
    int likely = 0;
    FOR (at, SIZE)
        if ((prospect->chances[at] = spread->shown[at] + spread->hidden[at]) > LEAST_CHANCE)
            prospect->now[likely++] = at;
    prospect->now[likely] = -1, prospect->resting = resting_total(belief.resting);
    prospect->ready_count = prospect->later_count = 0;
    if (prospect->turn_count)
        begin_turn(&moves, beliefs->board, beliefs->habits, land, enemy + 3, beliefs->allies, beliefs->me);
    FOR (index, prospect->turn_count) {
        spread->shown[beliefs->board->homes[enemy + 3]] += wake(belief.resting, prospect->turns[index]);
        mark_likely_near(beliefs, spread, near);
        if (!index)
            FOR (square, SIZE)
                if (near[square]) add_ready(outlook, prospect, spread, square);
        set_out(&moves, spread, near);
        *spread = (Spread){0};
        walk_into(&moves, spread);
        FOR (origin, SIZE)
            if (moves.staying.shown[origin]) strike_into(&moves, origin, 15, NULL, spread, outlook->paint);
    }
    mark_likely_near(beliefs, spread, near);
    FOR (at, SIZE)
        if (near[at])
            prospect->later[prospect->later_count++] =
                (__typeof__(*prospect->later)){at, spread->shown[at], spread->hidden[at]};
}

static void look_out(Outlook *outlook, const Beliefs *beliefs) {
    const Territory *territory = &beliefs->territory;
    int counts[6] = {0};
    outlook->beliefs = beliefs;
    FOR (who, 6) outlook->first_turns[who] = TURNS;
    FOR (enemy, 3) outlook->prospects[enemy].turn_count = 0;
    for (int turn = beliefs->turn + 1; turn < TURNS; turn++) {
        int who = actor_of(beliefs->board, turn);
        if (!counts[who]++) outlook->first_turns[who] = turn;
        if (who >= 3 && !counts[beliefs->me])
            outlook->prospects[who - 3].turns[outlook->prospects[who - 3].turn_count++] = turn;
    }
    outlook->turns_left = counts[beliefs->me];
    Landscape land;
    FOR (at, SIZE) {
        land.cover[at] = most(territory->theirs[at], territory->owners[at] == FOG ? FOG_COVER : 0.1);
        outlook->paint[at] = 0, outlook->seen[at] = -1;
    }
    survey(beliefs->board, beliefs->habits, territory, &land);
    FOR (enemy, 3) {
        outlook->prospects[enemy].stake = least(1, counts[enemy + 3] / (double)TURNS_LOST);
        forecast(outlook, &land, enemy);
    }
}

static double seen(Outlook *outlook, int square) {
    if (outlook->seen[square] < 0) {
        const Board *board = outlook->beliefs->board;
        double unseen = 1;
        FOR (enemy, 3) {
            const Prospect *prospect = &outlook->prospects[enemy];
            double watching =
                board->distance[square][board->homes[enemy + 3]] <= VISION ? prospect->resting : 0;
            EACH (stand, prospect->now)
                watching += (board->distance[square][*stand] <= VISION) * prospect->chances[*stand];
            unseen *= most(0, 1 - watching);
        }
        outlook->seen[square] = 1 - unseen;
    }
    return outlook->seen[square];
}

static void threats(Outlook *outlook, int square, const char *struck, float *out) {
    const Board *board = outlook->beliefs->board;
    double by_need[4] = {0}, hidden = 0, guarded = 0, avenged = 0, by_twin = 0;
    if (square != board->homes[outlook->beliefs->me])
        FOR (enemy, 3) {
            const Prospect *prospect = &outlook->prospects[enemy];
            int twice = prospect->turn_count > 1;
            FOR (index, prospect->ready_count) {
                __auto_type ready = &prospect->ready[index];
                int need = board->range[enemy][square][ready->square];
                if (need == OUT_OF_RANGE || struck[ready->square] || (need == TWO_TURNS && !twice)) continue;
                by_need[need] += ready->chance;
                if (need == TWO_TURNS) continue;
                hidden += ready->hidden, guarded += ready->guarded, avenged += ready->avenged;
                by_twin += ready->chance * twice;
            }
        }
    double watched = by_need[TWO_TURNS] * seen(outlook, square);
    float found[] = {by_need[NO_STEP],
                     by_need[ONE_STEP],
                     watched,
                     by_need[TWO_TURNS] - watched,
                     least(1, outlook->paint[square]),
                     guarded,
                     avenged,
                     hidden,
                     by_twin};
    memcpy(out, found, sizeof found);
}
