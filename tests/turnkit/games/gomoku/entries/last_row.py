"""A `cmd:` bot that plays on the last row, in the column of the step."""

print(14, input().split()[0])
