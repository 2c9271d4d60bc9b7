export type Pen = CanvasRenderingContext2D;

/** In screen pixels. */
export type Pixel = [x: number, y: number];

export const fullTurn = 2 * Math.PI;
export const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** A colour given as `#rrggbb`, this opaque. */
export function withAlpha(colour: string, alpha: number): string {
  const byte = Math.round(Math.min(Math.max(alpha, 0), 1) * 255);
  return colour + byte.toString(16).padStart(2, "0");
}

export function stroke(pen: Pen, colour: string, width = 1, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

export function fill(pen: Pen, colour: string | CanvasGradient): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function circle(pen: Pen, [x, y]: Pixel, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, fullTurn);
}

export function polyline(pen: Pen, points: Pixel[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/** A line with a head that stops `gap` short of `to`. */
export function arrow(pen: Pen, from: Pixel, to: Pixel, gap: number): void {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = ([x, y]: Pixel, turn: number, by: number): Pixel => [
    x - by * Math.cos(angle + turn),
    y - by * Math.sin(angle + turn),
  ];
  const tip = back(to, 0, gap);
  polyline(pen, [from, tip, back(tip, 0.45, 6), tip, back(tip, -0.45, 6)]);
}
