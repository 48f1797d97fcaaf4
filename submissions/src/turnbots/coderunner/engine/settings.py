"""The numbers that can be tuned. Worths are in points, and the ranges are those that make sense."""

# Work at the judge's 120 ms. It scales with the limit; the clock only cuts it short on a slow machine.
BEAM_WIDTH = 50  # states kept a step (20 to 200)
BEAM_DEPTH = 30  # turns (15 to 50)
STATES_PER_CELL = 4  # keeps the beam spread out (2 to 10)
REPLAN_TURNS = 4  # a plan that still holds is followed this long (1 to 10)
ROUTE_TRIALS = 400  # changes tried on the coin routes in a turn without a search (100 to 2000)
ROUTE_OPTIONS = 4  # next coins that a state is steered towards (1 to 8)
THINK_SHARE = 0.6  # of the limit; the rest is the margin for a busy machine

# Routes.
DISCOUNT = 0.99  # a turn (0.97 to 0.997)
RETURN_SHARE = 1.0  # how much a coin's later returns add to its worth (0 to 1)
LAST_DISCOUNT = 0.997  # once no coin taken can return
LEG_PADDING_TURNS = 1  # added between coins, for the enemies that routes ignore (0 to 2)
SUICIDE_TURNS = 14  # to find an enemy and be caught, once on its patrol (5 to 25)

# Events in the search.
ENEMY_WORTH = 20.0  # (10 to 40)
MASTER_WORTH = 5.0  # an enemy that will chase the rival from further away, and us from nearer (0 to 30)
VISIT_WORTH = 1.0
SECOND_DEATH_COST = 500.0  # of reviving under an enemy (300 to 800)
DEATH_COST = 60.0  # on top of the time lost (0 to 200)
TRAP_WORTH = 600.0  # 300 points, and 75 turns of the victim's time (300 to 900)

# The rival.
RIVAL_TAKES_NEXT = 0.8  # chance that it takes the coin it seems to be heading for (0.5 to 0.95)
RIVAL_TAKES_LATER = 0.8  # the factor on that for each coin after it (0.5 to 0.95)
RIVAL_HAZARD = 0.01  # chance a turn that it takes any other coin in its reach (0 to 0.03)
RIVAL_PATH_TURNS = 10  # how far its path is trusted (4 to 20)
ESCAPE_TURNS = 13  # how long we must be able to survive whatever it does; above the dig delay (8 to 16)
RISK_COST = 1200.0  # of a move that is fatal whatever else the rival does (200 to 3000)
