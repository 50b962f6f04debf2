export interface Fault {
  /** The HTTP status to answer with, or `reset` to cut the connection. */
  readonly status: number | "reset";
  /** Discord's own error code, such as 50013. Without one the answer is a page of HTML, as from a proxy. */
  readonly code?: number;
  /** Tested against a line such as `POST /channels/123/messages`. By default every request matches. */
  readonly match?: RegExp;
  readonly times?: number;
  /** `after` lets the request take effect, and loses only the answer. */
  readonly when?: "before" | "after";
  /** For a 429, in seconds. */
  readonly retryAfter?: number;
}

/** Things to go wrong on purpose. */
export class Faults {
  /** In bytes a second. A request with a file takes effect only once the last byte has arrived. */
  uploadSpeed: number | null = null;
  #planned: { fault: Fault; left: number }[] = [];
  #repeats = 0;
  #doubles = 0;

  failNext(fault: Fault): void {
    this.#planned.push({ fault, left: fault.times ?? 1 });
  }

  /** The gateway delivers the next interaction twice, with the same id. */
  repeatNextInteraction(): void {
    this.#repeats++;
  }

  /** The next press of a button or menu is a double tap: two interactions, each with its own id. */
  doubleNextPress(): void {
    this.#doubles++;
  }

  clear(): void {
    this.uploadSpeed = null;
    this.#planned = [];
    this.#repeats = 0;
    this.#doubles = 0;
  }

  takeFailure(request: string): Fault | undefined {
    const plan = this.#planned.find(({ fault }) => !fault.match || request.search(fault.match) >= 0);
    if (plan && --plan.left <= 0) this.#planned = this.#planned.filter((other) => other !== plan);
    return plan?.fault;
  }

  takeRepeat(): boolean {
    return this.#repeats > 0 && this.#repeats-- > 0;
  }

  takeDouble(): boolean {
    return this.#doubles > 0 && this.#doubles-- > 0;
  }
}
