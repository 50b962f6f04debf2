import { STATUS_CODES } from "node:http";
import type { ResponseLike } from "discord.js";
import { type Dispatcher, getGlobalDispatcher, Headers, type RequestInit } from "undici";

/** A response, gathered in memory. Discord's are all small. */
class Answer implements ResponseLike {
  readonly status: number;
  readonly headers = new Headers();
  readonly body = null;
  readonly bodyUsed = false;
  readonly chunks: Buffer[] = [];
  /** Why the body broke off, if it did. */
  failure: Error | undefined;

  constructor(status: number, namesAndValues: readonly Buffer[]) {
    this.status = status;
    const text = (at: number): string => namesAndValues[at]?.toString("latin1") ?? "";
    for (let at = 0; at < namesAndValues.length; at += 2) this.headers.append(text(at), text(at + 1));
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get statusText(): string {
    return STATUS_CODES[this.status] ?? "";
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(this.#bytes()).buffer;
  }

  async text(): Promise<string> {
    return this.#bytes().toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  #bytes(): Buffer {
    if (this.failure) throw this.failure;
    return Buffer.concat(this.chunks);
  }
}

/**
 * Carries a request for discord.js, which still does the queueing, the retries and the rate limits. Its own way makes a
 * stream for every response, even an empty one.
 */
export function makeRequest(url: string, init: RequestInit): Promise<ResponseLike> {
  const { method, headers, body, signal, dispatcher = getGlobalDispatcher() } = init;
  const { origin, pathname, search } = new URL(url);
  // discord.js sends only a plain record of headers, and text or a form.
  const request = { origin, path: pathname + search, method, headers, body } as Dispatcher.DispatchOptions;
  return new Promise((resolve, reject) => {
    let answer: Answer | undefined;
    dispatcher.dispatch(request, {
      onConnect(abort) {
        if (signal?.aborted) abort(signal.reason);
        else signal?.addEventListener("abort", () => abort(signal.reason));
      },
      onHeaders(status, namesAndValues) {
        if (status >= 200) answer = new Answer(status, namesAndValues);
        return true;
      },
      onData(chunk) {
        answer?.chunks.push(chunk);
        return true;
      },
      onComplete: () => answer && resolve(answer),
      onError(error) {
        if (!answer) return reject(error);
        // Discord has acted on the request, and a rejection would have discord.js send it again.
        answer.failure = error;
        resolve(answer);
      },
    });
  });
}
