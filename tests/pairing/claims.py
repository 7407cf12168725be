"""Checks each statement in a round's `Why` against the chart. It imports nothing of xlrating."""

import re

from tests.pairing.referee import (
    are_teammates,
    by_halves,
    can_pair,
    color_faults,
    denied,
    faults,
    have_met,
    in_rank,
    is_barred,
)

CLAIMS = []


def claim(wording):
    """Declare the test of a wording, in which @ is a player and # a number."""
    pattern = wording.replace("@", r"(Invented \d+)").replace("#", r"([\d½]+)")
    return lambda test: CLAIMS.append((re.compile(pattern), test))


def false_claims(round):
    """Each wording that is untrue, with its `Why`. A sentence that no test covers counts too."""
    for board, why in round.why.items():
        if not why and not _is_natural(round, board):
            yield "no reason is given", why
        for pattern, test in CLAIMS:
            for match in pattern.finditer(why):
                if not test(round, board, *(_value(round, word) for word in match.groups())):
                    yield pattern.pattern, why
        if any(not any(p.search(s) for p, _ in CLAIMS) for s in re.split(r"(?<=\.) ", why) if s):
            yield "unknown words", why


def _value(round, word):
    if re.fullmatch(r"[\d½]+", word):
        return float(word.replace("½", ".5"))
    return round.named.get(word, word)


def _lower_score(board):
    return min(player.score for player in board)


def _is_natural(round, board):
    return tuple(in_rank(board)) in round.natural_boards(_lower_score(board))


def _plays_down(round, player):
    return round.opponent[player].score < player.score


def _with_arrivals(round, score):
    """A score group, and those who reach it from above."""
    return [p for p in round.playing if p.score >= score >= min(p.score, round.opponent[p].score)]


def _next_group(round, score):
    return round.group(max((p.score for p in round.playing if p.score < score), default=-1))


@claim("@ and @ have already played")
def _(round, board, one, other):
    return have_met(one, other)


@claim("@ and @ are teammates")
def _(round, board, one, other):
    return are_teammates(one, other)


@claim("@ and @ are both due (W|B)")
def _(round, board, one, other, color):
    return one.due == other.due == color


@claim("@ against @ would give one of them (W|B)")
def _(round, board, one, other, color):
    return color_faults([(one, other)])[0] and denied(one, other).played.endswith(2 * color)


@claim("@ (?:and|against) @ [^.,]*later round")
def _(round, board, one, other):
    """Only that the section is small enough to get stuck; the search is not repeated here."""
    return round.number < round.rounds and len(round.playing) <= 3 * round.rounds


@claim("@ (?:and|against) @ [^.,]*, so ")
def _(round, board, one, other):
    """The game that is given as the cause was indeed not made."""
    return round.opponent[one] is not other


@claim("(?:both due|three times)[^.,]*, so (?:opponents were switched|[^.,]* changed halves)")
def _(round, board):
    score = _lower_score(board)
    return faults(round.own_boards(score)) < faults(round.natural_boards(score))


@claim("so opponents were switched")
def _(round, board):
    return not _is_natural(round, board)


@claim("so @ and @ changed halves")
def _(round, board, one, other):
    natural = dict(round.natural_boards(one.score))
    return one in natural and other in natural.values()


@claim(r"so @ and @ changed places")
def _(round, board, one, other):
    return one.score == other.score and (one in board or other in board)


@claim(r"so @ and @ changed places\. The ratings switched differ by #")
def _(round, board, one, other, size):
    return abs(one.rating - other.rating) == size


@claim("The ratings switched differ by #")
def _(round, board, size):
    scores = {player.score for player in board}
    rated = [player for player in round.playing if player.rating and player.score in scores]
    return any(a.rating - b.rating == size for a in rated for b in rated if a is not b)


@claim("differ by #, and # is allowed")
def _(round, board, size, limit):
    return size <= limit


@claim(r"@ and @ are both due [^.]*\. [^.]*, and 200 is allowed")
def _(round, board, one, other):
    return color_faults([(one, other)])[1]


@claim("Opponents were switched for the sake of the other boards")
def _(round, board):
    score = _lower_score(board)
    return faults(round.own_boards(score)) < faults(round.natural_boards(score))


@claim("A switch with an unrated player")
def _(round, board):
    return any(not p.rating for player in board for p in round.group(player.score))


@claim("Upper half meets lower half of those left")
def _(round, board):
    return _is_natural(round, board)


@claim("as @ plays (up|down)")
def _(round, board, player, way):
    above = round.opponent[player].score - player.score
    return above > 0 if way == "up" else above < 0


@claim("as a player from above has no game here")
def _(round, board):
    score = _lower_score(board)
    return any(b.score < score < a.score for a, b in map(in_rank, round.boards))


@claim("@ is alone in the #-point group")
def _(round, board, player, score):
    return round.group(score) == [player]


@claim("@ is the odd player in the #-point group, being its lowest")
def _(round, board, player, score):
    return len(_with_arrivals(round, score)) % 2 and round.group(score)[-1] is player


@claim("@ is the odd player in the #-point group, as unrated players stay")
def _(round, board, player, score):
    below = [other for other in round.group(score) if other.rank > player.rank]
    return below and not any(other.rating or _plays_down(round, other) for other in below)


@claim("@ plays down from the #-point group")
def _(round, board, player, score):
    return player in board and player.score == score and _plays_down(round, player)


@claim("@ plays down[^.]*, and cannot be paired in the #-point group")
def _(round, board, player, score):
    """Any game there would be barred, or would send another player down in this one's place."""
    group = _with_arrivals(round, score)
    stay = [other for other in group if round.opponent[other] in group]
    leave = [other for other in group if other not in stay and other is not player]
    joined = ([*stay, player, other] for other in leave)
    lower = [other for other in round.playing if other.score < score]
    return not any(
        can_pair(some) and can_pair(lower + [p for p in leave if p not in some]) for some in joined
    )


@claim("@ plays down[^.]* instead of @")
def _(round, board, player, natural):
    return not _plays_down(round, natural) or natural.score > player.score


@claim("instead of @, who has no possible game in the next group")
def _(round, board, natural):
    below = _next_group(round, in_rank(board)[0].score)
    return all(is_barred(natural, other) for other in below)


def _is_small(round):
    """Games may then be ruled out for the sake of later rounds."""
    return round.number < round.rounds and len(round.playing) <= 2 * round.rounds


@claim("instead of @, so that the lower groups can be paired")
def _(round, board, natural):
    lower = [player for player in round.playing if player.score < natural.score]
    return not can_pair([natural, *lower]) or _is_small(round)


@claim("from the #-point group, so that the lower groups can be paired")
def _(round, board, score):
    """With one player fewer leaving, or none, the group or those below it have no pairing."""
    group = _with_arrivals(round, score)
    lower = [player for player in round.playing if player.score < score]
    odd = [[player] for player in group if player.score == score] if len(group) % 2 else [[]]
    return _is_small(round) or not any(
        can_pair([p for p in group if p not in out]) and can_pair(out + lower) for out in odd
    )


@claim("@ (?:plays down|is the opponent)[^.]* instead of @, for better colors")
def _(round, board, chosen, natural):
    """Changing the two back would harm colors, with or without pairing their group anew."""
    now = [(chosen, round.opponent[chosen]), (natural, round.opponent[natural])]
    if color_faults(round.switched(chosen, natural)) > color_faults(now):
        return True
    made = [*round.own_boards(chosen.score), now[0]]
    others = [chosen if p is natural else p for pair in made[:-1] for p in pair]
    return color_faults([*by_halves(others), (natural, now[0][1])]) > color_faults(made)


@claim("@ (?:plays down|is the opponent)[^.]* instead of @, [^.]*their ratings differ by #")
def _(round, board, chosen, natural, size):
    return abs(chosen.rating - natural.rating) == size


@claim("@ is the opponent")
def _(round, board, player):
    return in_rank(board)[1] is player


@claim("instead of @, who plays down")
def _(round, board, natural):
    return _plays_down(round, natural)


@claim("Teammates meet, as players on so high a score")
def _(round, board):
    return are_teammates(*board) and any(map(round.is_plus_two, board))


@claim("the round cannot keep all teammates apart and leave the leaders' games alone")
def _(round, board):
    others = [p for pair in round.boards if not all(map(round.is_plus_two, pair)) for p in pair]
    return are_teammates(*board) and (not can_pair(others) or _is_small(round))


@claim("no pairing of this round is without one")
def _(round, board):
    return have_met(*board) and not can_pair(round.playing, have_met)


@claim("Full-point bye, as the field is odd")
def _(round, board):
    return len(board) == 1


@claim("@ is the lowest player in the lowest score group")
def _(round, board, player):
    return board == (player,) and player.rank > round.playing[-1].rank


def _could_sit_out(round, board, player):
    return can_pair([*board, *(p for p in round.playing if p is not player)], have_met)


@claim("@ is lower, but has had a bye or a forfeit win")
def _(round, board, lower):
    return {"B", "X"} & set(lower.codes) and not {"B", "X"} & set(board[0].codes)


@claim("@ is lower, but an unrated player needs games")
def _(round, board, lower):
    return not lower.rating and board[0].rating and lower.score == board[0].score


@claim("@ is lower, but has asked for a half-point bye")
def _(round, board, lower):
    decides = "H" not in board[0].codes and lower.score == board[0].score
    return "H" in lower.codes and decides and _could_sit_out(round, board, lower)


@claim("@ is lower, but must play so that the others can be paired")
def _(round, board, lower):
    return not _could_sit_out(round, board, lower) or _is_small(round)
