"""Many games: matches, tournaments and tuning, here or on a cluster, in runs that can be resumed."""
