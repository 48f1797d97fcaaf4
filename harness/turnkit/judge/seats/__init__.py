"""A seat gets one bot's reply by a deadline. Each kind has its class, and `Table.seat` chooses among them."""
