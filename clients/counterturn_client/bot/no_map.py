"""Chooses the bot's moves where there is no map: up to an enemy, and out of an enemy's zone."""

from counterturn_client.bot.moving import favorite_attack
from counterturn_client.bot.situation import HAND_TO_HAND, Situation, Step
from counterturn_client.bot.targeting import TARGET_WEIGHT


def engage(now: Situation) -> Step | None:
    """Walks up to an enemy, if it fights hand to hand and has none by it. That costs and sets off what it would."""
    attack = favorite_attack(now)
    if attack is None or attack.reach > HAND_TO_HAND or any(now.away(one) <= 5 for one in now.enemies):
        return None
    fighting, me = now.outlook.fighting(), now.outlook.by
    allies = [who for who, one in now.tokens.items() if one.side == now.me.side]

    def appeal(who: str) -> float:
        """Whoever has attacked it comes first, then the wounded, and those whom its allies are not fighting yet."""
        crowd = sum(now.are_close(who, ally) for ally in allies)
        return TARGET_WEIGHT[now.tokens[who].health] * (2 if fighting.get(who) == me else 1) / (1 + crowd / 2)

    enemies = (who for who, one in now.tokens.items() if one in now.enemies)
    return _move(now, {"enters": [max(enemies, key=appeal)]})


def leave_zone(now: Situation) -> Step | None:
    """Steps out of a zone that its own side has not laid, without leaving anybody's reach."""
    hostile = (zone for zone in now.outlook.zones() if zone.around is None and zone.side != now.me.side)
    return _move(now, {}) if any(now.outlook.by in zone.inside for zone in hostile) else None


def _move(now: Situation, course: Step) -> Step | None:
    """A move that spends no feet could be tried for ever, so it gives up late in a turn."""
    moves = [] if now.long_turn else now.affordable("move")
    return moves[0].option.step | course if moves else None
