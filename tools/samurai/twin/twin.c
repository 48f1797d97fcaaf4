/* The engine again, some fifty times faster, so that fitting can play tens of thousands of games.
   Each header follows the engine's modules that it names, and a test compares the two turn by turn. */
#include "board.h"
#include "habits.h"
#include "beliefs.h"
#include "outlook.h"
#include "appraisal.h"

/* Packed by twin.py. The context has a last entry of 1, for the biases. */
typedef struct {
    Habits habits;
    float hazards[EXPOSURE_COUNT][THREAT_COUNT], linear[INPUT_COUNT], outputs[UNITS];
    float by_context[CONTEXT_COUNT + 1][UNITS], by_input[INPUT_COUNT][UNITS];
} Model;

/* What a turn leaves for fitting. `chances` are 0 unless the plan was drawn by lot among the `choices`. */
typedef struct {
    Plan plan;
    float context[CONTEXT_COUNT], inputs[INPUT_COUNT], chances[CHOICES], choices[CHOICES][INPUT_COUNT];
} Notes;

typedef struct {
    Plan plan;
    float score, inputs[INPUT_COUNT];
} Candidate;
typedef struct {
    Model model;
    Beliefs beliefs;
    double known, explore_share, temperature;
} Player;

static Board boards[2];
static Player players[6];

void set_boards(const Board *both) { memcpy(boards, both, sizeof boards); }

void seat_player(int seat, const Model *model, double explore_share, double temperature, long seed) {
    Player *player = &players[seat];
    player->model = *model, player->known = 1;
    player->explore_share = explore_share, player->temperature = temperature;
    start_beliefs(&player->beliefs, &boards[seat / 3], &player->model.habits, seat % 3);
    srand48(seed);
}

static float risk(const Model *model, const float *inputs) {
    float total = 0;
    FOR (exposure, EXPOSURE_COUNT)
        if (inputs[exposure])
            FOR (threat, THREAT_COUNT)
                total += inputs[exposure] * model->hazards[exposure][threat] * inputs[THREAT + threat];
    return least(1, most(0, total));
}

static int describe_plans(Appraisal *turn, const Model *model, const Snapshot *view, Candidate *candidates) {
    static Place places[SIZE];
    char described[SIZE] = {0};
    Plan plans[MOST_PLANS];
    int count = legal_plans(turn->board, turn->me, view, plans);
    FOR (index, count) {
        Plan plan = candidates[index].plan = plans[index];
        float *inputs = candidates[index].inputs, score = 0;
        int alike = 0;
        while (plans[alike].square != plan.square || plans[alike].strike != plan.strike) alike++;
        if (!described[plan.square])
            describe_place(turn, plan.square, &places[plan.square]), described[plan.square] = 1;
        if (alike < index)
            memcpy(inputs, candidates[alike].inputs, sizeof candidates->inputs);
        else
            describe_outcome(turn, plan, &places[plan.square], inputs);
        describe_exposure(turn, plan, inputs);
        inputs[RISK] = turn->context[0] * risk(model, inputs);
        FOR (input, INPUT_COUNT) score += model->linear[input] * inputs[input];
        candidates[index].score = score;
    }
    return count;
}

/* Keeps the best `wanted`, in order. */
static int keep_best(Candidate **ranked, int count, int wanted) {
    int kept = 0;
    FOR (index, count) {
        Candidate *candidate = ranked[index];
        if (kept == wanted && candidate->score <= ranked[kept - 1]->score) continue;
        int place = kept < wanted ? kept++ : kept - 1;
        for (; place && ranked[place - 1]->score < candidate->score; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = candidate;
    }
    return kept;
}

static void correct(const Model *model, const float *context, Candidate **ranked, int count) {
    float biases[UNITS], levels[UNITS];
    FOR (unit, UNITS) biases[unit] = model->by_context[CONTEXT_COUNT][unit];
    FOR (input, CONTEXT_COUNT)
        FOR (unit, UNITS) biases[unit] += model->by_context[input][unit] * context[input];
    FOR (index, count) {
        float correction = 0;
        memcpy(levels, biases, sizeof levels);
        FOR (input, INPUT_COUNT)
            FOR (unit, UNITS) levels[unit] += model->by_input[input][unit] * ranked[index]->inputs[input];
        FOR (unit, UNITS) correction += fmaxf(levels[unit], 0) * model->outputs[unit];
        ranked[index]->score += correction;
    }
}

static Candidate *draw(const Player *player, Candidate **ranked, int count, Notes *notes) {
    int chosen = 0;
    double total = 0, best = -1e9;
    if (count == CHOICES && drand48() < player->explore_share) {
        FOR (index, count) {
            total += notes->chances[index] =
                exp((ranked[index]->score - ranked[0]->score) / player->temperature);
            if (drand48() * total < notes->chances[index]) chosen = index;
            memcpy(notes->choices[index], ranked[index]->inputs, sizeof notes->inputs);
        }
        FOR (index, count) notes->chances[index] /= total;
    } else
        FOR (index, count) {
            double score = ranked[index]->score + TIE_MARGIN * drand48();
            if (score > best) best = score, chosen = index;
        }
    return ranked[chosen];
}

/* Leaves the zeroed `notes` alone while the samurai recovers. */
void think(int turn, const Position *position, Notes *notes) {
    static Appraisal appraisal;
    static Candidate candidates[MOST_PLANS];
    int seat = actor_of(boards, turn);
    Player *player = &players[seat];
    Snapshot view;
    take_snapshot(player->beliefs.board, position, seat, turn, &view);
    observe(&player->beliefs, &view);
    if (view.recovery) {
        player->known = 1;
        return;
    }
    appraise(&appraisal, &player->beliefs, player->known);
    Candidate *ranked[MOST_PLANS];
    int count = describe_plans(&appraisal, &player->model, &view, candidates);
    FOR (index, count) ranked[index] = &candidates[index];
    count = keep_best(ranked, count, SHORTLIST);
    correct(&player->model, appraisal.context, ranked, count);
    Candidate *chosen = draw(player, ranked, keep_best(ranked, count, CHOICES), notes);
    notes->plan = chosen->plan;
    memcpy(notes->context, appraisal.context, sizeof notes->context);
    memcpy(notes->inputs, chosen->inputs, sizeof notes->inputs);
    player->known = known_after(&appraisal, chosen->plan, chosen->inputs);
    acted(&player->beliefs, chosen->plan);
}

/* A game of six twins, whose plans are legal and need no referee. `positions` begins with the first. */
void play(Position *positions, Notes *notes) {
    FOR (turn, TURNS) {
        think(turn, &positions[turn], &notes[turn]);
        Position *next = memcpy(&positions[turn + 1], &positions[turn], sizeof(Position));
        int seat = actor_of(boards, turn);
        Plan plan = notes[turn].plan;
        if (!next->samurai[seat].recovery) {
            next->samurai[seat] = (Samurai){plan.square % WIDTH, plan.square / WIDTH, plan.hidden, 0};
            EACH (square, struck_by(boards, seat % 3, plan.strike)) {
                next->owners[*square] = seat;
                FOR (who, 6) {
                    Samurai *victim = &next->samurai[who];
                    if (who / 3 != seat / 3 && victim->y * WIDTH + victim->x == *square)
                        *victim = (Samurai){boards->homes[who] % WIDTH, boards->homes[who] / WIDTH, 0,
                                            RECOVERY_TURNS};
                }
            }
        }
        FOR (who, 6) next->samurai[who].recovery -= next->samurai[who].recovery > 0;
    }
}

/* Replays a seat's beliefs. Adds to `sums` the log chances of the enemies' true states, and of the views. */
void replay(int seat, const Habits *habits, const Position *positions, const Plan *plans, double *sums) {
    static Beliefs beliefs;
    const Board *board = &boards[seat / 3];
    start_beliefs(&beliefs, board, habits, seat % 3);
    FOR (turn, TURNS)
        if (actor_of(boards, turn) == seat) {
            Snapshot view;
            take_snapshot(board, &positions[turn], seat, turn, &view);
            observe(&beliefs, &view);
            FOR (enemy, 3) {
                const Belief *belief = &beliefs.enemies[enemy];
                Samurai truth = positions[turn].samurai[enemy + (seat < 3 ? 3 : 0)];
                int square = truth.y * WIDTH + truth.x;
                double resting = square == board->homes[enemy + 3] ? resting_total(belief->resting) : 0;
                sums[0] += log(truth.hidden ? belief->spread.hidden[square]
                                            : belief->spread.shown[square] + resting);
                sums[1] += log(belief->support);
            }
            if (!view.recovery) acted(&beliefs, plans[turn]);
        }
}
