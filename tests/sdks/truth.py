"""What the server says is so, asked in ways that use nothing of an SDK's, and how a reported view differs from it."""

import math

from stock_client import StockClient

EVERYWHERE = (0, 0, 72, 10)


def area(x0, y0, x1, y1):
    return {"area": {"low": {"x": x0, "y": y0}, "high": {"x": x1, "y": y1}}}


def fresh_picture(address):
    """Every entity as a newcomer is told of it: whole, with no change applied to it."""
    with StockClient(address, "spectator") as newcomer:
        newcomer.call(watch=area(*EVERYWHERE))
        while not (update := newcomer.next("update")).entered:
            pass
        return newcomer.welcome, newcomer.view, update


def truth_of(host, address):
    """By id. The world must be paused. Places and stats are the simulation's own, from Find."""
    welcome, view, update = fresh_picture(address)
    aims = {it.handle: [it.place.x, it.place.y, it.place.z] for it in update.aims}
    traversals = {it.handle: it.type for it in update.traversals}
    assert len(view) == host.call(get_status={}).status.entities
    visible = {stat.name for stat in welcome.stats if not stat.owner_only}
    entities = {}
    for shown in view.values():
        found = host.call(find={"entity": str(shown.id)}).found
        has_task = shown.task.HasField("task")
        entities[shown.id] = {
            "kind": found.who.kind,
            "name": found.who.name,
            "place": [found.place.x, found.place.y, found.place.z],
            "stats": {stat.name: stat.exact_value for stat in found.stats if stat.name in visible},
            "client": welcome.kinds[shown.kind].client,
            "aim": aims.get(shown.handle),
            "traversal": traversals.get(shown.handle, ""),
            "owner": shown.owner,
            "attached_to": shown.attached_to,
            "velocity": [v * welcome.tick_rate / welcome.units_per_metre for v in (shown.vx, shown.vy, shown.vz)],
            "facing": math.degrees(math.atan2(shown.facing_y, shown.facing_x)),
            "action": welcome.actions[shown.action].name,
            "target": view[shown.target].id if shown.target else 0,
            "held": view[shown.holds].id if shown.holds else 0,
            "task": welcome.tasks[shown.task.task] if has_task else "",
            "progress": min(1, shown.task.progress + shown.task.per_second * shown.task.age_ticks / welcome.tick_rate),
        }
    return entities


def seen_by(player, entity, host):
    """With the one stat that is for its owner, if this is the player's own avatar."""
    if entity["name"] != player:
        return entity
    gold = next(stat.exact_value for stat in host.call(find={"entity": player}).found.stats if stat.name == "gold")
    return entity | {"stats": entity["stats"] | {"gold": gold}}


def blocked_by(entities, host):
    """The tiles of the gates that are shut, going by their hidden stat."""
    gates = [host.call(find={"entity": str(id)}).found for id, entity in entities.items() if entity["kind"] == "gate"]
    return sorted(int(it.place.y) * EVERYWHERE[2] + int(it.place.x) for it in gates if it.stats[0].value == 0)


# How near docs/protocol.md promises that a copy is. Whatever is not here must be equal.
IS_NEAR = {
    "place": lambda a, b: math.dist(a, b) <= 0.101,
    "velocity": lambda a, b: math.dist(a, b) < 0.001,
    "facing": lambda a, b: abs((a - b + 180) % 360 - 180) < 0.01,
    "stats": lambda a, b: a.keys() == b.keys() and all(abs(a[name] - b[name]) <= 0.051 for name in a),
    "progress": lambda a, b: abs(a - b) < 0.001,
}


def differences(reported, truth):
    """Pairs of what differs and how."""
    by_id = {entity["id"]: entity for entity in reported}
    if by_id.keys() != truth.keys():
        yield "entities", f"has {sorted(by_id)}, not {sorted(truth)}"
    for id in by_id.keys() & truth.keys():
        for field, value in truth[id].items():
            if not IS_NEAR.get(field, lambda a, b: a == b)(by_id[id][field], value):
                yield field, f"of {truth[id]['kind']} {id} is {by_id[id][field]}, not {value}"
