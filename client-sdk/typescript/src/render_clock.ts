const mostSlewedTicks = 3;
const slew = 0.1;
const mostTicksAhead = 2;

/** Follows the server's ticks by the local clock, smoothing over the jitter in when updates come. */
export class RenderClock {
  #anchorTick = 0;
  #anchorS = 0;
  #lastTick = 0;
  #tickRate = 0;
  #paused = true;

  noteUpdate(tick: number, paused: boolean, tickRate: number, nowS: number): void {
    const error = tick - this.#estimate(nowS);
    const jumps = paused || this.#paused || Math.abs(error) > mostSlewedTicks;
    this.#anchorTick = jumps ? tick : this.#estimate(nowS) + error * slew;
    this.#anchorS = nowS;
    this.#lastTick = tick;
    this.#paused = paused;
    this.#tickRate = tickRate;
  }

  /** A tick behind, so that there is nearly always an update on each side. It stops soon after the updates do. */
  renderTick(nowS: number): number {
    return this.#paused ? this.#lastTick : Math.min(this.#estimate(nowS) - 1, this.#lastTick + mostTicksAhead);
  }

  #estimate(nowS: number): number {
    return this.#anchorTick + (nowS - this.#anchorS) * this.#tickRate;
  }
}
