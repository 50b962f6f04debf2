import { STATUS_CODES } from "node:http";
import type { ResponseLike } from "discord.js";
import { type Dispatcher, getGlobalDispatcher, Headers, type RequestInit } from "undici";

/** A response that has arrived whole. Discord's are all small. */
class Answer implements ResponseLike {
  readonly status: number;
  readonly headers = new Headers();
  readonly body = null;
  readonly bodyUsed = false;
  readonly chunks: Buffer[] = [];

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
    return new Uint8Array(Buffer.concat(this.chunks)).buffer;
  }

  async text(): Promise<string> {
    return Buffer.concat(this.chunks).toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

/**
 * Carries a request for discord.js, which still does the queueing, the retries and the rate limits. Its own way makes a
 * stream for every response, and that is a sixth of the time that a reply takes.
 */
export function makeRequest(url: string, { method, headers, body, signal }: RequestInit): Promise<ResponseLike> {
  const { origin, pathname, search } = new URL(url);
  // discord.js sends only a plain record of headers, and text or a form.
  const request = { origin, path: pathname + search, method, headers, body } as Dispatcher.DispatchOptions;
  return new Promise((resolve, reject) => {
    let answer: Answer;
    getGlobalDispatcher().dispatch(request, {
      onConnect(abort) {
        if (signal?.aborted) abort(signal.reason);
        else signal?.addEventListener("abort", () => abort(signal.reason));
      },
      onHeaders(status, namesAndValues) {
        answer = new Answer(status, namesAndValues);
        return true;
      },
      onData: (chunk) => answer.chunks.push(chunk) > 0,
      onComplete: () => resolve(answer),
      onError: reject,
    });
  });
}
