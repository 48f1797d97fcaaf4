"""The search's tunable numbers. Depths are in sixteenths of a ply, values in 256ths of a logit of winning."""

# Depth spent on the likeliest move (8 to 24), and on the likeliest answer to an open three (0 to 16).
STEP = 21
THREATENED_STEP = 8
# Further depth spent on a later move: for each e-fold in its rank (4 to 32), and, in halves, for each
# logit that it lies behind the likeliest (4 to 40).
RANK_COST = 11
GAP_COST = 20
# That cost grows by this many 256ths for each ply of depth (0 to 24), and is this many less at the root.
DEPTH_SCALE = 6
ROOT_DISCOUNT = 38
# It is this many more among the answers to an open three (-128 to 256).
THREATENED_SCALE = 40
# A move is dropped when its cost passes the depth by this much (0 to 32).
SLACK = 12
# A node this far above beta, plus so much for each quarter ply, is not searched.
FUTILITY_BASE = 5
FUTILITY = 19
# Likewise below alpha, where only a win by fours is looked for.
RAZOR_BASE = 131
RAZOR = 58
# Open threes are still answered this far past the horizon (0 to 96).
THREAT_DEPTH = 60
# Likewise, threats of a four-three or a double three (0 to 48).
PRESSED_DEPTH = 24
# Added to the prior of the move that last refuted a sibling, in eighths of a logit (0 to 24).
KILLER_BONUS = 7
# While every move loses, this many are tried, and 8 more for each ply of depth.
LOST_WIDTH = 6
# A quiet position counts as lost once this many of its likeliest moves are.
PROOF_WIDTH = 40
# Half the width of the root's first window (40 to 300).
ASPIRATION = 79
# The most fours in a row that a leaf tries.
FOUR_CHAIN = 8
# Priors under this are sorted only when needed. It changes the speed, never the move.
PRIOR_FLOOR = 76
