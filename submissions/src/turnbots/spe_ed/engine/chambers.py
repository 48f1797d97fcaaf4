"""How many cells of a room a walk can really fill: chambers, the cut points between them, and colour."""

from __future__ import annotations

from turnbots.spe_ed.engine.grid import Grid, each_cell


def walk_bound(grid: Grid, start: int, room: int) -> int:
    """An upper bound on the steps of a walk from the cell `start` through `room`, with no jump.

    A chamber is a biconnected component, found by Tarjan's search. A walk that leaves one through a cut
    point never returns, so it follows one chain of chambers. Within each it alternates colours, as on a
    chessboard.
    """
    stride, steps = grid.stride, grid.steps
    order = dict.fromkeys(each_cell(room), 0)  # when the search first met a cell
    order[start] = seen = 1
    lowest = {start: 1}  # the earliest cell that its subtree touches
    beyond: dict[int, int] = {}  # by cut point, the most steps in the chambers behind it
    unassigned: list[int] = []
    stack = [(start, iter(steps), 0)]
    while True:
        cell, untried, first_member = stack[-1]
        for step in untried:
            met = order.get(cell + step)
            if met == 0:
                seen += 1
                order[cell + step] = lowest[cell + step] = seen
                stack.append((cell + step, iter(steps), len(unassigned)))
                unassigned.append(cell + step)
                break
            if met and met < lowest[cell]:
                lowest[cell] = met
        else:
            stack.pop()
            if not stack:
                return beyond.get(start, 0)
            door = stack[-1][0]
            if lowest[cell] < order[door]:
                lowest[door] = min(lowest[door], lowest[cell])
                continue
            members = unassigned[first_member:]
            del unassigned[first_member:]
            colour = door // stride + door % stride
            unlike = [(member // stride + member % stride - colour) & 1 for member in members]
            odd = sum(unlike)
            even = len(members) - odd
            ending = (2 * min(odd, even), 2 * min(odd - 1, even) + 1)  # on the door's colour, or the other
            best = max(ending[unlike[at]] + beyond.get(member, 0) for at, member in enumerate(members))
            if best > beyond.get(door, 0):
                beyond[door] = best
