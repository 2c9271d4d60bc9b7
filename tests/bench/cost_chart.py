"""Draws the cost of an agent against the number of agents, as SVG."""

import math

WIDTH, HEIGHT = 640, 320
LEFT, RIGHT, TOP, BOTTOM = 60, 600, 44, 270


def draw(costs: dict[int, float]) -> str:
    """`costs` gives CPU nanoseconds an agent-tick, by number of agents."""
    low, high = math.log10(min(costs)), math.log10(max(costs))
    ceiling = 200 * math.ceil(1.1 * max(costs.values()) / 200)

    def x(agents: int) -> float:
        return round(LEFT + 20 + (math.log10(agents) - low) / (high - low) * (RIGHT - LEFT - 40), 1)

    def y(ns: float) -> float:
        return round(BOTTOM - ns / ceiling * (BOTTOM - TOP), 1)

    points = sorted(costs.items())
    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
             f'<text x="{WIDTH / 2}" y="24" font-size="14">CPU nanoseconds an agent-tick, in the meadow</text>',
             f'<text x="{WIDTH / 2}" y="{BOTTOM + 40}">Agents</text>']
    for ns in range(0, ceiling + 1, 200):
        parts += [f'<path d="M{LEFT} {y(ns)}H{RIGHT}" stroke="#ddd"/>',
                  f'<text x="{LEFT - 8}" y="{y(ns) + 4}" text-anchor="end">{ns}</text>']
    line = " ".join(f"{x(agents)},{y(ns)}" for agents, ns in points)
    parts.append(f'<polyline points="{line}" fill="none" stroke="#2463a6" stroke-width="2"/>')
    for agents, ns in points:
        parts += [f'<circle cx="{x(agents)}" cy="{y(ns)}" r="4" fill="#2463a6"/>',
                  f'<text x="{x(agents)}" y="{round(y(ns) - 10, 1)}">{ns:.0f}</text>',
                  f'<text x="{x(agents)}" y="{BOTTOM + 18}">{agents:,}</text>']
    opening = (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
               'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#222">')
    return "\n".join([opening, *parts, "</svg>\n"])
