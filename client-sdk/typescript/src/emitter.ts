type Listener<Arguments extends unknown[]> = (...values: Arguments) => void;

/** Typed callbacks. Node's EventEmitter is not in browsers, and their EventTarget allocates for each event. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  readonly #listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  /** Returns a function that stops the listening. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.#listeners[name] = [...(this.#listeners[name] ?? []), listener];
    return () => {
      this.#listeners[name] = this.#listeners[name]?.filter((other) => other !== listener);
    };
  }

  /** Listens for the next one only. */
  once<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): void {
    const stop = this.on(name, (...values) => {
      stop();
      listener(...values);
    });
  }

  /** @internal A listener's exception is thrown later, so that it cannot leave an update half applied. */
  emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): void {
    for (const listener of this.#listeners[name] ?? []) {
      try {
        listener(...values);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
