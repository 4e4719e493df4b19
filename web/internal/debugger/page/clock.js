/** @typedef {{tick: number, seconds: number, period: number}} Pace From a tick on, each takes `period` seconds. */

/** Converts between ticks and the game's own time, which may run slower or faster than they do. */
export class Clock {
  /** @type {Pace[]} */
  paces = [];

  /** @param {() => number} period of a tick, for as long as no pace is known */
  constructor(period) {
    this.period = period;
  }

  /** Returns the last pace that has begun, or else the first. @param {(pace: Pace) => boolean} begun */
  #find(begun) {
    let [low, high] = [0, this.paces.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = begun(this.paces[middle]) ? [middle, high] : [low, middle];
    }
    return this.paces[low] ?? { tick: 0, seconds: 0, period: this.period() };
  }

  /** @param {number} tick */
  secondsAt(tick) {
    const pace = this.#find((p) => p.tick <= tick);
    return pace.seconds + (tick - pace.tick) * pace.period;
  }

  /** @param {number} seconds */
  tickAt(seconds) {
    const pace = this.#find((p) => p.seconds <= seconds);
    return pace.tick + (seconds - pace.seconds) / (pace.period || this.period());
  }
}
