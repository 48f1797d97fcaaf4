/* features.py. twin.py defines each feature's name, in capitals, as its index. */

#define NEAR_DECAY 0.6
#define FAR_DECAY 0.85
#define GAIN_UNIT 8.0
#define NEAR_UNIT 12.0
#define FAR_UNIT 30.0
#define VIEW_UNIT 50.0

typedef struct {
    Outlook outlook;
    const Board *board;
    int me, start, was_hidden;
    double known, lateness, gains[SIZE], company[SIZE], crowd[SIZE], near_riches[SIZE], far_riches[SIZE],
        far_spoils[SIZE];
    char watched[SIZE];
    float context[CONTEXT_COUNT];
} Appraisal;

static double COMPANY_BY_DISTANCE[2 * WIDTH], NEAR_BY_DISTANCE[2 * WIDTH], AMBUSH_BY_DISTANCE[2 * WIDTH];

__attribute__((constructor)) static void fill_decays(void) {
    FOR (distance, 2 * WIDTH) {
        COMPANY_BY_DISTANCE[distance] = pow(0.75, distance),
        AMBUSH_BY_DISTANCE[distance] = pow(0.8, distance);
        NEAR_BY_DISTANCE[distance] = pow(NEAR_DECAY, distance);
    }
}

static void appraise(Appraisal *turn, const Beliefs *beliefs, double known) {
    const Board *board = turn->board = beliefs->board;
    const Territory *territory = &beliefs->territory;
    const Outlook *outlook = &turn->outlook;
    int me = turn->me = beliefs->me;
    double enemies[SIZE] = {0}, unclaimed[SIZE], lead = 0, resting = 0;
    look_out(&turn->outlook, beliefs);
    turn->start = beliefs->allies[me].square, turn->was_hidden = beliefs->allies[me].hidden;
    turn->known = known, turn->lateness = pow(0.85, outlook->turns_left);
    gains_for(board, territory->ours, territory->theirs, turn->gains);
    FOR (at, SIZE) turn->company[at] = turn->watched[at] = 0;
    FOR (mate, 3)
        if (mate != me) {
            FOR (at, SIZE)
                turn->company[at] += COMPANY_BY_DISTANCE[board->distance[beliefs->allies[mate].square][at]];
            EACH (square, board->sights[beliefs->allies[mate].square]) turn->watched[*square] = 1;
        }
    FOR (enemy, 3) {
        EACH (square, outlook->prospects[enemy].now)
            enemies[*square] += outlook->prospects[enemy].chances[*square];
        resting += outlook->prospects[enemy].resting;
    }
    FOR (at, SIZE) {
        unclaimed[at] = turn->gains[at] * most(0, 1 - 1.5 * turn->company[at]);
        lead += territory->ours[at] - territory->theirs[at];
    }
    blur(enemies, 0.75, turn->crowd), blur(turn->gains, NEAR_DECAY, turn->near_riches);
    blur(unclaimed, FAR_DECAY, turn->far_riches), blur(territory->theirs, FAR_DECAY, turn->far_spoils);
    float context[CONTEXT_COUNT] = {least(1, outlook->turns_left / (double)TURNS_LOST),
                                    me == 0,
                                    me == 1,
                                    me == 2,
                                    beliefs->turn / (double)TURNS,
                                    turn->lateness,
                                    !outlook->prospects[me].turn_count,
                                    turn->was_hidden,
                                    known,
                                    lead / 60,
                                    resting};
    memcpy(turn->context, context, sizeof context);
}

static void describe_strike(Appraisal *turn, const short *struck, float *out) {
    Outlook *outlook = &turn->outlook;
    const Territory *territory = &outlook->beliefs->territory;
    EACH (at, struck) {
        double worth = turn->gains[*at] / GAIN_UNIT;
        out[GAIN] += worth, out[LATE_GAIN] += worth * turn->lateness,
            out[FROM_ENEMY] += territory->theirs[*at] / 4;
        out[REMOTE_GAIN] += worth * turn->board->remoteness[*at],
            out[HOMELY_GAIN] += worth * turn->board->homeliness[*at];
        out[DOOMED_GAIN] += worth * least(1, outlook->paint[*at]);
        out[CONTESTED_GAIN] += worth * turn->crowd[*at], out[SHARED_GAIN] += worth * turn->company[*at];
        if (territory->owners[*at] != turn->me) {
            out[FROM_MATES] += territory->ours[*at] / 4, out[TRACES] += seen(outlook, *at) / 4;
            out[TELLTALE] = most(out[TELLTALE], seen(outlook, *at));
        }
        FOR (enemy, 3) {
            double injury = outlook->prospects[enemy].chances[*at] * outlook->prospects[enemy].stake;
            out[INJURY] += injury, out[TWIN_INJURY] += enemy == turn->me ? injury : 0;
        }
    }
}

static double best_strike(const Appraisal *turn, int origin, const double *worth, const char *taken) {
    double best = 0;
    FOR (way, 4) {
        double sum = 0;
        EACH (square, turn->board->struck[turn->me][4 * origin + way])
            sum += worth[*square] * !taken[*square];
        best = most(best, sum);
    }
    return best;
}

static void describe_next_strikes(const Appraisal *turn, int square, const char *taken, float *out) {
    const Prospect *twin = &turn->outlook.prospects[turn->me];
    for (int index = -1; index < 0 || turn->board->neighbours[square][index] >= 0; index++) {
        int origin = index < 0 ? square : turn->board->neighbours[square][index];
        double gain = best_strike(turn, origin, turn->gains, taken) / GAIN_UNIT;
        if (index < 0) out[NEXT_GAIN_HERE] = gain;
        out[NEXT_GAIN] = most(out[NEXT_GAIN], gain);
        out[NEXT_QUIET_GAIN] = most(out[NEXT_QUIET_GAIN], gain * most(0, 1 - 1.5 * turn->crowd[origin]));
        if (!twin->turn_count && twin->later_count)
            out[NEXT_INJURY] =
                most(out[NEXT_INJURY], best_strike(turn, origin, twin->chances, taken) * twin->stake);
    }
}

/* The sums of Appraisal._prey for one enemy, before the part of it that the strike spares. */
static void sum_prey(const Appraisal *turn, int square, int enemy, float *sums) {
    const Prospect *prospect = &turn->outlook.prospects[enemy];
    const short *ours = turn->board->range[turn->me][square], *theirs = turn->board->range[enemy][square];
    FOR (index, prospect->later_count) {
        __auto_type later = &prospect->later[index];
        int need = later->square == turn->board->homes[enemy + 3] ? OUT_OF_RANGE : ours[later->square];
        double chance = later->shown + later->hidden;
        if (need >= ONE_STEP && prospect->turn_count)
            sums[0] += later->shown, sums[1] += later->hidden, sums[2] += need == NO_STEP ? chance : 0;
        if (theirs[later->square] >= ONE_STEP) sums[4] += chance;
        if (enemy == turn->me && need) sums[prospect->turn_count ? 3 : 5] += chance;
    }
}

/* What depends only on where a plan ends. */
typedef struct {
    float prey[3][6], inputs[INPUT_COUNT];
} Place;

static void describe_place(Appraisal *turn, int square, Place *place) {
    const Board *board = turn->board;
    const double *ours = turn->outlook.beliefs->territory.ours, *bearing = board->bearings[square];
    float *out = place->inputs;
    *place = (Place){0};
    if (!turn->outlook.turns_left) return;
    FOR (enemy, 3) {
        sum_prey(turn, square, enemy, place->prey[enemy]);
        out[AMBUSH] += turn->outlook.prospects[enemy].resting *
                       AMBUSH_BY_DISTANCE[board->distance[square][board->homes[enemy + 3]]];
    }
    int unwatched = 0;
    EACH (visible, board->sights[square]) unwatched += !turn->watched[*visible];
    EACH (near, board->walks[square]) out[HIDEOUTS] += ours[*near] / 25;
    out[FAR_RICHES] = turn->context[0] * turn->far_riches[square] / FAR_UNIT;
    out[FAR_SPOILS] = turn->context[0] * turn->far_spoils[square] / FAR_UNIT;
    out[CROWD] = turn->crowd[square], out[COMPANY] = turn->company[square], out[VIEW] = unwatched / VIEW_UNIT;
    out[REMOTENESS] = board->remoteness[square], out[HOMELINESS] = board->homeliness[square];
    out[EAST] = bearing[0], out[SOUTH] = bearing[1], out[EDGE] = most(fabs(bearing[0]), fabs(bearing[1]));
    out[SEEN] = seen(&turn->outlook, square), out[WALKED] = board->distance[square][turn->start] / 3.0;
}

/* All but the exposures and the risk. */
static void describe_outcome(Appraisal *turn, Plan plan, const Place *place, float *out) {
    const short *struck = struck_by(turn->board, turn->me, plan.strike);
    const double *ours = turn->outlook.beliefs->territory.ours;
    char taken[SIZE] = {0};
    EACH (at, struck) taken[*at] = 1;
    memcpy(out, place->inputs, sizeof place->inputs);
    threats(&turn->outlook, plan.square, taken, out + THREAT);
    out[STRIKES] = plan.strike != NO_STRIKE;
    describe_strike(turn, struck, out);
    if (!turn->outlook.turns_left) return;
    describe_next_strikes(turn, plan.square, taken, out);
    double near = turn->near_riches[plan.square];
    EACH (at, struck) near -= turn->gains[*at] * NEAR_BY_DISTANCE[turn->board->distance[plan.square][*at]];
    out[NEAR_RICHES] = turn->context[0] * near / NEAR_UNIT;
    EACH (to, turn->board->neighbours[plan.square]) out[COVER] += taken[*to] ? 0.25 : ours[*to] / 4;
    out[ON_COVER] = taken[plan.square] ? 1 : ours[plan.square];
    FOR (enemy, 3) {
        const Prospect *prospect = &turn->outlook.prospects[enemy];
        double standing = prospect->stake;
        EACH (at, struck) standing -= prospect->stake * prospect->chances[*at];
        FOR (kind, 6) out[PREY_SHOWN + kind] += standing * place->prey[enemy][kind];
    }
}

static void describe_exposure(const Appraisal *turn, Plan plan, float *out) {
    FOR (kind, EXPOSURE_COUNT) out[kind] = 0;
    out[SHOWN] = !plan.hidden;
    if (!plan.hidden) return;
    double telltale = out[TELLTALE];
    out[turn->was_hidden                  ? POPPED_UP
        : plan.square == plan.strike >> 2 ? HID_AT_ORIGIN
                                          : SLIPPED_AWAY] = telltale;
    out[turn->board->distance[plan.square][turn->start] <= 1 ? VANISHED_NEAR : VANISHED_FAR] =
        (1 - telltale) * turn->known;
    out[LURKING] = (1 - telltale) * (1 - turn->known);
}

static double known_after(Appraisal *turn, Plan plan, const float *in) {
    if (!plan.hidden) return most(seen(&turn->outlook, plan.square), 0.5 * in[TELLTALE]);
    return in[POPPED_UP] + 0.8 * in[HID_AT_ORIGIN] + 0.6 * in[SLIPPED_AWAY] + 0.4 * in[VANISHED_NEAR] +
           0.15 * in[VANISHED_FAR];
}
