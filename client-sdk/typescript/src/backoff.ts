const firstDelayS = 0.2;
const mostDoublings = 5;
const settledAfterS = 2;

/** How long to wait before connecting again. */
export class Backoff {
  #doublings = 0;
  #shortLoginsInARow = 0;

  /** A login forgets the attempts that failed before it. Only a run of short logins keeps the delay up. */
  noteLoginEnded(lastedS: number, wasRedirected: boolean): void {
    if (wasRedirected || lastedS > settledAfterS) this.#doublings = this.#shortLoginsInARow = 0;
    else this.#doublings = this.#shortLoginsInARow++;
  }

  /** Jittered, so that a restarted server is not met by all of its clients at once. */
  nextDelayS(): number {
    return (firstDelayS * 2 ** Math.min(this.#doublings++, mostDoublings) * (1 + Math.random())) / 2;
  }
}
