"""Logs that the page's tests share."""

# Made-up rounds whose two worst moves any engine must flag: a meld broken on turn 2, and a gin thrown away.
GAME = """
Round 1
Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh
Upcard: 7c
take 7c discard Kd
draw 5d discard Tc
draw joker
draw 8h discard 8h
draw joker

Round 2
Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s
Upcard: 9h
take 9h discard 8s
draw 7h discard 9s
draw 9c discard 2d gin
Joker deadwood: 17
"""
BROKEN_MELD, SPOILT_GIN = "m1-r1-t2", "m1-r2-t2"

# An assisted turn, a forgotten card, a knock with no count, and a round that stops at its deal.
PATCHY = """
Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh
Upcard: 7c
take 7c discard Kd assisted
? -
draw 5d discard Qh knock

Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s
Upcard: 9h
"""
