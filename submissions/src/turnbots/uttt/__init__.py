"""Bots for Ultimate Tic-Tac-Toe. They are examples and sparring partners, and none would rank high."""
